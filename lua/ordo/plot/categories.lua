-- Box plots and bar charts: categories along the bottom, and series side by side within each.
local input = require "ordo.plot.input"
local panel = require "ordo.plot.panel"
local summary = require "ordo.stats".summary
local style = require "ordo.plot.style"

local categories = {}

---@class ordo.CategoryOptions: ordo.PlotOptions
---@field x string The column of categories.
---@field series? string A column whose values stand side by side, each in its colour.
---@field color? string A column that only colours, when there is no `series`.
---@field mark? fun(rows: ordo.Results, key: ordo.Row): string|table<any, string>|nil Text above a
---category, or above each of its series.

---Where one box or bar stands, and the values that it shows.
---@class ordo.Slot
---@field x number The middle.
---@field half number Half the width.
---@field color integer
---@field values number[]

local GROUP_SHARE, SERIES_WIDTH, NARROWEST_PANEL = 0.8, 26, 300
local STROKES = "using 1:2:3:4 with vectors nohead linetype -1"
local LETTERS = "#o*x%@&=sz"

---@param index integer
---@return string
local function letter(index)
  return LETTERS:sub((index - 1) % #LETTERS + 1, (index - 1) % #LETTERS + 1)
end

---@param axes ordo.Panel
---@param slot ordo.Slot
---@param low number
---@param high number
---@param look ordo.Look
local function rectangle(axes, slot, low, high, look)
  local left, right = slot.x - slot.half, slot.x + slot.half
  if not look.text then
    local corners = { slot.x, low, left, right, low, high }
    local fill = style.fill(slot.color, look.greyscale)
    return axes:draw("using 1:2:3:4:5:6 with boxxyerror " .. fill, { corners })
  end
  local width, height = right - left, high - low
  axes:draw(STROKES, {
    { left, low, 0, height }, { right, low, 0, height }, { left, low, width, 0 },
    { left, high, width, 0 },
  })
end

---@param axes ordo.Panel
---@param slot ordo.Slot
---@param look ordo.Look
local function draw_box(axes, slot, look)
  local five, outliers = summary.boxplot(slot.values)
  local x, half = slot.x, slot.half
  axes:draw(STROKES, {
    { x, five[1], 0, five[2] - five[1] }, { x, five[4], 0, five[5] - five[4] },
    { x - half / 2, five[1], half, 0 }, { x - half / 2, five[5], half, 0 },
  })
  rectangle(axes, slot, five[2], five[4], look)
  axes:draw(STROKES .. " linewidth 2.5", { { x - half, five[3], 2 * half, 0 } })
  if look.text then
    axes:text(letter(slot.color), ("%f,%.9g"):format(x, five[3]))
  end
  -- Thousands of outliers can fall on a few pixels; one of each is enough.
  local points = {}
  for _, value in ipairs(outliers) do
    if not points[1] or value - points[#points][2] > (outliers[#outliers] - outliers[1]) / 200 then
      points[#points + 1] = { x, value }
    end
  end
  axes:draw(look.text and 'with points pointtype "."'
    or 'with points pointtype 6 pointsize 0.45 linecolor rgb "#555555"', points)
end

---@param axes ordo.Panel
---@param slot ordo.Slot
---@param look ordo.Look
local function draw_bar(axes, slot, look)
  local mean = summary.mean(slot.values) or 0
  rectangle(axes, slot, math.min(0, mean), math.max(0, mean), look)
  if look.text then
    axes:text(letter(slot.color), ("%f,%.9g"):format(slot.x, mean))
  end
end

---@param results ordo.Results
---@param options ordo.CategoryOptions
---@param series_count integer
---@return table chart
local function chart_for(results, options, series_count)
  local most = 0
  for _, rows in results:groups(options.panel or {}) do
    most = math.max(most, #rows:distinct(options.x))
  end
  local label = panel.label_width(results:distinct(options.x))
  local each = math.max(series_count * (options.mark and 1.3 or 1) * SERIES_WIDTH / GROUP_SHARE,
    NARROWEST_PANEL / most, math.min(label + 10, 440 / most))
  return {
    width = each * most, height = 250, x_label = options.x_label,
    y_label = options.y_label or options.value, above = options.mark and 16 or 0,
    text_width = most * math.max(label // 7 + 1, 4 * series_count + 1) + 10,
    margins = function(width)
      if label + 6 <= width / most then
        return { below = 28, left = 48, slanted = false }
      end
      local reach = label * 0.72
      local left = math.max(48, reach - width / most / 2 - 16)
      return { below = 26 + reach, left = left, slanted = true }
    end,
  }
end

---@param colors any[]
---@return fun(look: ordo.Look): table[]
local function legend_of(colors)
  return function(look)
    local entries = {}
    for index, name in ipairs(colors) do
      local sample = look.text and ("with points pointtype '%s'"):format(letter(index))
        or "with boxxyerror " .. style.fill(index, look.greyscale)
      entries[index] = { name = name, style = sample }
    end
    return entries
  end
end

---@param axes ordo.Panel
---@param text any
---@param x number
local function draw_mark(axes, text, x)
  if type(text) == "string" then
    axes:text(text, ("first %f, graph 1"):format(x), "offset 0,0.7")
  end
end

---@param results ordo.Results
---@param options ordo.CategoryOptions
---@param extent number[] Values that the axis must show.
---@param draw_slot fun(axes: ordo.Panel, slot: ordo.Slot, look: ordo.Look)
---@return ordo.Figure
local function by_category(results, options, extent, draw_slot)
  if #results == 0 then
    return input.empty_figure(options)
  end
  local series, series_position = input.levels(results, options.series)
  local colored_by = options.series or options.color
  local colors, color_position = input.levels(results, colored_by)
  local chart = chart_for(results, options, #series)
  if colored_by then
    chart.legend = legend_of(colors)
  end
  local step = GROUP_SHARE / #series
  return input.figure(results, options, chart, function(axes, rows, look)
    local names, position_of = input.levels(rows, options.x)
    axes:range("x", 0.5, #names + 0.5)
    local low, high = input.extent(extent, options.range)
    -- Where only the margin lies below zero it is dropped, so that bars stand on the axis.
    if draw_slot == draw_bar and low < 0 and low > -0.06 * high then
      low = 0
    end
    axes:number_range("y", low, high, look)
    axes:tics("x", names, look.slanted and "rotate by 45 right" or "")
    for key, category in rows:groups { options.x, options.panel } do
      local middle = position_of[key[options.x]]
      local marks = options.mark and options.mark(category, key)
      draw_mark(axes, marks, middle)
      for _, part in category:groups(options.series or {}) do
        local first = part[1]
        local place = series_position[first[options.series]] or 1
        local x = middle + (place - (#series + 1) / 2) * step
        draw_mark(axes, type(marks) == "table" and marks[first[options.series]], x)
        draw_slot(axes, {
          x = x, half = step * 0.4, color = color_position[first[colored_by]] or 1,
          values = part:column(options.value),
        }, look)
      end
    end
  end)
end

---@param results any
---@param options any
---@return ordo.Results
---@return ordo.CategoryOptions
local function checked(results, options)
  local own = { x = "string", series = "string", color = "string", mark = "function" }
  return input.check(results, options, own, { "x" })
end

---Grouped box plots, with Tukey's hinges and whiskers of at most 1.5 hinge spreads.
---@param results ordo.Results
---@param options ordo.CategoryOptions
---@return ordo.Figure
function categories.box(results, options)
  results, options = checked(results, options)
  return by_category(results, options, results:column(options.value), draw_box)
end

---Grouped bars, each the mean of its rows.
---@param results ordo.Results
---@param options ordo.CategoryOptions
---@return ordo.Figure
function categories.bars(results, options)
  results, options = checked(results, options)
  local extent = { 0 }
  for _, rows in results:groups(options.panel or {}) do
    for _, part in rows:groups { options.x, options.series } do
      extent[#extent + 1] = part:mean(options.value)
    end
  end
  return by_category(results, options, extent, draw_bar)
end

return categories
