-- A figure's size, type and colours.
local fail = require "ordo.util".fail

local style = {}

---@class ordo.FigureStyle
---@field width? number|"column"|"page" In inches; or that of one column of an ACM or IEEE paper
---(3.3), or of both (7). By default the labels decide.
---@field height? number In inches. By default it follows from the width.
---@field font_size? number In points (default 9, or 8 with a `width`).
---@field greyscale? boolean Whether greys, hatching and dashes take the place of colours.

style.RULES = {
  width = { "column", "page", also = "number" }, height = "number", font_size = "number",
  greyscale = "boolean",
}

local NAMED_WIDTHS = { column = 3.3, page = 7 }
local LIMITS = { width = { 1, 100 }, height = { 0.5, 100 }, font_size = { 3, 72 } }

-- Okabe and Ito's colours, which readers with colour blindness can tell apart, then two more.
local COLORS = {
  "#56B4E9", "#E69F00", "#009E73", "#CC79A7", "#0072B2", "#D55E00", "#F0E442", "#999999",
  "#7B3294", "#8C510A",
}
-- Four greys are as many as print keeps apart; further series get gnuplot's hatchings.
local GREY_FILLS, HATCHINGS = { "#d4d4d4", "#ffffff", "#606060", "#9c9c9c" }, { 4, 1, 5, 2, 6, 7 }
local GREY_STROKES = { "#000000", "#777777", "#333333" }

---@generic T
---@param list T[]
---@param index integer
---@return T item The list repeats without end.
local function cycled(list, index)
  return list[(index - 1) % #list + 1]
end

---@param rules table<string, ordo.Rule> A plot's own options.
---@return table<string, ordo.Rule> rules With a style's added.
function style.rules_with(rules)
  for name, rule in pairs(style.RULES) do
    rules[name] = rule
  end
  return rules
end

---@param given table Checked options, of which some may be a style's.
---@param defaults? ordo.FigureStyle
---@return ordo.FigureStyle style With the width as a number.
function style.of(given, defaults)
  local chosen = {}
  for name in pairs(style.RULES) do
    chosen[name] = given[name]
    if given[name] == nil and defaults then
      chosen[name] = defaults[name]
    end
  end
  chosen.width = NAMED_WIDTHS[chosen.width] or chosen.width
  for _, name in ipairs { "width", "height", "font_size" } do
    local value, least, most = chosen[name], table.unpack(LIMITS[name])
    if value and not (value >= least and value <= most) then
      fail("a figure's %s must be from %g to %g %s, not %s", name, least, most,
        name == "font_size" and "points" or "inches", value)
    end
  end
  return chosen
end

---@param index integer A series' number.
---@param greyscale? boolean
---@return string gnuplot The colour of its lines and points.
function style.stroke(index, greyscale)
  return ('linecolor rgb "%s"'):format(cycled(greyscale and GREY_STROKES or COLORS, index))
end

---@param index integer A series' number.
---@param greyscale? boolean
---@return string gnuplot The filling of its boxes.
function style.fill(index, greyscale)
  local place = (index - 1) % (#GREY_FILLS + #HATCHINGS) + 1
  if greyscale and place > #GREY_FILLS then
    return ('fillstyle pattern %d border rgb "#222222" linecolor rgb "#222222"')
      :format(HATCHINGS[place - #GREY_FILLS])
  end
  return ('fillstyle solid 0.85 border rgb "#222222" linecolor rgb "%s"')
    :format(greyscale and GREY_FILLS[place] or cycled(COLORS, index))
end

---Light enough throughout for black numbers to be read on it.
---@param greyscale? boolean
---@return string gnuplot
function style.palette(greyscale)
  return greyscale and 'palette defined (0 "#fafafa", 1 "#8c8c8c")'
    or 'palette defined (0 "#fffbe6", 1 "#b7e2b9", 2 "#5cc0c4", 3 "#3f8fd0")'
end

return style
