---The names that a call takes, for Tab to complete inside a string.
local details = require "ordo.subject".details
local lists = require "ordo.util".lists
local look_up = require "ordo.cli.repl.look_up"
local options = require "ordo.util".options
local techniques = require "ordo.order".technique

local function tests(value) return value:tests() end
local function units(value) return value:units() end
local function columns(results) return results:columns() end
local function faults(why) return why:column "fault" end

---The values of the column in `technique = "`, and otherwise the columns.
---@param results ordo.Results
---@param key? string
---@return string[]
local function values_or_columns(results, key)
  if not lists.set(results:columns())[key] then
    return results:columns()
  end
  return lists.map(results:distinct(key --[[@as string]]), tostring)
end

---For each type and method, the names that it takes, given the value and the field being filled.
---@type table<string, table<string, fun(value: any, key: string?): string[]?>>
local NAMES = {
  matrix = {
    row = tests, row_indices = tests, column = units, column_indices = units,
    select = function(cells, key) return key == "units" and units(cells) or tests(cells) end,
  },
  order = { position = function(order) return order:names() end },
  ["ordo.Corpus"] = {
    find = function(corpus) return lists.map(corpus, function(each) return each.name end) end,
  },
  ["ordo.Subject"] = {
    test = tests,
    method = function(subject) return details.names(subject, "method") end,
    class = function(subject) return details.names(subject, "class") end,
    faults = function(subject) return subject:fault_kinds() end,
  },
  ["ordo.Metrics"] = {
    select = function(metrics, key)
      return key == "columns" and metrics.columns or metrics.names
    end,
  },
  ["ordo.Results"] = {
    where = values_or_columns, find = values_or_columns, compare = values_or_columns,
    differences = values_or_columns, column = columns, distinct = columns, group = columns,
    groups = columns, interval = columns, mean = columns, pivot = columns, rank = columns,
    select = columns, sort = columns,
  },
  ["ordo.Why"] = { explain = faults, ahead = faults, triggers = faults },
}
setmetatable(NAMES["ordo.Why"], { __index = NAMES["ordo.Results"] })

---@param before string What was typed, up to the opening quote.
---@return string[] names
return function(before)
  -- Closed strings may hold colons and brackets of their own.
  local code = before:gsub("([\"'])(.-)%1", function(quote, inside)
    return quote .. ("_"):rep(#inside) .. quote
  end)
  if code:gsub("%b()", ""):find "ordo%.why%s*%([^()]*$" then
    return lists.sorted_keys(techniques.all)
  end
  local colon, method, arguments = code:match "^.*():([%w_]+)([^:]*)$"
  local value = colon and look_up(before:sub(1, colon - 1))
  local of_type = NAMES[(debug.getmetatable(value) or {}).__name] or NAMES[options.kind(value)]
  local names_of = of_type and of_type[method]
  if not names_of then
    return {}
  end
  return names_of(value, arguments:match "([%w_]+)%s*=[^=}]*$") or {}
end
