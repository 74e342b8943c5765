local api = require "ordo.help.api"
local lists = require "ordo.util".lists
local text = require "ordo.util".text

---@param separator string
---@return string[]
local function public_words(separator)
  local words = {}
  for _, entry in ipairs(api.entries()) do
    for word in entry.name:gmatch(separator .. "([%w_]+)") do
      words[word] = true
    end
  end
  return lists.sorted_keys(words)
end

---@type table<string, fun(): string[]>
local CANDIDATES = {
  global = function() return lists.sorted_keys(_G) end,
  field = function() return public_words "%." end,
  method = function() return public_words ":" end,
}

---Adds "did you mean" to Lua's complaint about a nil, if the name is close to one that exists.
---@param message string
---@return string
return function(message)
  local kind, word = message:match "a nil value %((%a+) '([%w_]+)'%)$"
  local nearest = CANDIDATES[kind] and text.nearest(word, CANDIDATES[kind]())
  local hint = nearest and nearest ~= word and ("; did you mean '%s'?"):format(nearest)
  return message .. (hint or "")
end
