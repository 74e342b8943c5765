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
---@field mark? string A column of other figures to set on the lines, such as published ones.
---@field reference? number Where to draw a vertical line, such as at no difference.

local ROW_HEIGHT = 20
local BAR = "with vectors nohead linewidth 2.5 "
local DOT = "with points pointtype 7 pointsize 0.7 "
local DIAMOND = "with points pointtype 13 pointsize 0.9 "
local IN_TEXT = {
  bar = "with vectors nohead linetype -1", dot = 'with points pointtype "o"',
  mark = 'with points pointtype "x"',
}

---@param look ordo.Look
---@return { bar: string, dot: string, mark: string }
local function styles_for(look)
  if look.text then
    return IN_TEXT
  end
  local grey = look.greyscale
  return {
    bar = BAR .. style.stroke(grey and 2 or 1, grey),
    dot = DOT .. style.stroke(grey and 1 or 5, grey),
    mark = DIAMOND .. style.stroke(grey and 3 or 6, grey),
  }
end

---One dot and bar for each row, from top to bottom.
---@param results ordo.Results
---@param options ordo.IntervalPlotOptions
---@return ordo.Figure
function intervals.intervals(results, options)
  local own = {
    label = "string", low = "string", high = "string", mark = "string", reference = "number",
  }
  results, options = input.check(results, options, own, { "label" })
  if #results == 0 then
    return input.empty_figure(options)
  end
  local value, low, high = options.value, options.low or "low", options.high or "high"
  local extent = samples.pooled {
    results:column(value), results:column(low), results:column(high), { options.reference },
    options.mark and results:column(options.mark),
  }
  samples.check(extent, "the intervals", 1)
  local labels = results:distinct(options.label)
  local chart = {
    width = options.panel and 260 or 340, height = (#labels + 0.5) * ROW_HEIGHT,
    left = panel.label_width(labels) + 20, x_label = options.x_label or value,
    y_label = options.y_label, text_rows = #labels + 2, fixed_height = true,
  }
  if options.mark then
    function chart.legend(look)
      local styles = styles_for(look)
      return { { name = value, style = styles.dot }, { name = options.mark, style = styles.mark } }
    end
  end
  return input.figure(results, options, chart, function(axes, rows, look)
    local names, position_of = input.levels(rows, options.label)
    local bars, dots, marks = {}, {}, {}
    for _, row in ipairs(rows) do
      local y = position_of[row[options.label]]
      table.insert(dots, { row[value], y })
      if row[low] and row[high] then
        table.insert(bars, { row[low], y, row[high] - row[low], 0 })
      end
      if row[options.mark] then
        table.insert(marks, { row[options.mark], y })
      end
    end
    local least, most = input.extent(extent, options.range)
    axes:number_range("x", least, most, look)
    axes:range("y", #names + (look.text and 1 or 0.75), look.text and 0 or 0.25)
    axes:tics("y", names)
    local reference = options.reference and { options.reference, 0, 0, #names + 1 }
    axes:draw("with vectors nohead linetype 0", { reference })
    local styles = styles_for(look)
    axes:draw(styles.bar, bars)
    axes:draw(styles.mark, marks)
    axes:draw(styles.dot, dots)
  end)
end

return intervals
