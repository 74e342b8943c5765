-- A figure: panels laid out on a page, and drawn by gnuplot.
local expect = require "ordo.util".options.expect
local fail = require "ordo.util".fail
local files = require "ordo.util".files
local panel = require "ordo.plot.panel"
local process = require "ordo.util".process

---A picture. `print` draws it in the terminal.
---@class ordo.Figure
---@field _chart ordo.Chart
local Figure = {}

---@class ordo.Chart Sizes are in pixels.
---@field panels fun(as_text: boolean): ordo.Panel[]
---@field legend? fun(as_text: boolean): { name: any, style: string }[]
---@field title? string
---@field x_label? string
---@field y_label? string
---@field width number Of one panel's axes.
---@field height number
---@field left? number Room for tics and marks on each side.
---@field right? number
---@field above? number
---@field below? number
---@field text_rows? integer In a terminal: the height of the axes,
---@field text_width? number the columns needed for labels not to collide,
---@field text_title? string and the title when there is no other.

local figure = {}

local PAGE_WIDTH, LINE, LEGEND_SAMPLE = 1280, 20, 56
local FONT = 'noenhanced font "Helvetica,%d"'
local TERMINALS = {
  svg = function(width, height)
    return ('svg size %d,%d background "white" ' .. FONT):format(width, height, 12)
  end,
  png = function(width, height)
    return ("pngcairo size %d,%d fontscale 2 linewidth 2 " .. FONT):format(width * 2, height * 2, 9)
  end,
  pdf = function(width, height)
    return ("pdfcairo size %.2fin,%.2fin " .. FONT):format(width / 96, height / 96, 13)
  end,
}

---@param commands string[]
---@return string output
local function gnuplot(commands)
  local script = "set encoding utf8\n" .. table.concat(commands, "\n") .. "\nunset output\n"
  local finished = process.run({ "gnuplot", "--default-settings" },
    { input = script, install = "apt install gnuplot-nox" })
  if not finished.ok then
    fail("gnuplot could not draw the figure: %s", finished.errors)
  end
  return finished.output
end

---@param commands string[]
---@param axes ordo.Panel
---@param legend { name: any, style: string }[]
local function add_plot(commands, axes, legend)
  local elements = { "NaN notitle", table.unpack(axes.elements) }
  for _, entry in ipairs(legend) do
    local title = panel.quote(panel.label(entry.name))
    elements[#elements + 1] = ("keyentry %s title %s"):format(entry.style, title)
  end
  table.move(axes.settings, 1, #axes.settings, #commands + 1, commands)
  commands[#commands + 1] = "plot " .. table.concat(elements, ", ")
  table.move(axes.data, 1, #axes.data, #commands + 1, commands)
  commands[#commands + 1] = "unset label; unset arrow"
end

---@param name string
---@param text? string
---@return string
local function text_setting(name, text)
  return text and ("set %s %s"):format(name, panel.quote(text)) or "unset " .. name
end

---Where everything goes: panels fill rows up to the page's width, with the legend beneath.
---@param chart ordo.Chart
---@param panels ordo.Panel[]
---@param legend { name: any }[]
---@return table<string, number>
local function page_geometry(chart, panels, legend)
  local page, names = {}, {}
  page.left = (chart.left or 48) + (chart.y_label and LINE + 4 or 0)
  page.above = 12 + (chart.above or 0) + (panels[1].title and LINE + 4 or 0)
  page.cell_width = page.left + chart.width + (chart.right or 20)
  page.cell_height = page.above + chart.height + (chart.below or 28) + (chart.x_label and 26 or 0)
  page.rows = math.ceil(#panels / math.max(1, PAGE_WIDTH // page.cell_width))
  page.columns = math.ceil(#panels / page.rows)
  for index, entry in ipairs(legend) do
    names[index] = entry.name
  end
  local entry_width = panel.label_width(names) + LEGEND_SAMPLE
  page.width = math.ceil(math.max(page.columns * page.cell_width, #(chart.title or "") * 8.5))
  page.legend_rows = math.ceil(#legend / math.max(1, page.width // entry_width))
  page.top = chart.title and 30 or 0
  page.height = math.ceil(page.top + page.rows * page.cell_height + page.legend_rows * LINE + 14)
  return page
end

---@param commands string[]
---@param chart ordo.Chart
---@param page table<string, number>
---@param index integer
---@param title? string
local function place_panel(commands, chart, page, index, title)
  local left = (index - 1) % page.columns * page.cell_width + page.left
  local top = page.height - page.top - (index - 1) // page.columns * page.cell_height - page.above
  commands[#commands + 1] = ("set margins screen %f, screen %f, screen %f, screen %f"):format(
    left / page.width, (left + chart.width) / page.width,
    (top - chart.height) / page.height, top / page.height)
  commands[#commands + 1] = title and ("set label %s at screen %f,%f center"):format(
    panel.quote(title), (left + chart.width / 2) / page.width,
    (top + (chart.above or 0) + 14) / page.height)
end

---@param chart ordo.Chart
---@param terminal fun(width: integer, height: integer): string
---@return string bytes
local function draw_page(chart, terminal)
  local panels, legend = chart.panels(false), chart.legend and chart.legend(false) or {}
  local page = page_geometry(chart, panels, legend)
  local commands = {
    "set terminal " .. terminal(page.width, page.height),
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
  return gnuplot(commands)
end

---The figure as SVG, the same bytes each time.
---@return string
function Figure:svg()
  -- gnuplot leaves this sequence unescaped, and XML forbids it in text.
  return (draw_page(self._chart, TERMINALS.svg):gsub("%]%]>", "]]&gt;"))
end

---The figure drawn in characters, one panel under another.
---@param width? integer Columns (by default 80, or what the labels need).
---@return string
function Figure:text(width)
  local chart = self._chart
  local legend = chart.legend and chart.legend(true) or {}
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
  for _, axes in ipairs(chart.panels(true)) do
    local heading = { chart.title or chart.text_title or chart.y_label }
    heading[#heading + 1] = axes.title
    commands[#commands + 1] = text_setting("title", heading[1] and table.concat(heading, ": "))
    add_plot(commands, axes, legend)
  end
  return (gnuplot(commands):gsub("%f[ ] +\n", "\n"):gsub("%s+$", "\n"))
end

---Writes the figure to a file.
---@param path string Ends in .svg, .pdf or .png.
function Figure:save(path)
  local terminal = TERMINALS[tostring(path):lower():match "%.(%w+)$"]
  if not terminal then
    fail("%s: a figure's file name must end in .svg, .pdf or .png", tostring(path))
  end
  files.write(path, terminal == TERMINALS.svg and self:svg() or draw_page(self._chart, terminal))
end

local metatable = { __name = "ordo.Figure", __index = Figure }

function metatable.__tostring(self)
  return (self:text():gsub("\n$", ""))
end

---@param chart ordo.Chart
---@return ordo.Figure
function figure.new(chart)
  return setmetatable({ _chart = chart }, metatable)
end

---@param value any
---@return boolean
function figure.is(value)
  return getmetatable(value) == metatable
end

return figure
