-- Estimates with their intervals, one a line: a ranking at a glance.
local input = require "ordo.plot.input"
local panel = require "ordo.plot.panel"
local samples = require "ordo.stats".samples

local intervals = {}

---@class ordo.IntervalPlotOptions: ordo.PlotOptions
---@field label string The column that names each line.
---@field low? string The column of lower ends (default "low").
---@field high? string That of upper ends (default "high").
---@field reference? number Where to draw a vertical line, such as at no difference.

local ROW_HEIGHT = 20
local BAR = "with vectors nohead linewidth 2.5 " .. panel.color(1)
local DOT = "with points pointtype 7 pointsize 0.7 " .. panel.color(5)
local TEXT_BAR, TEXT_DOT = "with vectors nohead linetype -1", 'with points pointtype "o"'

---One dot and bar for each row, from top to bottom.
---@param results ordo.Results
---@param options ordo.IntervalPlotOptions
---@return ordo.Figure
function intervals.intervals(results, options)
  local own = { label = "string", low = "string", high = "string", reference = "number" }
  results, options = input.check(results, options, own, { "label" })
  if #results == 0 then
    return input.empty_figure(options)
  end
  local value, low, high = options.value, options.low or "low", options.high or "high"
  local extent = samples.pooled {
    results:column(value), results:column(low), results:column(high), { options.reference },
  }
  samples.check(extent, "the intervals", 1)
  local labels = results:distinct(options.label)
  local chart = {
    width = 340, height = (#labels + 0.5) * ROW_HEIGHT, left = panel.label_width(labels) + 20,
    x_label = options.x_label or value, y_label = options.y_label, text_rows = #labels + 2,
  }
  return input.figure(results, options, chart, function(axes, rows, as_text)
    local names, position_of = input.levels(rows, options.label)
    local bars, dots = {}, {}
    for index, row in ipairs(rows) do
      local y = position_of[row[options.label]]
      dots[index] = { row[value], y }
      bars[#bars + 1] = row[low] and row[high] and { row[low], y, row[high] - row[low], 0 } or nil
    end
    axes:range("x", input.extent(extent, options.range))
    axes:range("y", #names + (as_text and 1 or 0.75), as_text and 0 or 0.25)
    axes:tics("y", names)
    local reference = options.reference and { options.reference, 0, 0, #names + 1 }
    axes:draw("with vectors nohead linetype 0", { reference })
    axes:draw(as_text and TEXT_BAR or BAR, bars)
    axes:draw(as_text and TEXT_DOT or DOT, dots)
  end)
end

return intervals
