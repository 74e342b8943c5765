-- Demšar's critical-difference diagram: each technique hangs from its mean rank, and a bar joins
-- those that Nemenyi's test cannot tell apart.
local check = require "ordo.util".options.check
local figure = require "ordo.plot.figure"
local frame = require "ordo.results".frame
local lists = require "ordo.util".lists
local panel = require "ordo.plot.panel"
local style = require "ordo.plot.style"

local diagram = {}

---@class ordo.CriticalDifferenceOptions: ordo.RankOptions, ordo.FigureStyle
---@field value string The column of numbers to rank by.
---@field title? string

local OPTIONS = style.rules_with {
  value = "string", title = "string", by = true, over = true, best = true, alpha = true,
}

local ROW_HEIGHT, LABELLED_RANKS = 16, 8
local STROKES = "with vectors nohead linetype -1"

---@param test ordo.Nemenyi With the ranks ascending.
---@param alpha number
---@return number[][] bars The ranks at the ends of each longest run that does not differ.
local function bars_of(test, alpha)
  local ranks, bars, reached = test.ranks, {}, 1
  -- Nemenyi's test is asked only once Friedman's has found some difference.
  local reach = test.friedman.p < alpha and test.critical_difference or math.huge
  for first = 1, #ranks do
    local last = first
    while ranks[last + 1] and ranks[last + 1] - ranks[first] <= reach do
      last = last + 1
    end
    if last > math.max(first, reached) then
      bars[#bars + 1], reached = { ranks[first], ranks[last] }, last
    end
  end
  return bars
end

---@param axes ordo.Panel
---@param test ordo.Nemenyi
local function draw_scale(axes, test)
  local count, tics = #test.ranks, {}
  local step = math.ceil(count / LABELLED_RANKS)
  for rank = 1, count do
    tics[rank] = { rank, 0, 0, -0.3 }
    if (rank - 1) % step == 0 then
      axes:text(rank, rank .. ",-0.9")
    end
  end
  local length = math.min(test.critical_difference, count - 1)
  axes:draw(STROKES, tics)
  axes:draw(STROKES, { { 1, 0, count - 1, 0 } })
  axes:draw(STROKES, { { 1, -2, length, 0 }, { 1, -2.2, 0, 0.4 }, { 1 + length, -2.2, 0, 0.4 } })
  axes:text(("CD = %.2f"):format(test.critical_difference), "1,-2.9", nil, "left")
end

---The better half is named on the left and the rest on the right, so that no lines cross.
---@param axes ordo.Panel
---@param names any[]
---@param ranks number[]
---@param first_row number
local function draw_names(axes, names, ranks, first_row)
  local count, strokes = #names, {}
  for index, rank in ipairs(ranks) do
    local on_left = index <= (count + 1) // 2
    local row, edge = first_row + (on_left and index - 1 or count - index), on_left and 1 or count
    strokes[#strokes + 1] = { rank, 0, 0, row }
    strokes[#strokes + 1] = { rank, row, edge - rank + (on_left and -1 or 1) * count / 50, 0 }
    axes:text(names[index], ("graph %d, first %g"):format(on_left and 0 or 1, row), nil,
      on_left and "right" or "left")
  end
  axes:draw(STROKES, strokes)
end

---A critical-difference diagram of what `results:rank` finds, with the best on the left.
---@param results ordo.Results
---@param options ordo.CriticalDifferenceOptions
---@return ordo.Figure
function diagram.critical_difference(results, options)
  frame.check(results, "what is plotted")
  options = check(options, OPTIONS)
  local ranking, test = results:rank(options.value,
    { by = options.by, over = options.over, best = options.best, alpha = options.alpha })
  local names, bars = ranking:column(options.by), bars_of(test, options.alpha or 0.05)
  local count, half, margin = #names, (#names + 1) // 2, panel.label_width(names) + 4
  return figure.new({
    title = options.title, width = 300, height = (#bars / 2 + half + 4) * ROW_HEIGHT,
    fixed_height = true, left = margin, right = margin, above = -8, below = -8,
    text_rows = #bars + half + 4, text_width = margin / 3.5 + 40,
    panels = function(look)
      local axes, spacing = panel.new(), look.text and 1 or 0.5
      local first_row = #bars * spacing + 1
      axes:set "border 0; unset tics; unset grid"
      if look.text then
        axes:set("lmargin %d; set rmargin %d", margin // 7 + 2, margin // 7 + 2)
      end
      axes:range("x", 1 - count / 30, count + count / 30)
      axes:range("y", first_row + half - (look.text and 1 or 0.5), look.text and -3 or -3.5)
      draw_scale(axes, test)
      draw_names(axes, names, test.ranks, first_row)
      axes:draw(look.text and "with vectors nohead linetype 2" or STROKES .. " linewidth 3.5",
        lists.map(lists.range(#bars), function(number)
          local from, to = bars[number][1] - count / 100, bars[number][2] + count / 100
          return { from, number * spacing, to - from, 0 }
        end))
      return { axes }
    end,
  }, style.of(options))
end

return diagram
