-- One set of axes, gathered as gnuplot commands. All text goes through `panel.quote`, and all data
-- is numbers, so nothing in a results table can become a command.
local escape = require "ordo.util".escape
local layout = require "ordo.results".layout

---@class ordo.Panel
---@field title? string
---@field settings string[]
---@field elements string[]
---@field data string[]
local Panel = {}
Panel.__index = Panel

local panel = { quote = escape.gnuplot }

-- Okabe and Ito's colours, which readers with colour blindness can tell apart, then two more.
local COLORS = {
  "#56B4E9", "#E69F00", "#009E73", "#CC79A7", "#0072B2", "#D55E00", "#F0E442", "#999999",
  "#7B3294", "#8C510A",
}
local CHARACTER_WIDTH, LONGEST_LABEL = 7.4, 40

---@param index integer
---@return string style
function panel.color(index)
  return ('linecolor rgb "%s"'):format(COLORS[(index - 1) % #COLORS + 1])
end

---A value as a label, shortened in the middle if it would crowd out the picture.
---@param value any
---@return string
function panel.label(value)
  local text = escape.plain(math.type(value) == "float" and ("%g"):format(value) or tostring(value))
  if layout.width(text) <= LONGEST_LABEL then
    return text
  end
  local half = LONGEST_LABEL // 2
  return text:sub(1, utf8.offset(text, half) - 1) .. "…" .. text:sub(utf8.offset(text, -half))
end

---@param values any[]
---@return number pixels The width of the longest label.
function panel.label_width(values)
  local width = 0
  for _, value in ipairs(values) do
    width = math.max(width, layout.width(panel.label(value)))
  end
  return width * CHARACTER_WIDTH
end

---@param title? any
---@return ordo.Panel
function panel.new(title)
  title = title ~= nil and panel.label(title) or nil
  return setmetatable({ title = title, settings = {}, elements = {}, data = {} }, Panel)
end

---@param format string A gnuplot command.
---@param ... any
function Panel:set(format, ...)
  self.settings[#self.settings + 1] = "set " .. format:format(...)
end

---@param style string What follows the data source in a plot command.
---@param points number[][]
function Panel:draw(style, points)
  if #points == 0 then
    return
  end
  self.elements[#self.elements + 1] = "'-' " .. style .. " notitle"
  for _, point in ipairs(points) do
    self.data[#self.data + 1] = ("%.9g "):rep(#point):format(table.unpack(point))
  end
  self.data[#self.data + 1] = "e"
end

---@param axis "x"|"y"|"cb"
---@param values any[] Labels for positions 1, 2 and so on.
---@param style? string
---@param positions? number[] Other positions.
function Panel:tics(axis, values, style, positions)
  local tics = {}
  for index, value in ipairs(values) do
    -- gnuplot reads a tic's label as a number format.
    local label = panel.quote((panel.label(value):gsub("%%", "%%%%")))
    tics[index] = ("%s %.9g"):format(label, positions and positions[index] or index)
  end
  self:set("%stics nomirror %s (%s)", axis, style or "", table.concat(tics, ", "))
end

---@param text any
---@param position string
---@param style? string
function Panel:text(text, position, style)
  self:set("label %s at %s center front %s", panel.quote(panel.label(text)), position, style or "")
end

---@param axis "x"|"y"|"cb"
---@param low number
---@param high number
function Panel:range(axis, low, high)
  self:set("%srange [%.9g:%.9g]", axis, low, high)
end

return panel
