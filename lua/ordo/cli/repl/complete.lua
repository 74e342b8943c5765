---What could follow the text typed so far.
local corpus = require "ordo.subject".corpus
local lists = require "ordo.util".lists
local look_up = require "ordo.cli.repl.look_up"
local names_for = require "ordo.cli.repl.names"

local complete = {}

local KEYWORDS = { "function", "local", "return", "while", "repeat", "until", "false", "true" }

---The names of a value's fields and of those that it inherits.
---@param value any
---@param only_methods boolean
---@return string[]
local function members(value, only_methods)
  local found, seen = {}, {}
  while value ~= nil and not seen[value] and value == value do
    seen[value] = true
    if type(value) == "table" then
      for key, member in next, value do
        local is_name = type(key) == "string" and key:find "^%a[%w_]*$"
        if is_name and (not only_methods or type(member) == "function") then
          found[key] = true
        end
      end
    end
    local metatable = debug.getmetatable(value)
    value = metatable and (metatable.__methods or metatable.__index)
  end
  return lists.sorted_keys(found)
end

---The string that is open at the end of what was typed, if there is one.
---@param typed string
---@return string? before What precedes its opening quote.
---@return string? quote
---@return string? inside
local function open_string(typed)
  local opening, position = nil, 1
  while position <= #typed do
    local character = typed:sub(position, position)
    if opening and character == "\\" then
      position = position + 1
    elseif opening and character == typed:sub(opening, opening) then
      opening = nil
    elseif not opening and character:find "[\"']" then
      opening = position
    end
    position = position + 1
  end
  if opening then
    return typed:sub(1, opening - 1), typed:sub(opening, opening), typed:sub(opening + 1)
  end
end

---The names that could stand in a string, as they must be typed and with the closing quote.
---@param before string
---@param quote string
---@return string[]
local function string_choices(before, quote)
  local names = before:find "corpus%s*%(?%s*$" and corpus.bundled() or names_for(before)
  return lists.map(names, function(name)
    return name:gsub("[\\" .. quote .. "]", "\\%0"):gsub("\n", "\\n"):gsub("\r", "\\r") .. quote
  end)
end

---The word being typed, and every word that could stand in its place.
---@param typed string
---@return string word
---@return string[] choices
---@return boolean? is_part Whether the word may be any part of a choice, and not only its start.
function complete.choices(typed)
  local before, quote, inside = open_string(typed)
  if before and quote and inside then
    return inside, string_choices(before, quote), true
  end
  local owner, separator, word = typed:match "^(.*[^.])([.:])([%w_]*)$"
  if owner then
    return word, members(look_up(owner), separator == ":")
  end
  return typed:match "[%w_]*$", lists.joined(members(_G, false), KEYWORDS)
end

---@param texts string[] At least one.
---@return string
local function common_start(texts)
  local common = texts[1]
  for _, each in ipairs(texts) do
    while each:sub(1, #common) ~= common do
      common = common:sub(1, -2)
    end
  end
  -- Names may differ in the middle of a character of several bytes.
  local _, broken_at = utf8.len(common)
  return broken_at and common:sub(1, broken_at - 1) or common
end

---@param choices string[]
---@param word string
---@param pattern string Where the word may start: it captures the position after it.
---@return string[] matches
---@return string[] continuations What follows the word in each.
local function matching(choices, word, pattern)
  local matches, continuations = {}, {}
  pattern = pattern .. word:gsub("%p", "%%%0") .. "()"
  for _, choice in ipairs(choices) do
    local after = choice:match(pattern)
    if after then
      matches[#matches + 1], continuations[#matches + 1] = choice, choice:sub(after)
    end
  end
  return matches, continuations
end

---Completes the last word of what was typed. The middle of a name is completed only to the name's
---end. Its start need not be inserted, since Ordo accepts any part that only one name has.
---@param typed string
---@return string insertion What all the matches have in common after the word.
---@return string[] matches
function complete.at_end(typed)
  local word, choices, is_part = complete.choices(typed)
  local matches, continuations = matching(choices, word, "^")
  if is_part and #matches == 0 and word:find "^%w" then
    matches, continuations = matching(choices, word, "%f[%w]")
  end
  if is_part and #matches == 0 then
    matches, continuations = matching(choices, word, "")
  end
  table.sort(matches)
  return matches[1] and common_start(continuations) or "", matches
end

return complete
