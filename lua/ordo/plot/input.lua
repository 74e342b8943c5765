-- What the plots of results tables share: their options, panels and axis of values.
local check = require "ordo.util".options.check
local fail = require "ordo.util".fail
local figure = require "ordo.plot.figure"
local frame = require "ordo.results".frame
local lists = require "ordo.util".lists
local panel = require "ordo.plot.panel"
local samples = require "ordo.stats".samples
local style = require "ordo.plot.style"

local input = {}

---@class ordo.PlotOptions: ordo.FigureStyle
---@field value string The column of numbers to draw.
---@field panel? string A column; each of its values gets axes of its own.
---@field title? string
---@field x_label? string
---@field y_label? string
---@field range? number[] The ends of the axis of values, as in `{ 0, 1 }`.

local COMMON = style.rules_with {
  value = "string", panel = "string", title = "string", x_label = "string", y_label = "string",
  range = "table",
}

---@param results any
---@param options any
---@param own table<string, ordo.Rule> The kind's other options, and their types.
---@param required string[] Options that must name a column.
---@return ordo.Results rows Those that have every column needed.
---@return table options
function input.check(results, options, own, required)
  frame.check(results, "what is plotted")
  for name, kind in pairs(COMMON) do
    own[name] = kind
  end
  options = check(options, own)
  for _, name in ipairs { "value", table.unpack(required) } do
    if not options[name] then
      fail("the plot needs `%s`, naming one of the columns %s", name,
        table.concat(results:columns(), ", "))
    end
  end
  for _, name in ipairs { "value", "x", "y", "label", "series", "color", "panel" } do
    if options[name] and #results:column(options[name]) < #results then
      results = results:where(function(row) return row[options[name]] ~= nil end)
    end
  end
  samples.check(results:column(options.value), ("column '%s'"):format(options.value), 0)
  if options.range then
    samples.check(options.range, "the range", 2)
    if options.range[1] >= options.range[2] then
      fail("the range must run upwards, as in { 0, 1 }")
    end
  end
  return results, options
end

---@param results ordo.Results
---@param column? string
---@return any[] values In order of first appearance; one placeholder when there is no column.
---@return table<any, integer> position_of
function input.levels(results, column)
  local values = column and results:distinct(column) or { true }
  return values, lists.positions(values)
end

---@param values number[]
---@param range? number[] What the user asked for.
---@return number low
---@return number high
function input.extent(values, range)
  local low, high = math.huge, -math.huge
  for _, value in ipairs(range or values) do
    low, high = math.min(low, value), math.max(high, value)
  end
  local margin = high > low and (high - low) * (range and 0.02 or 0.05) or 0.5
  return low - margin, high + margin
end

---Makes the figure, with one panel for each value of `options.panel`.
---@param results ordo.Results
---@param options table
---@param chart table Lacks only its panels and title.
---@param draw fun(axes: ordo.Panel, rows: ordo.Results, look: ordo.Look)
---@return ordo.Figure
function input.figure(results, options, chart, draw)
  chart.title = options.title
  chart.panel_count = options.panel and #results:distinct(options.panel)
  function chart.panels(look)
    local panels = {}
    for key, rows in results:groups(options.panel or {}) do
      panels[#panels + 1] = panel.new(key[options.panel])
      draw(panels[#panels], rows, look)
    end
    return panels
  end
  return figure.new(chart, style.of(options))
end

---Stands in for a plot of no rows, so that a corpus which lacks an input still gets its report.
---@param options table
---@return ordo.Figure
function input.empty_figure(options)
  local axes = panel.new()
  axes:range("x", 0, 1)
  axes:range("y", 0, 1)
  axes:set "border 0; unset tics; unset grid"
  axes:text("no data", "graph 0.5,0.5")
  return figure.new({
    title = options.title, width = 300, height = 40, fixed_height = true, text_rows = 3,
    panels = function() return { axes } end,
  }, style.of(options))
end

return input
