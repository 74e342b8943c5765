-- A figure: panels laid out on a page, and drawn by gnuplot.
local check = require "ordo.util".options.check
local expect = require "ordo.util".options.expect
local fail = require "ordo.util".fail
local files = require "ordo.util".files
local lay_out = require "ordo.plot.page"
local lists = require "ordo.util".lists
local panel = require "ordo.plot.panel"
local process = require "ordo.util".process
local styles = require "ordo.plot.style"

---A picture. `print` draws it in the terminal.
---@class ordo.Figure
---@field _chart ordo.Chart
---@field _style ordo.FigureStyle
local Figure = {}

---@class ordo.Look How a chart is being drawn this time.
---@field text? boolean In characters.
---@field greyscale? boolean
---@field slanted? boolean Whether the labels along the bottom slant.
---@field width? number Of the axes, in pixels.
---@field height? number Of the axes, in pixels.

---@class ordo.Chart Sizes are in pixels.
---@field panels fun(look: ordo.Look): ordo.Panel[]
---@field legend? fun(look: ordo.Look): { name: any, style: string }[]
---@field panel_count? integer Given when each panel has a title.
---@field title? string
---@field x_label? string
---@field y_label? string
---@field width number Of one panel's axes.
---@field height number
---@field fixed_height? boolean Whether the height follows from labels, and not from the width.
---@field left? number Room for tics and marks on each side.
---@field right? number
---@field above? number
---@field below? number
---@field margins? fun(width: number): { left: number, below: number, slanted: boolean } Instead of
---`left` and `below`, where these depend on the width of the axes.
---@field text_rows? integer The height of the axes in a terminal.
---@field text_width? number The columns of a terminal that keep the labels from colliding.
---@field text_title? string The title in a terminal, when there is no other.

local figure = {}

local FONT = 'noenhanced font "Helvetica,%g"'
---@type table<string, fun(page: ordo.Page): string>
local TERMINALS = {
  svg = function(page)
    return ('svg size %d,%d background "white" ' .. FONT):format(page.width, page.height, 12)
  end,
  png = function(page)
    local scale = page.points_per_pixel * 8 / 3
    return ("pngcairo size %.0f,%.0f dashlength 0.4 fontscale %g linewidth %g pointscale %g "
      .. FONT):format(page.width * scale, page.height * scale, scale, scale, scale / 2, 9)
  end,
  pdf = function(page)
    -- gnuplot's sizes of type are 4/3 of a point here, with this `fontscale`.
    local scale = page.points_per_pixel
    return ("pdfcairo size %.3fin,%.3fin fontscale 0.75 linewidth %g pointscale %g " .. FONT)
      :format(page.width * scale / 72, page.height * scale / 72, scale * 1.5, scale, 12 * scale)
  end,
}

---@param commands string[]
---@return string output
local function gnuplot(commands)
  local script = "set encoding utf8\n" .. table.concat(commands, "\n") .. "\nunset output\n"
  local finished = process.run({ "gnuplot", "--default-settings" }, {
    input = script, install = "apt install gnuplot-nox",
    -- From version 1.18 cairo otherwise compresses a PDF's date, which `save` must blank out.
    environment = { CAIRO_DEBUG_PDF = "1" },
  })
  if not finished.ok then
    fail("gnuplot could not draw the figure: %s", finished.errors)
  end
  return finished.output
end

