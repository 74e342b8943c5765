---Values as one line of JSON. lua-cjson alone would round numbers to 14 digits, and write an empty
---list as an object.
local cjson = require "cjson"
local lists = require "ordo.util".lists
local options = require "ordo.util".options

local json = { null = cjson.null }

local OBJECT = {}

---Marks a table as an object, which matters if it is empty.
---@param fields table
---@return table
function json.object(fields)
  return setmetatable(fields, OBJECT)
end

---@param cells ordo.Matrix
---@return string
local function encode_matrix(cells)
  local rows, numerals = {}, {}
  for unit = 1, select(2, cells:size()) do
    numerals[unit] = tostring(unit - 1)
  end
  for test = 1, cells:size() do
    rows[test] = "[" .. table.concat(lists.pick(numerals, cells:row(test)), ",") .. "]"
  end
  return ('{"units":%s,"rows":[%s]}'):format(json.encode(cells:units()), table.concat(rows, ","))
end

---@param value table
---@return string
local function encode_table(value)
  if #value > 0 or next(value) == nil and getmetatable(value) ~= OBJECT then
    return "[" .. table.concat(lists.map(value, json.encode), ",") .. "]"
  end
  return "{" .. table.concat(lists.map(lists.sorted_keys(value), function(key)
    return cjson.encode(tostring(key)) .. ":" .. json.encode(value[key])
  end), ",") .. "}"
end

---A matrix becomes its units' names, and rows of their positions from 0. What JSON cannot say, such
---as NaN or a function, becomes null.
---@param value any
---@return string
function json.encode(value)
  local kind = options.kind(value)
  if kind == "table" then
    return encode_table(value)
  elseif kind == "matrix" then
    return encode_matrix(value)
  elseif kind == "string" or kind == "boolean" then
    return cjson.encode(value)
  elseif kind == "number" and math.abs(value) < math.huge then
    return (math.type(value) == "integer" and "%d" or "%.17g"):format(value)
  end
  return "null"
end

---@param line string
---@return table? fields Nil unless the line is an object.
function json.decode(line)
  local is_json, value = pcall(cjson.decode, line)
  return is_json and line:find "^%s*{" and value or nil
end

return json
