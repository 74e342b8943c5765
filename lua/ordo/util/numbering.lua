---Gives names numbers from 1, in the order in which they first come.
---@class ordo.Numbering
---@field names string[] By number.
---@field numbers table<string, integer> By name.
local Numbering = {}
Numbering.__index = Numbering

---The number of a name. A new name gets the next one.
---@param name string
---@return integer
function Numbering:number(name)
  local number = self.numbers[name]
  if not number then
    number = #self.names + 1
    self.names[number], self.numbers[name] = name, number
  end
  return number
end

---@return ordo.Numbering
local function new()
  return setmetatable({ names = {}, numbers = {} }, Numbering)
end

return { new = new, number = Numbering.number }
