---Any plain data as a CSV file with a row for each value: its part, its path, its type and itself.
local escape = require "ordo.util".escape
local fail = require "ordo.util".fail
local lists = require "ordo.util".lists
local sheet = require "ordo.subject.exported.sheet"

local tree = {}

local NAMES = { "part", "path", "type", "value" }

---@param key string|integer
---@return string
local function step_of(key)
  if type(key) ~= "string" then
    return ("/[%d]"):format(key)
  end
  return "/" .. escape.percent(key, "[%%/[%c]")
end

---@param step string
---@return string|integer
local function key_of(step)
  return math.tointeger(tonumber(step:match "^%[(%-?%d+)%]$")) or escape.from_percent(step)
end

---@param path string
---@param by_part table<string, any>
function tree.write(path, by_part)
  local columns, count = { {}, {}, {}, {} }, 0
  local function add(part, place, value)
    if type(value) == "table" and next(value) ~= nil then
      for _, key in ipairs(lists.sorted_keys(value)) do
        add(part, place .. step_of(key), value[key])
      end
      return
    end
    count = count + 1
    columns[1][count], columns[2][count] = part, place ~= "" and place
    columns[3][count] = type(value)
    columns[4][count] = math.type(value) and sheet.numeral(value)
      or type(value) ~= "table" and tostring(value)
  end
  for _, part in ipairs(lists.sorted_keys(by_part)) do
    add(part, "", by_part[part])
  end
  sheet.write(path, { count = count, names = NAMES, values = columns })
end

local PARSERS = {
  string = tostring,
  number = sheet.number,
  boolean = function(word) return ({ ["true"] = true, ["false"] = false })[word:lower()] end,
  table = function() return {} end,
}

---@param path string
---@return table<string, any> by_part
function tree.read(path)
  local read, by_part = sheet.read(path, "tttt", NAMES[1]), {}
  local parts, places, types, words = table.unpack(read.values)
  for row = 1, read.count do
    local holder, key = by_part, parts[row]
    for step in (places[row] or ""):gmatch "/([^/]*)" do
      holder[key] = type(holder[key]) == "table" and holder[key] or {}
      holder, key = holder[key], key_of(step)
    end
    holder[key] = PARSERS[types[row]] and PARSERS[types[row]](words[row] or "")
    if holder[key] == nil then
      fail("%s: %s%s has the %s '%s' (expected a string, number, boolean or table)", path,
        parts[row], places[row] or "", types[row], words[row])
    end
  end
  return by_part
end

return tree
