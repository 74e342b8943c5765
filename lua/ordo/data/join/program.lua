---The files, classes and methods of a program, to be found under the names that other tools use.
local files = require "ordo.data.join.files"
local lists = require "ordo.util".lists
local memoized = require "ordo.util".memoized
local names = require "ordo.data.names"

---@class ordo.IndexedClass
---@field key string
---@field number integer Its place in `class_list`.

---@alias ordo.IndexedFile ordo.IndexedClass[]

---A method is known by its number, which is its place in `methods`.
---@class ordo.IndexedProgram
---@field classes table<string, ordo.IndexedClass> By key.
---@field class_list ordo.IndexedClass[]
---@field class_numbers integer[] For each spelling that the units have, the number of its class.
---@field files table<string, ordo.IndexedFile> By path or top-level class.
---@field find_file fun(name: string): string|false
---@field methods string[]
---@field method_numbers table<string, integer>
---@field owners ordo.Owners
---@field overloads? table<ordo.IndexedClass, table<string, integer[]>> Methods by their bare name.
---@field parameters table<integer, string[]> By method, once they have been needed.
---@field overloads_of? integer[][] For each method, its list in `overloads`.
local Program = {}
Program.__index = Program

local program = {}

---What a class is looked up by: tools write both `Outer$Inner` and `Outer.Inner`.
---@type fun(class: string): string
program.class_key = memoized(function(class)
  return names.is_path(class) and class or (class:gsub("%$", "."))
end)

---@type fun(class: string): string|false
local constructor_of = memoized(function(class)
  return not names.is_path(class) and names.simple_class(class)
end)

---A method's name without its class and parameters. Tools name a constructor in two ways.
---@param method string
---@param owner string The class that `method` starts with.
---@return string
local function bare_name(method, owner)
  local name = method:match("^[^(]*", #owner + 2)
  return name == constructor_of(owner) and "<init>" or name
end

---Parameter types are reduced to what source code and bytecode agree on: simple, erased names.
---@type fun(list: string): string[]
local parameter_types = memoized(function(list)
  local types = {}
  for parameter in list:gsub("%b<>", ""):gsub("%.%.%.", "[]"):gmatch "[^(),%s]+" do
    types[#types + 1] = names.simple_class(parameter)
  end
  return types
end)

---@param method string
---@return string[]? types Nil if the name has no list of parameters.
local function parameters_of(method)
  local open = method:find("(", (method:find("#", 1, true)), true)
  return open and parameter_types(method:sub(open))
end

---@type fun(type: string): boolean
local is_type_variable = memoized(function(name) return name:find "^%u%d?[][]*$" ~= nil end)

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
    if a[i] ~= b[i] and not is_type_variable(a[i]) and not is_type_variable(b[i]) then
      return false
    end
  end
  return true
end

---The file that a path or class means.
---@param name string
---@return ordo.IndexedFile?
function Program:file(name)
  return self.files[names.outer_class(name)] or self.files[self.find_file(name)]
end

---The classes that a name means: one class, or all those of a file.
---@param name string
---@return ordo.IndexedClass[]
function Program:classes_named(name)
  local class = self.classes[program.class_key(name)]
  if class then
    return { class }
  end
  return self.files[self.find_file(name)] or {}
end

---Groups the methods by class and bare name, which a join by class alone never needs.
---@param self ordo.IndexedProgram
local function find_overloads(self)
  local owners, overloads, overloads_of = self.owners, {}, {}
  for _, class in ipairs(self.class_list) do
    overloads[class] = {}
  end
  local owner, prefix, by_name
  for number, method in ipairs(self.methods) do
    if not prefix or method:find(prefix, 1, true) ~= 1 then
      owner = method:match "^[^#]*"
      prefix = owner .. "#"
      by_name = overloads[self.class_list[self.class_numbers[owners.class_numbers[owner]]]]
    end
    local name = bare_name(method, owner)
    if by_name[name] then
      table.insert(by_name[name], number)
    else
      by_name[name] = { number }
    end
    overloads_of[number] = by_name[name]
  end
  self.overloads, self.overloads_of = overloads, overloads_of
end

---@param self ordo.IndexedProgram
---@param method string
---@return integer[] overloads The methods that have its class and its bare name.
local function overloads_named(self, method)
  local own = self.overloads_of[self.method_numbers[method]]
  if own then
    return own
  end
  local owner, found = method:match "^([^#]*)#", {}
  if owner then
    for _, class in ipairs(self:classes_named(owner)) do
      found[#found + 1] = self.overloads[class][bare_name(method, owner)]
    end
  end
  return lists.joined(table.unpack(found))
end

---The methods that a name means: all overloads, if either side lacks parameters.
---@param method string
---@return integer[] numbers Not to be changed.
function Program:methods_named(method)
  if not self.overloads then
    find_overloads(self)
  end
  local overloads = overloads_named(self, method)
  if #overloads == 0 or #overloads == 1 and self.methods[overloads[1]] == method then
    return overloads
  end
  local wanted, parameters, found = parameters_of(method), self.parameters, {}
  for _, number in ipairs(overloads) do
    parameters[number] = parameters[number] or parameters_of(self.methods[number])
    if same_parameters(wanted, parameters[number]) then
      found[#found + 1] = number
    end
  end
  return found
end

---@param self ordo.IndexedProgram
---@param name string
---@return ordo.IndexedClass
local function add_class(self, name)
  local key = program.class_key(name)
  if not self.classes[key] then
    local class, outer = { key = key, number = #self.class_list + 1 }, names.outer_class(name)
    self.classes[key], self.class_list[class.number] = class, class
    self.files[outer] = self.files[outer] or {}
    table.insert(self.files[outer], class)
  end
  return self.classes[key]
end

---@param owners ordo.Owners
---@return ordo.IndexedProgram
local function build(owners)
  local self = setmetatable({
    owners = owners, methods = owners.methods, method_numbers = owners.method_numbers,
    classes = {}, class_list = {}, files = {}, parameters = {},
  }, Program)
  self.class_numbers =
    lists.map(owners.classes, function(name) return add_class(self, name).number end)
  local find
  self.find_file = memoized(function(name)
    find = find or files.finder(lists.sorted_keys(self.files))
    return find(name) or false
  end)
  return self
end

---By list of methods, so that statement coverage shares one with the method coverage made from it.
---@type table<string[], ordo.IndexedProgram>
local known = setmetatable({}, { __mode = "k" })

---@param owners ordo.Owners
---@return ordo.IndexedProgram
function program.of(owners)
  known[owners.methods] = known[owners.methods] or build(owners)
  return known[owners.methods]
end

return program
