local fail = require "ordo.util.fail"
local host = require "ordo.core.host"
local lists = require "ordo.util.lists"
local text = require "ordo.util.text"

---Checks arguments and tables of options.
local options = {}

---What a value may be. A rule takes one of three forms. A string names types, such as
---"string|table". The types are Lua's own, and "integer", "matrix", "order", "vector" and "rng". A
---vector is also accepted as a "table" and as "weights". A list gives the allowed values, and its
---field `also` may name types that are allowed too. `true` allows anything.
---@alias ordo.Rule string|true|{ [integer]: any, also: string? }

local KINDS = {
  ["ordo.Matrix"] = "matrix", ["ordo.Order"] = "order",
  ["ordo.Vector"] = "vector", ["ordo.Rng"] = "rng",
}
local DESCRIPTIONS = {
  integer = "a whole number", order = "an order", weights = "a vector", ["nil"] = "nothing",
  rng = "a generator from ordo.rng(seed)", boolean = "true or false",
}

---A value's type, with Ordo's userdata told apart.
---@param value any
---@return string
function options.kind(value)
  return type(value) == "userdata" and KINDS[getmetatable(value)] or type(value)
end

---@param value any
---@param types string
---@return boolean
local function has_type(value, types)
  local kind = options.kind(value)
  if types:find(kind, 1, true) then
    return true
  elseif kind == "vector" then
    return (types:find "table" or types:find "weights") ~= nil
  end
  return kind == "number" and types:find "integer" ~= nil and math.tointeger(value) ~= nil
end

---Whether a value can be read as a list: a table or a vector.
---@param value any
---@return boolean
function options.is_list(value)
  return type(value) == "table" or getmetatable(value) == "ordo.Vector"
end

---Raises unless `value` obeys `rule`.
---@generic T
---@param value T
---@param rule ordo.Rule
---@param what string Names the value in the error.
---@return T value
function options.expect(value, rule, what)
  if rule == true or rule == type(value) then
    return value
  end
  local choices = type(rule) == "table" and rule or {}
  local types = type(rule) == "string" and rule or choices.also or ""
  for _, choice in ipairs(choices) do
    if value == choice then
      return value
    end
  end
  if has_type(value, types) then
    return value
  end

  local expected = lists.copy(choices)
  for name in types:gmatch "[^|]+" do
    expected[#expected + 1] = DESCRIPTIONS[name] or ("a " .. name)
  end
  if #choices > 0 and type(value) == "string" then
    fail(text.unknown(what, value, expected))
  end
  return fail("%s must be %s, found %s", what, text.list(expected), host.describe(value))
end

---Raises unless every given option is in `rules` and obeys its rule. All are optional.
---@generic T: table
---@param given? T
---@param rules table<string, ordo.Rule>
---@return T given An empty table for nil.
function options.check(given, rules)
  if given == nil then
    return {}
  end
  options.expect(given, "table", "the options")
  for _, name in ipairs(lists.sorted_keys(given)) do
    if not rules[name] then
      fail(text.unknown("option", name, lists.sorted_keys(rules)))
    end
    options.expect(given[name], rules[name], name)
  end
  return given
end

return options
