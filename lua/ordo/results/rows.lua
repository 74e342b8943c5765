-- Reading a results table, and choosing and ordering its rows and columns.
local conditions = require "ordo.results.conditions"
local expect = require "ordo.util".options.expect
local frame = require "ordo.results.frame"
local lists = require "ordo.util".lists

---@class ordo.Results
local Results = frame.Results

---The names of the columns, in order.
---@return string[]
function Results:columns()
  return frame.names(self._names)
end

---A column's values as a list, leaving out the missing ones.
---@param name string
---@return any[]
function Results:column(name)
  local values, list = frame.column(self, name), {}
  for index = 1, self._count do
    list[#list + 1] = values[index]
  end
  return list
end

---A column's different values, in order of first appearance.
---@param name string
---@return any[]
function Results:distinct(name)
  return lists.distinct(self:column(name))
end

---The rows that meet a condition. If none does, the empty table prints the reason.
---@param condition ordo.Condition For each column a value or a list of values; or a function. A
---value may be written as the table prints it, such as "yes" for true.
---@return ordo.Results
function Results:where(condition)
  local kept = frame.take(self, conditions.matching(self, condition))
  if kept._count == 0 then
    kept._why_empty = conditions.why_unmet(self, condition)
  end
  return kept
end

---The first row that meets a condition, or nil.
---@param condition ordo.Condition As for `where`.
---@return ordo.Row?
function Results:find(condition)
  local index = conditions.matching(self, condition)[1]
  return index and frame.row(self, index)
end

---The first rows.
---@param count? integer Default 10.
---@return ordo.Results
function Results:head(count)
  count = expect(count or 10, "number", "the number of rows")
  return frame.take(self, lists.range(math.min(count, self._count)))
end

---Adds or replaces columns.
---@param columns table<string, ordo.Value|fun(row: ordo.Row): any> A constant or a function each.
---@return ordo.Results
function Results:with(columns)
  local data, added = {}, frame.sorted_names(columns)
  for name, values in pairs(self._data) do
    data[name] = values
  end
  for _, name in ipairs(added) do
    local source, values = columns[name], {}
    for index = 1, self._count do
      local value = source
      if type(source) == "function" then
        value = source(frame.row(self, index))
      end
      values[index] = frame.storable(name, value)
    end
    data[name] = values
  end
  return frame.printed_like(frame.arrange(data, self._count, self._names, self._about), self)
end

---Keeps some columns, in the order given.
---@param names string|string[]
---@return ordo.Results
function Results:select(names)
  local data = {}
  names = frame.names(names)
  for _, name in ipairs(names) do
    data[name] = frame.column(self, name)
  end
  return frame.printed_like(frame.new(names, data, self._count, self._about), self)
end

---Renames columns.
---@param new_names table<string, string> From old names to new ones.
---@return ordo.Results
function Results:rename(new_names)
  for _, name in ipairs(frame.sorted_names(new_names)) do
    frame.column(self, name)
  end
  local function renamed(columns)
    local data = {}
    for _, name in ipairs(self._names) do
      data[new_names[name] or name] = columns[name]
    end
    return data
  end
  local names = lists.map(self._names, function(name) return new_names[name] or name end)
  local made = frame.new(names, renamed(self._data), self._count, self._about)
  return frame.printed_like(made, self, renamed)
end

---@param a ordo.Value
---@param b ordo.Value Not equal to `a`.
---@return boolean
local function before(a, b)
  if type(a) ~= type(b) then
    return type(a) < type(b)
  elseif type(a) == "boolean" then
    return b == true
  end
  return a < b
end

---Sorts rows, keeping the order of equal ones. Missing values go last.
---@param keys string|string[] Columns; a leading minus, as in "-apfd", sorts downwards.
---@return ordo.Results
function Results:sort(keys)
  local columns, descending, indices = {}, {}, lists.range(self._count)
  for position, key in ipairs(frame.names(keys)) do
    descending[position] = not self._data[key] and tostring(key):sub(1, 1) == "-"
    columns[position] = frame.column(self, descending[position] and key:sub(2) or key)
  end
  table.sort(indices, function(i, j)
    for position = 1, #columns do
      local a, b = columns[position][i], columns[position][j]
      if a ~= b and (a == nil or b == nil) then
        return b == nil
      elseif a ~= b then
        return before(a, b) ~= descending[position]
      end
    end
    return i < j
  end)
  return frame.take(self, indices)
end

---This table's rows and then another's. Columns that only one has are missing in the other.
---@param other ordo.Results
---@return ordo.Results
function Results:append(other)
  frame.check(other, "what is appended")
  local names, data, offset = {}, {}, 0
  for _, part in ipairs { self, other } do
    for _, name in ipairs(part._names) do
      if not data[name] then
        names[#names + 1] = name
      end
      data[name] = table.move(part._data[name], 1, part._count, offset + 1, data[name] or {})
    end
    offset = offset + part._count
  end
  return frame.new(names, data, offset, self._about)
end
