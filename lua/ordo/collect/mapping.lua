---Carries coverage from the old build's units to the new build's.
local lists = require "ordo.util".lists
local matrix = require "ordo.data".matrix

local mapping = {}

---@class ordo.collect.Line
---@field name string
---@field number integer
---@field shape string Equal for two lines that hold the same code.

---@class ordo.collect.Method
---@field class string
---@field member string Its name and parameters, spelled alike in both builds.
---@field lines ordo.collect.Line[] In order.

---@param measured ordo.collect.Coverage
---@return ordo.collect.Method[]
local function methods_of(measured)
  local methods, by_name, times_seen = {}, {}, {}
  for unit, name in ipairs(measured.statement:units()) do
    local method, number = name:match "^(.*):(%d+)$"
    if not by_name[method] then
      -- The compiler numbers the lambdas of a whole class, so one more would rename the rest.
      local stem = method:gsub("(#lambda%$.-)%$%d+%(", "%1(")
      times_seen[stem] = (times_seen[stem] or 0) + 1
      local class, member = stem:match "^(.-)#(.*)$"
      by_name[method] = { class = class, member = member .. " " .. times_seen[stem], lines = {} }
      table.insert(methods, by_name[method])
    end
    table.insert(by_name[method].lines,
      { name = name, number = tonumber(number), shape = measured.shapes[unit] })
  end
  for _, method in ipairs(methods) do
    table.sort(method.lines, function(left, right) return left.number < right.number end)
  end
  return methods
end

---@param methods ordo.collect.Method[]
---@return table<string, table<string, ordo.collect.Method>> methods By class and member.
local function by_class(methods)
  local classes = {}
  for _, method in ipairs(methods) do
    classes[method.class] = classes[method.class] or {}
    classes[method.class][method.member] = method
  end
  return classes
end

---Guesses where a class or module that is gone has moved to. That is the one new class that has the
---most of its methods, provided that it has more than half of them.
---@param members table<string, ordo.collect.Method> Of the class that is gone.
---@param arrivals table<string, ordo.collect.Method>[] The classes that only the new build has.
---@return table<string, ordo.collect.Method>?
local function moved_to(members, arrivals)
  local names = lists.sorted_keys(members)
  local best, most = nil, #names / 2
  for _, candidate in ipairs(arrivals) do
    local shared = #lists.filter(names, function(member) return candidate[member] end)
    if shared > most then
      best, most = candidate, shared
    elseif shared == most then
      best = nil
    end
  end
  return best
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
  local i = 1
  -- Most methods have not changed, and are paired here without the table of lengths.
  while old[i] and new[i] and old[i].shape == new[i].shape do
    successor[old[i].name] = new[i].name
    i = i + 1
  end
  if not (old[i] and new[i]) then return end
  local lengths, j = common_lengths(old, new), i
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
---@return table<string, string> successor The new name of each old line that has one.
local function successors(old, new)
  local old_classes, new_classes = by_class(methods_of(old)), by_class(methods_of(new))
  local arrivals, successor = {}, {}
  for _, class in ipairs(lists.sorted_keys(new_classes)) do
    if not old_classes[class] then table.insert(arrivals, new_classes[class]) end
  end
  for class, members in pairs(old_classes) do
    local new_members = new_classes[class] or moved_to(members, arrivals) or {}
    for member, method in pairs(members) do
      if new_members[member] then align(method.lines, new_members[member].lines, successor) end
    end
  end
  return successor
end

---Moves each old unit's column to the unit that succeeds it.
---@param old ordo.Matrix
---@param new ordo.Matrix
---@param successor table<string, string>
---@return ordo.Matrix
local function carry(old, new, successor)
  local units = new:units()
  local column_of, origins = lists.positions(units), lists.map(units, function() return {} end)
  for column, name in ipairs(old:units()) do
    local line, branch = name:match "^(.*:%d+)(/?%d*)$"
    local target = successor[line] and column_of[successor[line] .. branch]
    if target then table.insert(origins[target], column) end
  end
  return matrix.group_units(old, origins, units, new:about().unit)
end

---The old tests' coverage of the old build, over the new build's units. A method keeps its coverage
---if it keeps its signature, and a branch follows its line. Added code has none.
---@param old ordo.collect.Coverage
---@param new ordo.collect.Coverage
---@return ordo.collect.Coverage
function mapping.onto(old, new)
  local successor = successors(old, new)
  return {
    statement = carry(old.statement, new.statement, successor),
    branch = old.branch and new.branch and carry(old.branch, new.branch, successor),
    shapes = new.shapes,
  }
end

return mapping
