---Carries coverage from the old build's units to the new build's.

local mapping = {}

---A key for each unit's method that survives the renumbering of lambdas.
---@param methods string[]
---@return table<string, string> keys
local function stable_keys(methods)
  local keys, seen = {}, {}
  for _, method in ipairs(methods) do
    local stem = method:gsub("(#lambda%$.-)%$%d+%(", "%1(")
    seen[stem] = (seen[stem] or 0) + 1
    keys[method] = stem .. seen[stem]
  end
  return keys
end

---@class ordo.collect.Line
---@field name string
---@field number integer
---@field shape string

---@param measured table<string, ordo.collect.Coverage>
---@return table<string, { name: string, [integer]: ordo.collect.Line }> methods By stable key.
local function lines_by_method(measured)
  local keys, methods = stable_keys(measured.method.units), {}
  for method, key in pairs(keys) do methods[key] = { name = method } end
  for unit, name in ipairs(measured.statement.units) do
    local method, number = name:match "^(.*):(%d+)$"
    table.insert(methods[keys[method]],
      { name = name, number = tonumber(number), shape = measured.statement.shapes[unit] })
  end
  for _, lines in pairs(methods) do
    table.sort(lines, function(left, right) return left.number < right.number end)
  end
  return methods
end

---@param old ordo.collect.Line[]
---@param new ordo.collect.Line[]
---@return integer[][] lengths Of the longest common subsequence of each two tails.
local function common_lengths(old, new)
  local lengths = {}
  for i = #old + 1, 1, -1 do
    lengths[i] = {}
    for j = #new + 1, 1, -1 do
      if not old[i] or not new[j] then
        lengths[i][j] = 0
      elseif old[i].shape == new[j].shape then
        lengths[i][j] = lengths[i + 1][j + 1] + 1
      else
        lengths[i][j] = math.max(lengths[i + 1][j], lengths[i][j + 1])
      end
    end
  end
  return lengths
end

---Pairs lines as a diff would: equal ones first, then edited ones in order between them.
---@param old ordo.collect.Line[]
---@param new ordo.collect.Line[]
---@param successor table<string, string> Receives the new name of each old line that has one.
local function align(old, new, successor)
  local lengths, i, j = common_lengths(old, new), 1, 1
  while old[i] and new[j] do
    if old[i].shape == new[j].shape or lengths[i + 1][j + 1] == lengths[i][j] then
      successor[old[i].name] = new[j].name
      i, j = i + 1, j + 1
    elseif lengths[i + 1][j] == lengths[i][j] then
      i = i + 1
    else
      j = j + 1
    end
  end
end

---@param old ordo.collect.Coverage
---@param new ordo.collect.Coverage
---@param successor table<string, string>
---@return ordo.collect.Coverage
local function carry(old, new, successor)
  local column_of, target, rows = {}, {}, {}
  for column, name in ipairs(new.units) do column_of[name] = column end
  for column, name in ipairs(old.units) do
    local place, branch = name:match "^(.*:%d+)(/.*)$"
    place, branch = place or name, branch or ""
    target[column] = successor[place] and column_of[successor[place] .. branch]
  end
  for test, row in ipairs(old.rows) do
    local carried = {}
    for _, column in ipairs(row) do carried[#carried + 1] = target[column] end
    rows[test] = carried
  end
  return { tests = old.tests, units = new.units, rows = rows, shapes = new.shapes }
end

---The old tests' coverage of the old build, over the new build's units. A method keeps its coverage
---if it keeps its signature, and a branch follows its line. Added code has none.
---@param old table<string, ordo.collect.Coverage>
---@param new table<string, ordo.collect.Coverage>
---@return table<string, ordo.collect.Coverage>
function mapping.onto(old, new)
  local new_methods, successor, mapped = lines_by_method(new), {}, {}
  for key, lines in pairs(lines_by_method(old)) do
    if new_methods[key] then
      successor[lines.name] = new_methods[key].name
      align(lines, new_methods[key], successor)
    end
  end
  for unit, measured in pairs(old) do mapped[unit] = carry(measured, new[unit], successor) end
  return mapped
end

return mapping
