---Writes JSON, and reads a small object. lua-cjson's own encoder would round numbers to 14 digits,
---write an empty list as an object, and put keys in another order on each run.
local cjson = require "cjson"
local lists = require "ordo.util.lists"

local json = { null = cjson.null }

local OBJECT = {}

---@class ordo.JsonStyle
---@field indent? string With it, each item has a line of its own.
---@field userdata? fun(value: userdata): string? The JSON for a value that Lua cannot look into.

---Marks a table as an object. An empty table is otherwise written as a list.
---@param fields table
---@return table
function json.object(fields)
  return setmetatable(fields, OBJECT)
end

---@param text string
---@return string
local function quoted(text)
  local encoded = cjson.encode(text)
  -- cjson escapes every slash, which makes paths hard to read.
  return text:find("/", 1, true) and encoded:gsub("\\(.)", { ["/"] = "/" }) or encoded
end

local encode

---@param value table
---@param style ordo.JsonStyle
---@param margin string The line break and indent before the table's closing bracket.
---@return string
local function encode_table(value, style, margin)
  local inner = style.indent and margin .. style.indent or ""
  local items = {}
  local is_list = #value > 0 or next(value) == nil and getmetatable(value) ~= OBJECT
  if is_list then
    for position = 1, #value do
      items[position] = encode(value[position], style, inner)
    end
  else
    for position, key in ipairs(lists.sorted_keys(value)) do
      items[position] = quoted(tostring(key)) .. (style.indent and ": " or ":")
        .. encode(value[key], style, inner)
    end
  end
  local body = items[1] and inner .. table.concat(items, "," .. inner) .. margin or ""
  return is_list and "[" .. body .. "]" or "{" .. body .. "}"
end

---@param value any
---@param style ordo.JsonStyle
---@param margin string
---@return string
function encode(value, style, margin)
  local kind = type(value)
  if kind == "string" then
    return quoted(value)
  elseif kind == "number" and math.abs(value) < math.huge then
    return (math.type(value) == "integer" and "%d" or "%.17g"):format(value)
  elseif kind == "table" then
    return encode_table(value, style, margin)
  elseif kind == "boolean" then
    return tostring(value)
  end
  return kind == "userdata" and style.userdata and style.userdata(value) or "null"
end

---A value as JSON, with sorted keys and every digit. What JSON cannot say, such as NaN or a
---function, becomes null.
---@param value any
---@param style? ordo.JsonStyle One line by default.
---@return string
function json.encode(value, style)
  return encode(value, style or {}, style and style.indent and "\n" or "")
end

---@param text string
---@return table? fields Nil unless the text is a JSON object.
---@return string? problem
function json.decode_object(text)
  local is_json, value = pcall(cjson.decode, text)
  if not is_json then
    return nil, value
  elseif not text:find "^%s*{" then
    return nil, "it is not an object"
  end
  return value
end

return json