---@param commands string[]
---@param axes ordo.Panel
---@param legend { name: any, style: string }[]
local function add_plot(commands, axes, legend)
  local elements = { "NaN notitle linetype -1", table.unpack(axes.elements) }
  for _, entry in ipairs(legend) do
    local title = panel.quote(panel.label(entry.name))
    elements[#elements + 1] = ("keyentry %s title %s"):format(entry.style, title)
  end
  lists.extend(commands, axes.settings)
  commands[#commands + 1] = "plot " .. table.concat(elements, ", ")
  lists.extend(commands, axes.data)
  commands[#commands + 1] = "unset label; unset arrow"
end

---@param name string
---@param text? string
---@return string
local function text_setting(name, text)
  return text and ("set %s %s"):format(name, panel.quote(text)) or "unset " .. name
end

---@param commands string[]
---@param chart ordo.Chart
---@param page ordo.Page
---@param index integer
---@param title? string
local function place_panel(commands, chart, page, index, title)
  local column, row = (index - 1) % page.columns, (index - 1) // page.columns
  local left = column * (page.left + page.axes_width + page.right) + page.left
  local top = page.height - page.top - row * (page.above + page.axes_height + page.below)
    - page.above
  commands[#commands + 1] = ("set margins screen %f, screen %f, screen %f, screen %f"):format(
    left / page.width, (left + page.axes_width) / page.width,
    (top - page.axes_height) / page.height, top / page.height)
  commands[#commands + 1] = title and ("set label %s at screen %f,%f center"):format(
    panel.quote(title), (left + page.axes_width / 2) / page.width,
    (top + (chart.above or 0) + 14) / page.height)
end

---@param chart ordo.Chart
---@param terminal fun(page: ordo.Page): string
---@param style ordo.FigureStyle
---@return string bytes
---@return ordo.Page page
local function draw_page(chart, terminal, style)
  local legend = chart.legend and chart.legend { greyscale = style.greyscale } or {}
  local page = lay_out(chart, legend, style)
  local panels = chart.panels {
    greyscale = style.greyscale, slanted = page.slanted, width = page.axes_width,
    height = page.axes_height,
  }
  local commands = {
    "set terminal " .. terminal(page),
    "set multiplot",
    'set border 3 linecolor rgb "#555555"; set tics out nomirror scale 0.5 textcolor rgb "black"',
    'set grid ytics back linetype 1 linecolor rgb "#e6e6e6"',
    ("set key at screen 0.5,%f center bottom vertical maxrows %d Left reverse samplen 2 width 2")
      :format(4 / page.height, math.max(1, page.legend_rows)),
    text_setting("xlabel", chart.x_label),
    text_setting("ylabel", chart.y_label),
    chart.title and ('set label %s at screen 0.5,%f center font ":Bold"'):format(
      panel.quote(chart.title), 1 - 16 / page.height),
  }
  for index, axes in ipairs(panels) do
    place_panel(commands, chart, page, index, axes.title)
    add_plot(commands, axes, index == 1 and legend or {})
  end
  commands[#commands + 1] = "unset multiplot"
  return gnuplot(commands), page
end

---The figure as SVG, the same bytes each time.
---@param style? ordo.FigureStyle Takes the place of what the plot was given.
---@return string
function Figure:svg(style)
  style = styles.of(check(style, styles.RULES), self._style)
  local svg, page = draw_page(self._chart, TERMINALS.svg, style)
  if style.width or style.height or style.font_size then
    svg = svg:gsub('width="%d+" height="%d+"', ('width="%.1fpt" height="%.1fpt"'):format(
      page.width * page.points_per_pixel, page.height * page.points_per_pixel), 1)
  end
  -- gnuplot leaves this sequence unescaped, and XML forbids it in text.
  return (svg:gsub("%]%]>", "]]&gt;"))
end

---The figure drawn in characters, one panel under another.
---@param width? integer Columns (by default 80, or what the labels need).
---@return string
function Figure:text(width)
  local chart = self._chart
  local legend = chart.legend and chart.legend { text = true } or {}
  local below = (chart.x_label and 3 or 2) + (#legend + 1) // 2
  width = expect(width or math.max(80, math.ceil(chart.text_width or 0)), "integer", "the width")
  local height = (chart.text_rows or 18) + below + 3
  local commands = {
    ("set terminal dumb nofeed noenhanced size %d,%d"):format(width, height),
    ("set tmargin 3; set bmargin %d"):format(below),
    "set border 3; set tics nomirror scale 0; unset colorbox",
    "set key at screen 0.5,0 center bottom horizontal maxcols 2",
    text_setting("xlabel", chart.x_label),
  }
  for _, axes in ipairs(chart.panels { text = true }) do
    local heading = { chart.title or chart.text_title or chart.y_label }
    heading[#heading + 1] = axes.title
    commands[#commands + 1] = text_setting("title", heading[1] and table.concat(heading, ": "))
    add_plot(commands, axes, legend)
  end
  return (gnuplot(commands):gsub("%f[ ] +\n", "\n"):gsub("%s+$", "\n"))
end

---Writes the figure to a file.
---@param path string Ends in .svg, .pdf or .png.
---@param style? ordo.FigureStyle Takes the place of what the plot was given.
function Figure:save(path, style)
  local extension = tostring(path):lower():match "%.(%w+)$"
  if not TERMINALS[extension] then
    fail("%s: a figure's file name must end in .svg, .pdf or .png", tostring(path))
  end
  style = styles.of(check(style, styles.RULES), self._style)
  local bytes = extension == "svg" and self:svg(style)
    or draw_page(self._chart, TERMINALS[extension], style)
  -- Without its date a PDF is the same each time. Spaces keep its offsets right.
  files.write(path, (bytes:gsub("/CreationDate %(D:[^)]*%)", function(date)
    return extension == "pdf" and (" "):rep(#date)
  end)))
end

local metatable = { __name = "ordo.Figure", __index = Figure }

function metatable.__tostring(self)
  return (self:text():gsub("^\n+", ""):gsub("\n$", ""))
end

---@param chart ordo.Chart
---@param style ordo.FigureStyle
---@return ordo.Figure
function figure.new(chart, style)
  return setmetatable({ _chart = chart, _style = style }, metatable)
end

---@param value any
---@return boolean
function figure.is(value)
  return getmetatable(value) == metatable
end

return figure
