---Finds what a user means by a number, a name or a part of a name.
local fail = require "ordo.util".fail
local host = require "ordo.core.host"
local lists = require "ordo.util".lists
local short = require "ordo.data.names".short
local text = require "ordo.util".text

local lookup = {}

local MOST_LISTED = 6

---Each name's position, kept for as long as its list is.
---@type table<string[], table<string, integer>>
local positions_of = setmetatable({}, { __mode = "k" })

-- How closely a part fits a name. The closest fit wins, since otherwise `T#add` could not be told
-- from `T#addAll` without typing its package.
local NO_FIT, IN_OTHER_CASE, INSIDE_A_WORD, WHOLE_WORDS, LAST_WORDS = 0, 1, 2, 3, 4

---Whether the characters on both sides of a place in a name are of one class.
---@param name string
---@param position integer The character after the place.
---@param class string A Lua pattern for one character.
---@return boolean
local function splits(name, position, class)
  return position > 1 and name:find("^" .. class .. class, position - 1) ~= nil
end

---Half of a number never fits, so that "Lang 1" cannot be taken for "Lang 12".
---@param name string
---@param part string
---@return integer
local function fit_in_same_case(name, part)
  local closest, first, last = NO_FIT, name:find(part, 1, true)
  while first and last do
    if not (splits(name, first, "[%w_]") or splits(name, last + 1, "[%w_]")) then
      closest = last == #name and LAST_WORDS or WHOLE_WORDS
    elseif not (splits(name, first, "%d") or splits(name, last + 1, "%d")) then
      closest = math.max(closest, INSIDE_A_WORD)
    end
    first, last = name:find(part, first + 1, true)
  end
  return closest
end

---@param name string
---@param part string
---@return integer
local function fit(name, part)
  local closeness = fit_in_same_case(name, part)
  if closeness == NO_FIT and fit_in_same_case(name:lower(), part:lower()) ~= NO_FIT then
    return IN_OTHER_CASE
  end
  return closeness
end

---@param names string[]
---@param part string
---@return string[] fitting Those that the part fits most closely.
local function best_fitting(names, part)
  local fitting, closest = {}, IN_OTHER_CASE
  for _, name in ipairs(names) do
    local closeness = fit(name, part)
    if closeness > closest then
      fitting, closest = {}, closeness
    end
    if closeness == closest then
      fitting[#fitting + 1] = name
    end
  end
  return fitting
end

---A misspelt part is far from every whole name, so it is compared with endings of its own length.
---@param names string[]
---@param part string
---@return string hint
local function hint_for(names, part)
  local endings = lists.map(names, function(name) return name:sub(-#part) end)
  local nearest = text.nearest(part, endings)
  if nearest then
    return (" (did you mean '%s'?)"):format(names[lists.positions(endings)[nearest]])
  end
  return names[1] and (" (the names are like '%s')"):format(names[1]) or " (there are none)"
end

---The position that a number, a name or a part of only one name stands for. Anything else is an
---error, which lists the candidates.
---@param names string[]|integer A list that never changes, or a count of things with no names.
---@param wanted integer|string
---@param what string What the names are of, such as "test".
---@return integer position
function lookup.position(names, wanted, what)
  local is_named = type(names) == "table"
  if type(wanted) ~= "string" or not is_named then
    local count, number = is_named and #names or names, math.tointeger(tonumber(wanted))
    if not number or number < 1 or number > count then
      fail("there is no %s %s (expected %sa number from 1 to %d)", what, host.describe(wanted),
        is_named and "a name or " or "", count)
    end
    return number --[[@as integer]]
  end
  ---@cast names string[]
  positions_of[names] = positions_of[names] or lists.positions(names)
  local positions = positions_of[names]
  if positions[wanted] then
    return positions[wanted]
  elseif wanted == "" then
    fail("the name of the %s is empty", what)
  end
  local fitting = best_fitting(names, wanted)
  if #fitting == 0 then
    -- Printed names lack the packages of their parameters too, and may be typed back as they are.
    fitting = lists.filter(names, function(name) return fit(short(name), wanted) ~= NO_FIT end)
  end
  if #fitting == 0 then
    fail("no %s has '%s' in its name%s", what, wanted, hint_for(names, wanted))
  elseif #fitting > 1 then
    fail("'%s' could be any of %s:\n  %s", wanted, text.count(#fitting, what),
      table.concat(text.first_few(fitting, MOST_LISTED), "\n  "))
  end
  return positions[fitting[1]]
end

---The same for each item of a list.
---@param names string[]|integer
---@param wanted (integer|string)[]
---@param what string
---@return integer[] positions
function lookup.positions(names, wanted, what)
  return lists.map(wanted, function(each) return lookup.position(names, each, what) end)
end

return lookup
