-- Estimates with their intervals, one a line: a ranking at a glance.
local input = require "ordo.plot.input"
local panel = require "ordo.plot.panel"
local samples = require "ordo.stats".samples
local style = require "ordo.plot.style"

local intervals = {}

---@class ordo.IntervalPlotOptions: ordo.PlotOptions
---@field label string The column that names each line.
---@field low? string The column of lower ends (default "low").
---@field high? string That of upper ends (default "high").
---@field reference? number Where to draw a vertical line, such as at no difference.

local ROW_HEIGHT = 20
local BAR = "with vectors nohead linewidth 2.5 "
local DOT = "with points pointtype 7 pointsize 0.7 "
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
    fixed_height = true,
  }
  return input.figure(results, options, chart, function(axes, rows, look)
    local names, position_of = input.levels(rows, options.label)
    local bars, dots = {}, {}
    for index, row in ipairs(rows) do
      local y = position_of[row[options.label]]
      dots[index] = { row[value], y }
      bars[#bars + 1] = row[low] and row[high] and { row[low], y, row[high] - row[low], 0 } or nil
    end
    local least, most = input.extent(extent, options.range)
    axes:number_range("x", least, most, look)
    axes:range("y", #names + (look.text and 1 or 0.75), look.text and 0 or 0.25)
    axes:tics("y", names)
    local reference = options.reference and { options.reference, 0, 0, #names + 1 }
    axes:draw("with vectors nohead linetype 0", { reference })
    local grey = look.greyscale
    axes:draw(look.text and TEXT_BAR or BAR .. style.stroke(grey and 2 or 1, grey), bars)
    axes:draw(look.text and TEXT_DOT or DOT .. style.stroke(grey and 1 or 5, grey), dots)
  end)
end

return intervals
