-- Which rows of a results table meet a condition, and why none does.
local fail = require "ordo.util".fail
local frame = require "ordo.results.frame"
local host = require "ordo.core.host"
local lists = require "ordo.util".lists
local options = require "ordo.util".options
local text = require "ordo.util".text

local conditions = {}

---@alias ordo.Condition table<string, ordo.Value|ordo.Value[]>|fun(row: ordo.Row): any

local MOST_VALUES_NAMED = 12

---A table prints a boolean as "yes" or "no", and other tools write it as "true" or "false".
local TRUTH_OF = { yes = true, no = false, ["true"] = true, ["false"] = false }

---The values that a condition accepts in one column. A technique stands for its name, as it does
---on a study's axis.
---@param column string
---@param wanted any
---@return ordo.Value[]
local function wanted_values(column, wanted)
  local is_list = options.is_list(wanted)
  if type(wanted) == "table" then
    is_list = wanted[1] ~= nil or next(wanted) == nil
  end
  return lists.map(is_list and wanted or { wanted }, function(value)
    if type(value) == "table" and frame.STORABLE[type(value.name)] then
      return value.name
    elseif not frame.STORABLE[type(value)] then
      fail("the condition on '%s' must be a value or a list of values, found %s (for any other "
        .. "test, the whole condition is a function of the row)", column, host.describe(value))
    end
    return value
  end)
end

---Whether two values of different types read the same in a printed table: `true` and "yes", or 1
---and "1". The text "1.10" is not the number 1.1, since it may be a version.
---@param held ordo.Value
---@param wanted ordo.Value
---@return boolean
local function reads_the_same(held, wanted)
  if type(held) == "boolean" and type(wanted) == "string" then
    return TRUTH_OF[wanted:lower()] == held
  elseif type(held) == "string" and type(wanted) == "boolean" then
    return TRUTH_OF[held:lower()] == wanted
  elseif type(held) == "number" and type(wanted) == "string" then
    return tonumber(wanted) == held
  end
  return type(held) == "string" and math.type(wanted) == "integer" and held == tostring(wanted)
end

---@param results ordo.Results
---@param column string
---@param wanted any
---@return table<ordo.Value, true> accepted
local function accepted_values(results, column, wanted)
  local values, accepted = frame.column(results, column), {}
  local wanted_list = wanted_values(column, wanted)
  -- A column nearly always has one type, so any of its values shows whether to look for others.
  local _, sample = next(values)
  for _, value in ipairs(wanted_list) do
    accepted[value] = true
    if type(value) ~= type(sample) then
      for _, held in pairs(values) do
        if reads_the_same(held, value) then
          accepted[held] = true
        end
      end
    end
  end
  return accepted
end

---@param results ordo.Results
---@param candidates? integer[] All rows without it.
---@param column string
---@param wanted any
---@return integer[]
local function narrowed(results, candidates, column, wanted)
  local values, accepted = frame.column(results, column), accepted_values(results, column, wanted)
  local kept = {}
  for position = 1, candidates and #candidates or results._count do
    local index = candidates and candidates[position] or position
    if accepted[values[index]] then
      kept[#kept + 1] = index
    end
  end
  return kept
end

---The numbers of the rows that meet a condition.
---@param results ordo.Results
---@param condition ordo.Condition
---@return integer[]
function conditions.matching(results, condition)
  if type(condition) == "function" then
    return lists.filter(lists.range(results._count), function(index)
      return condition(frame.row(results, index))
    end)
  elseif type(condition) ~= "table" then
    fail("a condition is a table such as { k = 1 } or a function, not a %s", type(condition))
  end
  local indices
  for _, column in ipairs(frame.sorted_names(condition)) do
    indices = narrowed(results, indices, column, condition[column])
  end
  return indices or lists.range(results._count)
end

---@param value ordo.Value
---@return string
local function as_typed(value)
  return type(value) == "string" and ("'%s'"):format(value) or tostring(value)
end

---A condition in words, such as "technique = 'total' and k = 1 or 2".
---@param condition ordo.Condition
---@return string
function conditions.in_words(condition)
  if type(condition) == "function" then
    return "what the function accepts"
  end
  local terms = lists.map(frame.sorted_names(condition), function(column)
    local values = lists.map(wanted_values(column, condition[column]), as_typed)
    return ("%s = %s"):format(column, text.list(values))
  end)
  return terms[1] and table.concat(terms, " and ") or "any values"
end

---@param results ordo.Results
---@param column string
---@param wanted any
---@return string
local function what_column_has(results, column, wanted)
  local held = results:distinct(column)
  local named = lists.map(lists.first(held, MOST_VALUES_NAMED), as_typed)
  if #held > MOST_VALUES_NAMED then
    named[#named + 1] = text.grouped(#held - MOST_VALUES_NAMED) .. " more"
  end
  local nearest = type(wanted) == "string" and text.nearest(wanted, held)
  local hint = nearest and ("did you mean '%s'? "):format(nearest) or ""
  return ("%sthe column has %s"):format(hint, text.list(named, "and"))
end

---Why no row meets a condition.
---@param results ordo.Results
---@param condition ordo.Condition
---@return string reason
function conditions.why_unmet(results, condition)
  if results._count == 0 then
    return frame.why_empty(results)
  elseif type(condition) == "function" then
    return ("the function accepts none of the %s"):format(text.count(results._count, "row"))
  end
  for _, column in ipairs(frame.sorted_names(condition)) do
    local wanted = condition[column]
    if #narrowed(results, nil, column, wanted) == 0 then
      return ("no row has %s (%s)"):format(conditions.in_words { [column] = wanted },
        what_column_has(results, column, wanted))
    end
  end
  return ("no row has %s together, though each occurs alone"):format(conditions.in_words(condition))
end

return conditions
