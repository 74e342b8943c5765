---What Ordo and the agent tell each other: lines of `name=value`, where a name may repeat.
local lists = require "ordo.util".lists

local fields = {}

---@alias ordo.AgentFields table<string, string[]> The values of each name.

---@param text string
---@return ordo.AgentFields values A name that the text lacks has an empty list.
function fields.read(text)
  local values = setmetatable({}, {
    __index = function(self, name)
      self[name] = {}
      return self[name]
    end,
  })
  for name, value in text:gmatch "([^=\n]+)=([^\n]*)" do
    table.insert(values[name], value)
  end
  return values
end

---@param values ordo.AgentFields
---@return string
function fields.write(values)
  local lines = {}
  for _, name in ipairs(lists.sorted_keys(values)) do
    for _, value in ipairs(values[name]) do
      lines[#lines + 1] = name .. "=" .. value .. "\n"
    end
  end
  return table.concat(lines)
end

return fields
