---Joins what other reports say about classes, methods and lines to the units of a matrix.
local class_key = require "ordo.data.join.program".class_key
local index = require "ordo.data.join.index"
local lists = require "ordo.util".lists
local names = require "ordo.data.names"
local tests = require "ordo.data.join.tests"
local vector = require "ordo.data.vector"

local join = {}

join.tests, join.suite = tests.match, tests.suite

---@class ordo.Place
---@field path string A file, or a class.
---@field line? integer
---@field last_line? integer

---@class ordo.JoinCount
---@field given integer
---@field matched integer

---Where several names mean one class or method, a suspect or the larger number wins.
---@param old any
---@param new any
---@return any
local function stronger(old, new)
  if math.type(old) and math.type(new) then
    return (old ~= old or new > old) and new or old
  end
  return old or new
end

---The name of the nearest class, from `key` outwards, that was given.
---@param key string
---@param name_by_key table<string, string>
---@return string?
local function nearest_given(key, name_by_key)
  ---@type string?
  local enclosing = key
  while enclosing and not name_by_key[enclosing] do
    enclosing = enclosing:match "^(.*)%.[^./]*$"
  end
  return name_by_key[enclosing]
end

---@generic T
---@param program ordo.IndexedProgram
---@param values table<string, T> By class or path.
---@return table<integer, T> values By the number of the class.
---@return ordo.JoinCount count
local function join_classes(program, values)
  local given = lists.sorted_keys(values)
  local name_by_key, value_of, used = {}, {}, {}
  for _, name in ipairs(given) do
    name_by_key[class_key(name)] = name
    for _, class in ipairs(program:classes_named(name)) do
      value_of[class.number], used[name] = stronger(value_of[class.number], values[name]), true
    end
  end
  for number, class in ipairs(program.class_list) do
    local outer = value_of[number] == nil and nearest_given(class.key, name_by_key)
    if outer then
      value_of[number], used[outer] = values[outer], true
    end
  end
  local matched = lists.filter(given, function(name) return used[name] end)
  return value_of, { given = #given, matched = #matched }
end

---@generic T
---@param program ordo.IndexedProgram
---@param values table<string, T> By method.
---@return table<integer, T> values By the number of the method.
---@return ordo.JoinCount count
local function join_methods(program, values)
  local value_of, given, matched = {}, 0, 0
  -- The strongest value wins, so the order of the names does not matter.
  for name, value in pairs(values) do
    local methods = program:methods_named(name)
    for i = 1, #methods do
      local old = value_of[methods[i]]
      if old == nil then
        value_of[methods[i]] = value
      else
        value_of[methods[i]] = stronger(old, value)
      end
    end
    given, matched = given + 1, matched + (methods[1] and 1 or 0)
  end
  return value_of, { given = given, matched = matched }
end

---@generic T
---@param owner_of ordo.Vector By unit, the number of its class or method.
---@param value_of table<integer, T> By that number.
---@param default? T
---@return T[]
local function values_by_unit(owner_of, value_of, default)
  local values = owner_of:tolist()
  for unit = 1, #values do
    local value = value_of[values[unit]]
    if value == nil then
      value = default
    end
    values[unit] = value
  end
  return values
end

---Gives each unit the value of its class. A nested class without a value takes its outer class's.
---@generic T
---@param matrix ordo.Matrix
---@param values table<string, T> By class or path.
---@param default? T For the units that get none.
---@return T[] values By unit, with holes if there is no default.
---@return ordo.JoinCount count
function join.class_values(matrix, values, default)
  local units = index.of(matrix)
  local value_of, count = join_classes(units.program, values)
  return values_by_unit(units.class_of, value_of, default), count
end

---Gives each unit the value of its method. A name without parameters means all overloads.
---@generic T
---@param matrix ordo.Matrix
---@param values table<string, T> By method.
---@param default? T For the units that get none.
---@return T[] values By unit, with holes if there is no default.
---@return ordo.JoinCount count
function join.method_values(matrix, values, default)
  local units = index.of(matrix)
  local value_of, count = join_methods(units.program, values)
  return values_by_unit(units.method_of, value_of, default), count
end

---The units on a place's lines, widened to whole methods where the units name theirs.
---@param matrix ordo.Matrix
---@param place ordo.Place
---@return integer[] units
function join.place_units(matrix, place)
  local units = index.of(matrix)
  local methods, others = units:code_at(place)
  return lists.joined(units:units_of_methods(methods), others)
end

---The methods that a place lies in.
---@param matrix ordo.Matrix
---@param place ordo.Place
---@return string[]
function join.place_methods(matrix, place)
  local units = index.of(matrix)
  return lists.sorted_keys(lists.set(lists.pick(units.program.methods, (units:code_at(place)))))
end

---The units of a method, or of all its overloads if the name has no parameters.
---@param matrix ordo.Matrix
---@param method string
---@return integer[] units
function join.method_units(matrix, method)
  local units = index.of(matrix)
  return units:units_of_methods(units.program:methods_named(method))
end

---The units of a class. A top-level class or a file has those of the classes inside it too.
---@param matrix ordo.Matrix
---@param class string
---@return integer[] units
function join.class_units(matrix, class)
  local units = index.of(matrix)
  local file = class == names.outer_class(class) and units.program:file(class)
  return units:units_of_classes(file or units.program:classes_named(class))
end

---The class meant by `p.Outer$Simple`, where only the file of `Simple` is known: it may lie deeper
---in `Outer`, or beside it.
---@param matrix ordo.Matrix
---@param class string
---@return string
function join.class_in_file(matrix, class)
  local program, outer, simple = index.of(matrix).program, class:match "^([^$]*)%$([^$]*)$"
  if not outer or program.classes[class_key(class)] then
    return class
  end
  for _, nested in ipairs(program.files[outer] or {}) do
    if nested.key:sub(-#simple - 1) == "." .. simple then
      return outer .. nested.key:sub(#outer + 1):gsub("%.", "$")
    end
  end
  local beside = outer:gsub("[^.]*$", "") .. simple
  return program.classes[beside] and beside or class
end

---@class ordo.NamedCode
---@field classes? table<string, boolean>
---@field methods? table<string, boolean>
---@field places? ordo.Place[]

---@class ordo.JoinedUnits
---@field class ordo.Vector A mask of the units whose class is named.
---@field method ordo.Vector A mask of the units whose method or place is named.
---@field classes ordo.JoinCount
---@field methods ordo.JoinCount
---@field places ordo.JoinCount
---@field given integer All three kinds together.
---@field matched integer

---@param owner_of ordo.Vector By unit, the number of its class or method.
---@param owners integer The largest such number.
---@param is_named table<integer, boolean> By that number.
---@return ordo.Vector mask
local function mask_by_unit(owner_of, owners, is_named)
  local flags = {}
  for number = 1, owners do
    flags[number] = is_named[number] and 1 or 0
  end
  return vector.new(flags):gt(0)[owner_of]
end

---Says of each unit whether its class, and whether its method or place, is named.
---In `classes`, a path names all classes of that file, and `false` keeps a nested class from
---following its outer class.
---@param matrix ordo.Matrix
---@param named ordo.NamedCode
---@return ordo.JoinedUnits
function join.units(matrix, named)
  local units = index.of(matrix)
  local is_named_class, classes = join_classes(units.program, named.classes or {})
  local is_named_method, methods = join_methods(units.program, named.methods or {})
  local places, outside_methods = { given = 0, matched = 0 }, {}
  for _, place in ipairs(named.places or {}) do
    local found, others = units:code_at(place)
    for _, method in ipairs(found) do
      is_named_method[method] = true
    end
    lists.extend(outside_methods, others)
    places.given, places.matched = places.given + 1, places.matched + math.min(#found + #others, 1)
  end
  local in_class = mask_by_unit(units.class_of, #units.program.class_list, is_named_class)
  local in_method = mask_by_unit(units.method_of, units.no_method, is_named_method)
  in_method[outside_methods] = true
  return {
    class = in_class, method = in_method, classes = classes, methods = methods, places = places,
    given = classes.given + methods.given + places.given,
    matched = classes.matched + methods.matched + places.matched,
  }
end

return join
