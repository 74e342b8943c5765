-- Plots with numbers along the bottom: lines of results, and fault-detection curves.
local check = require "ordo.util".options.check
local expect = require "ordo.util".options.expect
local fail = require "ordo.util".fail
local figure = require "ordo.plot.figure"
local frame = require "ordo.results".frame
local input = require "ordo.plot.input"
local lists = require "ordo.util".lists
local panel = require "ordo.plot.panel"
local samples = require "ordo.stats".samples
local schedule = require "ordo.score".schedule
local score = require "ordo.score".apfd
local style = require "ordo.plot.style"

local lines = {}

---@class ordo.LineOptions: ordo.PlotOptions
---@field x string A column of numbers.
---@field series? string A column; each of its values gets a line.
---@field log? boolean Whether `x` is on a logarithmic scale.

---@class ordo.CurveOptions: ordo.FigureStyle
---@field title? string
---@field durations? (number|false)[] By test. With them, seconds run along the bottom.

local CURVE_OPTIONS = style.rules_with { title = "string", durations = "table" }
local FEW_POINTS = 10
local POINT_TYPES = { 7, 5, 9, 13, 11 }

---Dashes differ as well as colours, for print and for lines that lie on each other.
---@param index integer
---@param look ordo.Look
---@param points? boolean
---@return string
local function line_style(index, look, points)
  if look.text then
    return ("with lines linetype %d"):format(index)
  end
  local marker = (" pointtype %d pointsize 0.6"):format(POINT_TYPES[(index - 1) % #POINT_TYPES + 1])
  return ("with %s linewidth 2 dashtype %d %s%s"):format(points and "linespoints" or "lines",
    (index - 1) % 4 + 1, style.stroke(index, look.greyscale), points and marker or "")
end

---@param names any[]
---@param points? boolean
---@return fun(look: ordo.Look): table[]
local function legend_of(names, points)
  return function(look)
    local entries = {}
    for index, name in ipairs(names) do
      entries[index] = { name = name, style = line_style(index, look, points) }
    end
    return entries
  end
end

---@param axes ordo.Panel
---@param xs number[] Ascending.
---@param log? boolean
---@param look ordo.Look
local function set_x_axis(axes, xs, log, look)
  if log then
    axes:set "logscale x"
    axes:range("x", xs[1] / 1.3, xs[#xs] * 1.3)
  else
    local low, high = input.extent(xs)
    axes:number_range("x", low, high, look)
  end
  if log and #xs <= FEW_POINTS then
    axes:tics("x", xs, "", xs)
  end
end

---Lines through the mean of `value` at each `x`.
---@param results ordo.Results
---@param options ordo.LineOptions
---@return ordo.Figure
function lines.lines(results, options)
  local own = { x = "string", series = "string", log = "boolean" }
  results, options = input.check(results, options, own, { "x" })
  if #results == 0 then
    return input.empty_figure(options)
  end
  samples.check(results:column(options.x), ("column '%s'"):format(options.x), 1)
  local xs, keys = samples.sorted(results:distinct(options.x)), { options.x, options.series }
  if options.log and xs[1] <= 0 then
    fail("a logarithmic axis needs positive values, but column '%s' has %g", options.x, xs[1])
  end
  if options.panel ~= options.series then
    keys[#keys + 1] = options.panel
  end
  local means = results:group(keys, { [options.value] = "mean" })
  local names, position_of = input.levels(means, options.series)
  local chart = {
    width = 420, height = 250, legend = options.series and legend_of(names, true) or nil,
    x_label = options.x_label or options.x, y_label = options.y_label or options.value, left = 56,
  }
  return input.figure(means, options, chart, function(axes, rows, look)
    set_x_axis(axes, xs, options.log, look)
    local low, high = input.extent(means:column(options.value), options.range)
    axes:number_range("y", low, high, look)
    for key, line in rows:groups(options.series or {}) do
      local points = {}
      for index, row in ipairs(line:sort(options.x)) do
        points[index] = { row[options.x], row[options.value] }
      end
      axes:draw(line_style(position_of[key[options.series]] or 1, look, true), points)
    end
  end)
end

---The corners of a staircase that climbs, in percent, as each fault is detected.
---@param order ordo.AnyOrder|ordo.Selection
---@param faults ordo.Matrix
---@param durations? (number|false)[]
---@return number[][]
local function detection_steps(order, faults, durations)
  if not score.expected_apfd(faults) then
    fail("no test detects any of the faults, so there is no curve to draw")
  end
  local tests = faults:size()
  local costs = durations or lists.map(lists.range(tests), function() return 1 end)
  return lists.map(schedule(order, costs):curve(faults), function(point)
    return { durations and point.seconds or 100 * point.seconds / tests, 100 * point.found }
  end)
end

---Fault-detection curves: the share of faults found against the share of tests run, or the time.
---@param orders table<string, ordo.Order|ordo.Selection> By name, as in `{ total = order }`.
---@param faults ordo.Matrix Tests by faults. Those that no test detects are left out.
---@param options? ordo.CurveOptions
---@return ordo.Figure
function lines.curves(orders, faults, options)
  options = check(options, CURVE_OPTIONS)
  expect(faults, "matrix", "the faults")
  if type(orders) ~= "table" or not next(orders) then
    fail("curves takes orders by name, as in curves({ total = order }, faults)")
  end
  local names, steps, last_x = frame.sorted_names(orders), {}, 0
  for index, name in ipairs(names) do
    steps[index] = detection_steps(orders[name], faults, options.durations)
    last_x = math.max(last_x, steps[index][#steps[index]][1])
  end
  if last_x <= 0 then
    fail "every duration is 0, so there is no time to draw the curves against"
  end
  return figure.new({
    title = options.title, x_label = options.durations and "Seconds" or "Tests run (%)",
    y_label = "Faults detected (%)", width = 480, height = 280, legend = legend_of(names),
    panels = function(look)
      local axes = panel.new()
      axes:number_range("x", 0, last_x, look)
      axes:number_range("y", 0, 103, look)
      for index, points in ipairs(steps) do
        axes:draw(line_style(index, look), points)
      end
      return { axes }
    end,
  }, style.of(options))
end

return lines
