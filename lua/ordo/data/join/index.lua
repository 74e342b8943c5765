---A matrix's units, grouped by file, class and method. Built once for a matrix and its views.
local core = require "ordo.core.matrix"
local files = require "ordo.data.join.files"
local lists = require "ordo.util".lists
local memoized = require "ordo.util".memoized
local names = require "ordo.data.names"

---@class ordo.IndexedMethod
---@field full_name string
---@field parameters? string[]
---@field units integer[]
---@field first_line? integer
---@field last_line? integer

---@class ordo.IndexedClass
---@field key string
---@field file ordo.IndexedFile
---@field units integer[]
---@field methods table<string, ordo.IndexedMethod[]> Overloads by name.

---@class ordo.IndexedFile
---@field classes ordo.IndexedClass[]
---@field methods ordo.IndexedMethod[]

---@class ordo.UnitIndex
---@field count integer
---@field names string[]
---@field class_of ordo.IndexedClass[] By unit.
---@field classes table<string, ordo.IndexedClass> By key.
---@field class_list ordo.IndexedClass[]
---@field files table<string, ordo.IndexedFile> By path or top-level class.
---@field line_of table<integer, integer> This and the methods are there after `with_methods`.
---@field method_of table<integer, ordo.IndexedMethod>
---@field find_file fun(name: string): string|false
local Index = {}
Index.__index = Index

local index = {}

---What a class is looked up by: tools write both `Outer$Inner` and `Outer.Inner`.
---@type fun(class: string): string
index.class_key = memoized(function(class)
  return names.is_path(class) and class or (class:gsub("%$", "."))
end)

---@type fun(class: string): string|false
local constructor_of = memoized(function(class)
  return not names.is_path(class) and names.simple_class(class)
end)

---Parameter types are reduced to what source code and bytecode agree on: simple, erased names.
---@type fun(list: string): string[]
local parameters_of = memoized(function(list)
  local parameters = {}
  for parameter in list:gsub("%b<>", ""):gsub("%.%.%.", "[]"):gmatch "[^(),%s]+" do
    parameters[#parameters + 1] = names.simple_class(parameter)
  end
  return parameters
end)

---@alias ordo.Signature { owner: string, name: string, parameters: string[]? }

---A subject's matrices and reports all name the same methods, so each is taken apart once.
---@type fun(method: string): ordo.Signature|false
local signature_of = memoized(function(method)
  local hash = method:find("#", 1, true)
  if not hash then
    return false
  end
  local open = method:find("(", hash, true)
  local owner, name = method:sub(1, hash - 1), method:sub(hash + 1, (open or 0) - 1)
  return {
    owner = owner,
    name = name == constructor_of(owner) and "<init>" or name,
    parameters = open and parameters_of(method:sub(open)),
  }
end)

---@param a? string[]
---@param b? string[]
---@return boolean
local function same_parameters(a, b)
  if a == b or not a or not b then
    return true
  end
  if #a ~= #b then
    return false
  end
  for i = 1, #a do
    local type_variable = a[i]:find "^%u%d?[][]*$" or b[i]:find "^%u%d?[][]*$"
    if a[i] ~= b[i] and not type_variable then
      return false
    end
  end
  return true
end

---The file of the matrix that a path or class means.
---@param name string
---@return ordo.IndexedFile?
function Index:file(name)
  return self.files[names.outer_class(name)] or self.files[self.find_file(name)]
end

---The classes that a name means: one class, or all those of a file.
---@param name string
---@return ordo.IndexedClass[]
function Index:classes_named(name)
  local class = self.classes[index.class_key(name)]
  if class then
    return { class }
  end
  local file = self.files[self.find_file(name)]
  return file and file.classes or {}
end

---The methods that a name means: all overloads, if either side lacks parameters.
---@param method string
---@return ordo.IndexedMethod[]
function Index:methods_named(method)
  local found, wanted = {}, signature_of(method)
  if not wanted then
    return found
  end
  for _, class in ipairs(self:with_methods():classes_named(wanted.owner)) do
    local overloads = class.methods[wanted.name]
    if overloads then
      for _, overload in ipairs(overloads) do
        if same_parameters(wanted.parameters, overload.parameters) then
          found[#found + 1] = overload
        end
      end
    end
  end
  return found
end

---@param self ordo.UnitIndex
---@param name string
---@return ordo.IndexedClass
local function add_class(self, name)
  local key = index.class_key(name)
  if not self.classes[key] then
    local outer = names.outer_class(name)
    local file = self.files[outer] or { classes = {}, methods = {} }
    self.files[outer] = file
    self.classes[key] = { key = key, file = file, units = {}, methods = {} }
    table.insert(self.class_list, self.classes[key])
    table.insert(file.classes, self.classes[key])
  end
  return self.classes[key]
end

---@param class ordo.IndexedClass
---@param full_name string
---@return ordo.IndexedMethod
local function add_method(class, full_name)
  local signature = signature_of(full_name) --[[@as ordo.Signature]]
  local name = signature.name
  local method = { full_name = full_name, parameters = signature.parameters, units = {} }
  class.methods[name] = class.methods[name] or {}
  table.insert(class.methods[name], method)
  table.insert(class.file.methods, method)
  return method
end

---Adds the methods and lines, which a join by class alone never needs.
---@return ordo.UnitIndex self
function Index:with_methods()
  if self.method_of then
    return self
  end
  local line_of, method_of, methods = {}, {}, {}
  local unit_names, split_unit = self.names, names.split_unit
  for unit = 1, self.count do
    local _, method_name, line = split_unit(unit_names[unit])
    line_of[unit] = line
    if method_name then
      local method = methods[method_name]
      if not method then
        method = add_method(self.class_of[unit], method_name)
        methods[method_name] = method
      end
      method_of[unit], method.units[#method.units + 1] = method, unit
      if line and line < (method.first_line or math.huge) then
        method.first_line = line
      end
      if line and line > (method.last_line or -1) then
        method.last_line = line
      end
    end
  end
  self.line_of, self.method_of = line_of, method_of
  return self
end

---@param units string[]
---@return ordo.UnitIndex
local function build(units)
  local self = setmetatable({
    count = #units, names = units, classes = {}, class_list = {}, class_of = {}, files = {},
  }, Index)
  local by_prefix = {}
  for unit, name in ipairs(units) do
    -- A unit's class is settled before its method starts, so most need no parsing.
    local prefix = name:sub(1, name:find("#", 1, true) or -1)
    local class = by_prefix[prefix] or add_class(self, (names.split_unit(name)))
    by_prefix[prefix], self.class_of[unit] = class, class
    class.units[#class.units + 1] = unit
  end
  local find
  self.find_file = memoized(function(name)
    find = find or files.finder(lists.sorted_keys(self.files))
    return find(name) or false
  end)
  return self
end

local cache = setmetatable({}, { __mode = "k" })

---@param matrix ordo.Matrix
---@return ordo.UnitIndex
function index.of(matrix)
  local units = select(2, core.labels(matrix)) or matrix
  cache[units] = cache[units] or build(matrix:units())
  return cache[units]
end

return index
