-- A CSV file as a results table: what `Results:csv`, R, pandas or a spreadsheet wrote.
local frame = require "ordo.results.frame"
local lists = require "ordo.util".lists
local numbers = require "ordo.read".numbers
local say = require "ordo.util".say
local summary_rows = require "ordo.read".summary_rows
local tables = require "ordo.read".tables

-- Version 1.10 is not version 1.1.
local ALWAYS_TEXT = lists.set { "project", "version" }
-- A table of metrics also takes "none" and "-" as missing, but here those may be values of an axis.
local MISSING = lists.set { "", "na", "n/a", "#n/a", "nan" }
local WORDS = { ["true"] = true, ["false"] = false, inf = math.huge, ["-inf"] = -math.huge }

---@param cell string
---@return "missing"|"boolean"|"number"|"string"
local function type_of(cell)
  local word = cell:lower()
  if MISSING[word] then
    return "missing"
  elseif WORDS[word] ~= nil then
    return type(WORDS[word]) --[[@as "boolean"|"number"]]
  end
  return numbers.is_number(cell) and "number" or "string"
end

---@param rows string[][]
---@param column integer
---@return string type What all of its values are, or else "string".
local function column_type(rows, column)
  local common = "missing"
  for _, cells in ipairs(rows) do
    local own = type_of(cells[column])
    if own ~= "missing" and own ~= common then
      common = common == "missing" and own or "string"
    end
  end
  return common
end

---@param cell string
---@param kind string The column's type.
---@param parse fun(cell: string): number?
---@return ordo.Value?
local function value_of(cell, kind, parse)
  if kind == "string" then
    -- The apostrophe only kept a spreadsheet from running the text.
    return cell ~= "" and cell:gsub("^'(%s*[=+@-])", "%1") or nil
  elseif WORDS[cell:lower()] ~= nil then
    return WORDS[cell:lower()]
  end
  return parse(cell)
end

---@param input ordo.Source
---@param leading? string[] The columns that come first.
---@return ordo.Results
return function(input, leading)
  local read = tables.read(input)
  summary_rows.drop(input, read)
  for _, note in ipairs(input.notes) do
    say.warning("%s", note)
  end
  local names, kinds = {}, {}
  for column, name in ipairs(read.header) do
    -- R and pandas give their row names no heading.
    names[column] = value_of(name, "string", tonumber) or "row"
    kinds[column] = ALWAYS_TEXT[name:lower()] and "string" or column_type(read.rows, column)
  end
  local parse = numbers.parser(input, read.separator, function(visit)
    for column, kind in ipairs(kinds) do
      if kind == "number" then
        for row, cells in ipairs(read.rows) do
          visit(cells[column], read.lines[row])
        end
      end
    end
  end)
  local data = {}
  for column, name in ipairs(names) do
    if data[name] then
      input:fail(nil, "two columns are named '%s'; rename one", name)
    end
    data[name] = lists.map(read.rows, function(cells)
      return value_of(cells[column], kinds[column], parse)
    end)
  end
  return frame.arrange(data, #read.rows, lists.distinct(lists.joined(frame.names(leading), names)))
end
