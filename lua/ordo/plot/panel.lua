-- One set of axes, gathered as gnuplot commands. All text goes through `panel.quote`, and all data
-- is numbers, so nothing in a results table can become a command.
local escape = require "ordo.util".escape
local layout = require "ordo.results".layout
local lists = require "ordo.util".lists

---@class ordo.Panel
---@field title? string
---@field settings string[]
---@field elements string[]
---@field data string[]
local Panel = {}
Panel.__index = Panel

local panel = { quote = escape.gnuplot }

local CHARACTER_WIDTH, LONGEST_LABEL = 7.4, 40

-- The pixels that a tic's label needs, and about how many tics gnuplot sets if it is left alone.
local TIC_SPACING = {
  x = { pixels = 44, usual_count = 7.5 },
  y = { pixels = 20, usual_count = 12 },
}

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
---@param side? "left"|"right" Which end of the text stands at the position; by default its middle.
function Panel:text(text, position, style, side)
  self:set("label %s at %s %s front %s", panel.quote(panel.label(text)), position, side or "center",
    style or "")
end

---@param axis "x"|"y"|"cb"
---@param low number
---@param high number
function Panel:range(axis, low, high)
  self:set("%srange [%.9g:%.9g]", axis, low, high)
end

---Sets the range of an axis of numbers. gnuplot would put as many tics on a short one as on a long.
---@param axis "x"|"y"
---@param low number
---@param high number
---@param look ordo.Look
function Panel:number_range(axis, low, high, look)
  self:range(axis, low, high)
  local spacing = TIC_SPACING[axis]
  local length = axis == "x" and look.width or axis == "y" and look.height or math.huge
  local most_tics = length / spacing.pixels
  if most_tics < spacing.usual_count then
    -- The step is the least that leaves room, among 1, 2 and 5 times a power of ten.
    local least_step = (high - low) / math.max(2, most_tics)
    local power = 10 ^ math.floor(math.log(least_step, 10))
    local multiple = lists.find({ 1, 2, 5 }, function(each) return each * power >= least_step end)
    self:set("%stics %.9g", axis, (multiple or 10) * power)
  end
end

return panel
