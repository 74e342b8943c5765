---JSON as a stream. A reader declares the paths that it wants, and the rest never reaches Lua.
local core = require "ordo.core.json"
local lpeg = require "lpeg"
local text = require "ordo.util".text

local json = {}

local OBJECT_START = (lpeg.S " \t\r\n" + "//" * (1 - lpeg.P "\n") ^ 0) ^ 0 * "{"

---Whether the text is a JSON object, perhaps under a few lines of comments.
---@param input ordo.Source
---@return boolean
function json.is_object(input)
  return OBJECT_START:match(input.head) ~= nil
end

---Whether the text is a JSON object that has some key near its start.
---@param input ordo.Source
---@param key string
---@return boolean
function json.mentions(input, key)
  return json.is_object(input) and input.head:find('"' .. key .. '"', 1, true) ~= nil
end

---A path from the root, in which "*" is any key or position. No path may lie inside another.
---@class ordo.JsonRule
---@field [integer] string
---@field take fun(value: any, ...: any) Gets the value there, and then what each "*" stood for.
---@field joined? boolean The value comes as a buffer of its strings, each followed by a NUL.

---@param input ordo.Source
---@param offset integer
---@return integer
local function line_at(input, offset)
  local line = 1
  for chunk in input:chunks() do
    line = line + text.occurrences(chunk:sub(1, offset), "\n")
    offset = offset - #chunk
    if offset <= 0 then
      break
    end
  end
  return line
end

---Parses a document.
---@param input ordo.Source
---@param rules ordo.JsonRule[]
function json.parse(input, rules)
  local problem, offset = input:parsed_by(core.parse, rules)
  if problem then
    input:fail(line_at(input, offset or 0), "%s (at byte %d)", problem, offset)
  end
end

---Follows keys down from a value. Gives nil where a member is absent, null or of another type.
---@param expected "table"|"string"|"number"|"boolean"
---@param value any
---@param ... string|number
---@return any
function json.get(expected, value, ...)
  for i = 1, select("#", ...) do
    if type(value) ~= "table" then
      return nil
    end
    value = value[(select(i, ...))]
  end
  if type(value) ~= expected then
    return nil
  end
  return value
end

---The items of a member that should be an array; none if it is not.
---@param value any
---@param ... string|number
---@return any[]
function json.list(value, ...)
  return json.get("table", value, ...) or {}
end

return json
