local corpus = require "ordo.subject".corpus
local lists = require "ordo.util".lists

---What could follow the text typed so far. It looks values up and never calls them.
local complete = {}

local KEYWORDS = { "function", "local", "return", "while", "repeat", "until", "false", "true" }

---The value of a path such as `corpus[1].name`.
---@param path string
---@return any
function complete.look_up(path)
  local value = _G ---@type any
  for step in path:gmatch "[%w_]+" do
    local found, next_value = pcall(function() return value[tonumber(step) or step] end)
    value = found and next_value or nil
  end
  return value
end

---The names of a value's fields and of those that it inherits.
---@param value any
---@param only_methods boolean
---@return string[]
local function members(value, only_methods)
  local found, seen = {}, {}
  while value ~= nil and not seen[value] and value == value do
    seen[value] = true
    for key, member in next, type(value) == "table" and value or {} do
      local is_name = type(key) == "string" and key:find "^%a[%w_]*$"
      found[key] = is_name and (not only_methods or type(member) == "function") or found[key]
    end
    local metatable = debug.getmetatable(value)
    value = metatable and (metatable.__methods or metatable.__index)
  end
  return lists.filter(lists.sorted_keys(found), function(key) return found[key] end)
end

---The word being typed, and every word that could stand in its place.
---@param typed string
---@return string word
---@return string[] choices
function complete.choices(typed)
  local quote, name = typed:match "corpus%s*%(?%s*([\"'])([^\"']*)$"
  if quote then
    return name, lists.map(corpus.bundled(), function(bundled) return bundled .. quote end)
  end
  local path, separator, word = typed:match "([%a_][%w_.%[%]]*)([.:])([%w_]*)$"
  if path and not path:find "%.$" then
    return word, members(complete.look_up(path), separator == ":")
  elseif typed:find "[^.]%.[%w_]*$" or typed:find ":[%w_]*$" then
    return "", {}
  end
  local globals = members(_G, false)
  return typed:match "[%w_]*$", table.move(KEYWORDS, 1, #KEYWORDS, #globals + 1, globals)
end

---@param typed string
---@return string insertion What all the matches have in common beyond the word.
---@return string[] matches
function complete.at_end(typed)
  local word, choices = complete.choices(typed)
  local matches = lists.filter(choices, function(choice) return choice:sub(1, #word) == word end)
  local common = matches[1] or word
  for _, match in ipairs(matches) do
    while match:sub(1, #common) ~= common do
      common = common:sub(1, -2)
    end
  end
  table.sort(matches)
  return common:sub(#word + 1), matches
end

return complete
