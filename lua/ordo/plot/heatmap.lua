-- Heat maps: the mean of a column over two others.
local input = require "ordo.plot.input"
local layout = require "ordo.results".layout
local lists = require "ordo.util".lists
local panel = require "ordo.plot.panel"
local samples = require "ordo.stats".samples
local style = require "ordo.plot.style"

local heatmap = {}

---@class ordo.HeatmapOptions: ordo.PlotOptions
---@field x string The column along the bottom.
---@field y string The column down the side.
---@field digits? integer Decimals of the numbers in the cells (default 2).

local TILES = "using 1:2:(0.5):(0.5):3 with boxxyerror fillstyle solid noborder linecolor palette"
local SHADES = ".:-=+*#%@"
local MOST_LABELLED, SPARSE_TICS = 24, 10
local CELL_WIDTH, CELL_HEIGHT, DENSE_SIZE = 46, 26, 380

---Numbers run upwards; names keep their order.
---@param results ordo.Results
---@param column string
---@return any[] values
---@return table<any, integer> position_of
local function axis_levels(results, column)
  local numeric = type(results[1][column]) == "number"
  return input.levels(numeric and results:select(column):sort(column) or results, column)
end

---@param axes ordo.Panel
---@param axis "x"|"y"
---@param values any[]
---@param slant? string
local function set_tics(axes, axis, values, slant)
  local step = #values > MOST_LABELLED and math.ceil(#values / SPARSE_TICS) or 1
  local labels, positions = {}, {}
  for position = step, #values, step do
    labels[#labels + 1], positions[#positions + 1] = values[position], position
  end
  axes:tics(axis, labels, "scale 0 " .. (slant or ""), positions)
end

---@param axes ordo.Panel
---@param low number
---@param high number
---@param digits integer
local function set_color_key(axes, low, high, digits)
  local marks = { low, (low + high) / 2, high }
  local decimals = math.min(17, math.max(digits, math.ceil(-math.log((high - low) / 4, 10))))
  axes:range("cb", low, high)
  local labels = lists.map(marks, function(mark) return layout.number(mark, decimals) end)
  axes:tics("cb", labels, "", marks)
end

---@param axes ordo.Panel
---@param cells number[][] Each x, y and value.
---@param columns integer
---@param rows integer
local function draw_colors(axes, cells, columns, rows)
  axes:set "border 0; unset grid"
  if #cells > MOST_LABELLED ^ 2 and #cells == columns * rows and columns > 1 and rows > 1 then
    -- A bitmap is a hundredth of the size of as many rectangles.
    table.sort(cells, function(a, b) return a[2] * columns + a[1] < b[2] * columns + b[1] end)
    return axes:draw("using 1:2:3 with image", cells)
  end
  axes:draw(TILES, cells)
end

---@param xs any[]
---@param ys any[]
---@param options ordo.HeatmapOptions
---@param number_width number
---@return table chart
local function chart_for(xs, ys, options, number_width)
  local x_label, y_label, few = panel.label_width(xs), panel.label_width(ys), #xs <= MOST_LABELLED
  local cell = math.max(CELL_WIDTH, number_width + 12)
  return {
    width = few and #xs * cell or DENSE_SIZE,
    height = #ys <= MOST_LABELLED and math.max(#ys * CELL_HEIGHT, 110) or DENSE_SIZE,
    right = 90, fixed_height = true,
    margins = function(width)
      local slanted = x_label + 4 > width / (few and #xs or SPARSE_TICS)
      return {
        left = math.max(y_label, slanted and x_label * 0.72 - 20 or 0) + 24,
        below = slanted and 26 + x_label * 0.72 or 28, slanted = slanted,
      }
    end,
    x_label = options.x_label or options.x, y_label = options.y_label or options.y,
    text_title = options.value, text_rows = math.min(#ys, MOST_LABELLED) + 2,
    text_width = few and (#xs * (math.max(x_label, cell) + 8) + y_label) // 7 or nil,
  }
end

---@param share number Of the way from the lowest value to the highest.
---@return string character
local function shade(share)
  local index = 1 + math.floor(math.max(0, math.min(1, share)) * (#SHADES - 1))
  return SHADES:sub(index, index)
end

---A heat map of the mean of `value` at each `x` and `y`. Small ones print the number in each cell.
---@param results ordo.Results
---@param options ordo.HeatmapOptions
---@return ordo.Figure
function heatmap.heatmap(results, options)
  local own = { x = "string", y = "string", digits = "integer" }
  results, options = input.check(results, options, own, { "x", "y" })
  if #results == 0 then
    return input.empty_figure(options)
  end
  local means = results:group({ options.x, options.y, options.panel }, { [options.value] = "mean" })
  local xs, x_of = axis_levels(means, options.x)
  local ys, y_of = axis_levels(means, options.y)
  local ends = samples.sorted(options.range or means:column(options.value))
  local low, high = ends[1], ends[#ends] > ends[1] and ends[#ends] or ends[1] + 1
  local labelled, digits = math.max(#xs, #ys) <= MOST_LABELLED, options.digits or 2
  local number_width = panel.label_width { layout.number(high, digits) }
  local chart = chart_for(xs, ys, options, number_width)
  return input.figure(means, options, chart, function(axes, rows, look)
    local cells, margin = {}, look.text and 1 or 0.5
    local numbered = labelled and (look.width or math.huge) / #xs >= number_width
    for index, row in ipairs(rows) do
      local x, y, value = x_of[row[options.x]], y_of[row[options.y]], row[options.value]
      cells[index] = { x, y, value }
      if numbered or look.text then
        axes:text(labelled and layout.number(value, digits) or shade((value - low) / (high - low)),
          x .. "," .. y)
      end
    end
    axes:range("x", 0.5, #xs + 0.5)
    local upwards = type(ys[1]) == "number"
    if upwards then
      axes:range("y", 1 - margin, #ys + margin)
    else
      axes:range("y", #ys + margin, 1 - margin)
    end
    set_tics(axes, "x", xs, look.slanted and "rotate by 45 right" or "")
    set_tics(axes, "y", ys)
    if not look.text then
      set_color_key(axes, low, high, digits)
      axes:set(style.palette(look.greyscale))
      draw_colors(axes, cells, #xs, #ys)
    end
  end)
end

return heatmap
