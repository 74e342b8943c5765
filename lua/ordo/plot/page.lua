-- Where a figure's parts go. Lengths are in pixels, and letters are always 12 pixels high. So the
-- size of the type in points settles how many pixels make an inch.
local fail = require "ordo.util".fail
local lists = require "ordo.util".lists
local panel = require "ordo.plot.panel"

---@class ordo.Page
---@field width integer
---@field height integer
---@field points_per_pixel number
---@field top number Room for the title.
---@field rows integer Of panels.
---@field columns integer
---@field legend_rows integer
---@field axes_width number Of each panel.
---@field axes_height number
---@field left number The margins of each panel.
---@field right number
---@field above number
---@field below number
---@field slanted? boolean Whether the labels along the bottom are too long to stand level.

local WIDEST, LINE, LEGEND_SAMPLE, LETTER = 1280, 20, 56, 12
-- Panels stand side by side down to this share of their usual width.
local TIGHTEST, SMALLEST_AXES, ASPECT = 0.25, 40, 0.6

---@param page ordo.Page Gets its margins.
---@param chart ordo.Chart
local function set_margins(page, chart)
  local fitted = chart.margins and chart.margins(page.axes_width) or chart
  page.left = (fitted.left or 48) + (chart.y_label and LINE + 4 or 0)
  page.below = (fitted.below or 28) + (chart.x_label and 26 or 0)
  page.above = 12 + (chart.above or 0) + (chart.panel_count and LINE + 4 or 0)
  page.right, page.slanted = chart.right or 20, fitted.slanted
end

---@param page ordo.Page Gets its rows and columns, and the width of its axes.
---@param chart ordo.Chart
---@param width? number The page's, if it is given.
local function fill_rows(page, chart, width)
  set_margins(page, chart)
  local panels = chart.panel_count or 1
  local least = page.left + page.right + chart.width * (width and TIGHTEST or 1)
  page.rows = math.ceil(panels / math.max(1, (width or WIDEST) // least))
  page.columns = math.ceil(panels / page.rows)
  if width then
    -- Narrower axes may slant their labels, which then take more of the margin.
    page.axes_width = width / page.columns - page.left - page.right
    set_margins(page, chart)
    page.axes_width = width / page.columns - page.left - page.right
  end
end

---Panels fill rows up to the page's width, with the legend beneath.
---@param chart ordo.Chart
---@param legend { name: any }[]
---@param style ordo.FigureStyle
---@return ordo.Page
return function(chart, legend, style)
  local page = { axes_width = chart.width, axes_height = chart.height }
  page.top = chart.title and 30 or 0
  page.points_per_pixel = (style.font_size or style.width and 8 or 9) / LETTER
  local pixels_per_inch = 72 / page.points_per_pixel
  local width = style.width and math.floor(style.width * pixels_per_inch + 0.5)
  fill_rows(page, chart, width)
  page.width = width or math.ceil(math.max(#(chart.title or "") * 8.5,
    page.columns * (page.left + page.axes_width + page.right)))

  local names = lists.map(legend, function(entry) return entry.name end)
  local entries_per_row = math.max(1, page.width // (panel.label_width(names) + LEGEND_SAMPLE))
  page.legend_rows = math.ceil(#legend / entries_per_row)
  local rest = page.top + page.rows * (page.above + page.below) + page.legend_rows * LINE + 14
  if style.height then
    page.axes_height = (math.floor(style.height * pixels_per_inch + 0.5) - rest) / page.rows
  elseif width and not chart.fixed_height then
    page.axes_height = math.min(chart.height, math.max(130, ASPECT * page.axes_width))
  end
  page.height = math.floor(rest + page.rows * page.axes_height + 0.5)

  if (width or style.height) and math.min(page.axes_width, page.axes_height) < SMALLEST_AXES then
    fail("the figure's labels leave no room to draw in; give it more %s, or a smaller font_size",
      page.axes_width < SMALLEST_AXES and "width" or "height")
  end
  return page
end
