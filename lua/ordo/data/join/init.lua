---Joins what other reports say about classes, methods and lines to the units of a matrix.
local index = require "ordo.data.join.index"
local lists = require "ordo.util".lists
local names = require "ordo.data.names"
local tests = require "ordo.data.join.tests"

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

---Gives each unit the value of its class. A nested class without a value takes its outer class's.
---@generic T
---@param matrix ordo.Matrix
---@param values table<string, T> By class or path.
---@param default? T For the units that get none.
---@return T[] values By unit, with holes if there is no default.
---@return ordo.JoinCount count
function join.class_values(matrix, values, default)
  local units = index.of(matrix)
  local given = lists.sorted_keys(values)
  local name_by_key, value_of, used = {}, {}, {}
  for _, name in ipairs(given) do
    name_by_key[index.class_key(name)] = name
    for _, class in ipairs(units:classes_named(name)) do
      value_of[class], used[name] = stronger(value_of[class], values[name]), true
    end
  end

  local result = {}
  if default ~= nil then
    for unit = 1, units.count do
      result[unit] = default
    end
  end
  for _, class in ipairs(units.class_list) do
    local value = value_of[class]
    local outer = value == nil and nearest_given(class.key, name_by_key)
    if outer then
      value, used[outer] = values[outer], true
    end
    if value ~= nil then
      for _, unit in ipairs(class.units) do
        result[unit] = value
      end
    end
  end
  return result, { given = #given, matched = #lists.sorted_keys(used) }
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
  local method_of = next(values) and units:with_methods().method_of or {}
  local given, value_of, matched = lists.sorted_keys(values), {}, 0
  for _, name in ipairs(given) do
    local methods = units:methods_named(name)
    for _, method in ipairs(methods) do
      value_of[method] = stronger(value_of[method], values[name])
    end
    if #methods > 0 then
      matched = matched + 1
    end
  end

  local result = {}
  for unit = 1, units.count do
    local value = value_of[method_of[unit]]
    if value == nil then
      value = default
    end
    result[unit] = value
  end
  return result, { given = #given, matched = matched }
end

---The shortest method around a line, since a constructor spans the field initialisers too.
---@param file ordo.IndexedFile
---@param line integer
---@return ordo.IndexedMethod?
local function method_around(file, line)
  local best, best_length = nil, math.huge
  for _, method in ipairs(file.methods) do
    local first, last = method.first_line, method.last_line
    if first and first <= line and line <= last and last - first < best_length then
      best, best_length = method, last - first
    end
  end
  return best
end

---The units on a place's lines, widened to whole methods where the units name theirs.
---@param matrix ordo.Matrix
---@param place ordo.Place
---@return integer[] units
function join.place_units(matrix, place)
  local units = index.of(matrix):with_methods()
  local file = place.path and place.line and units:file(place.path)
  local found, taken = {}, {}
  if not file then
    return found
  end

  ---@param method? ordo.IndexedMethod
  local function take(method)
    if not method or taken[method] then
      return
    end
    taken[method] = true
    table.move(method.units, 1, #method.units, #found + 1, found)
  end
  local first, last = place.line, place.last_line or place.line
  for _, class in ipairs(file.classes) do
    for _, unit in ipairs(class.units) do
      local line = units.line_of[unit]
      if line and first <= line and line <= last then
        if units.method_of[unit] then
          take(units.method_of[unit])
        else
          found[#found + 1] = unit
        end
      end
    end
  end
  if #found == 0 then
    take(method_around(file, first --[[@as integer]]))
  end
  return found
end

---@param owners { units: integer[] }[] Classes or methods.
---@return integer[] units
local function units_of(owners)
  local all = {}
  for _, owner in ipairs(owners) do
    table.move(owner.units, 1, #owner.units, #all + 1, all)
  end
  return all
end

---The methods that a place lies in.
---@param matrix ordo.Matrix
---@param place ordo.Place
---@return string[]
function join.place_methods(matrix, place)
  local method_of, found = index.of(matrix):with_methods().method_of, {}
  for _, unit in ipairs(join.place_units(matrix, place)) do
    if method_of[unit] then
      found[method_of[unit].full_name] = true
    end
  end
  return lists.sorted_keys(found)
end

---The units of a method, or of all its overloads if the name has no parameters.
---@param matrix ordo.Matrix
---@param method string
---@return integer[] units
function join.method_units(matrix, method)
  return units_of(index.of(matrix):methods_named(method))
end

---The units of a class. A top-level class or a file has those of the classes inside it too.
---@param matrix ordo.Matrix
---@param class string
---@return integer[] units
function join.class_units(matrix, class)
  local units = index.of(matrix)
  local file = class == names.outer_class(class) and units:file(class)
  return units_of(file and file.classes or units:classes_named(class))
end

---The class meant by `p.Outer$Simple`, where only the file of `Simple` is known: it may lie deeper
---in `Outer`, or beside it.
---@param matrix ordo.Matrix
---@param class string
---@return string
function join.class_in_file(matrix, class)
  local units, outer, simple = index.of(matrix), class:match "^([^$]*)%$([^$]*)$"
  if not outer or units.classes[index.class_key(class)] then
    return class
  end
  for _, nested in ipairs((units.files[outer] or {}).classes or {}) do
    if nested.key:sub(-#simple - 1) == "." .. simple then
      return outer .. nested.key:sub(#outer + 1):gsub("%.", "$")
    end
  end
  local beside = outer:gsub("[^.]*$", "") .. simple
  return units.classes[beside] and beside or class
end

---@class ordo.NamedCode
---@field classes? table<string, boolean>
---@field methods? table<string, boolean>
---@field places? ordo.Place[]

---@class ordo.JoinedUnits
---@field class boolean[] By unit: its class is named.
---@field method boolean[] By unit: its method or place is named.
---@field classes ordo.JoinCount
---@field methods ordo.JoinCount
---@field places ordo.JoinCount
---@field given integer All three kinds together.
---@field matched integer

---Says of each unit whether its class, and whether its method or place, is named.
---In `classes`, a path names all classes of that file, and `false` keeps a nested class from
---following its outer class.
---@param matrix ordo.Matrix
---@param named ordo.NamedCode
---@return ordo.JoinedUnits
function join.units(matrix, named)
  local in_class, classes = join.class_values(matrix, named.classes or {}, false)
  local in_method, methods = join.method_values(matrix, named.methods or {}, false)
  local places = { given = 0, matched = 0 }
  for _, place in ipairs(named.places or {}) do
    local found = join.place_units(matrix, place)
    for _, unit in ipairs(found) do
      in_method[unit] = true
    end
    places.given, places.matched = places.given + 1, places.matched + math.min(#found, 1)
  end
  return {
    class = in_class, method = in_method, classes = classes, methods = methods, places = places,
    given = classes.given + methods.given + places.given,
    matched = classes.matched + methods.matched + places.matched,
  }
end

return join
