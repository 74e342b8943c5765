---Which of a matrix's units each class, method and file has. A matrix shares it with its views.
local core = require "ordo.core.matrix"
local lists = require "ordo.util".lists
local owners_of = require "ordo.data.owners"
local programs = require "ordo.data.join.program"
local vector = require "ordo.data.vector"

---@class ordo.UnitIndex
---@field program ordo.IndexedProgram
---@field class_of ordo.Vector By unit, the number of its class in the program.
---@field method_of ordo.Vector By unit, the number of its method, or `no_method`.
---@field no_method integer The number after the last method's.
---@field lines ordo.Vector By unit, or NaN.
---@field has_lines boolean
---@field by_class? ordo.Matrix A row for each class, with its units.
---@field by_method? ordo.Matrix
---@field by_file table<ordo.IndexedFile, ordo.FileUnits>
local Index = {}
Index.__index = Index

---@class ordo.FileUnits
---@field units ordo.Vector Class by class.
---@field lines ordo.Vector Of those units.
---@field spans? table<integer, { first: number, last: number }> The lines of each method.

local index = {}

---@param classes ordo.IndexedClass[]
---@return integer[] units Class by class.
function Index:units_of_classes(classes)
  self.by_class = self.by_class or core.from_groups(self.class_of, #self.program.class_list)
  local units = {}
  for _, class in ipairs(classes) do
    lists.extend(units, core.row(self.by_class, class.number))
  end
  return units
end

---@param methods integer[]
---@return integer[] units Method by method.
function Index:units_of_methods(methods)
  self.by_method = self.by_method or core.from_groups(self.method_of, self.no_method)
  local units = {}
  for _, method in ipairs(methods) do
    lists.extend(units, core.row(self.by_method, method))
  end
  return units
end

---@param self ordo.UnitIndex
---@param file ordo.IndexedFile
---@return ordo.FileUnits
local function units_of_file(self, file)
  if not self.by_file[file] then
    local units = vector.new(self:units_of_classes(file))
    self.by_file[file] = { units = units, lines = self.lines[units] }
  end
  return self.by_file[file]
end

---@param self ordo.UnitIndex
---@param file ordo.FileUnits
---@return table<integer, { first: number, last: number }>
local function method_spans(self, file)
  local spans, lines = {}, file.lines:tolist()
  for i, method in ipairs(self.method_of[file.units]:tolist()) do
    local line, span = lines[i], spans[method]
    local has_line = line == line
    if has_line and span then
      span.first, span.last = math.min(span.first, line), math.max(span.last, line)
    elseif has_line and method ~= self.no_method then
      spans[method] = { first = line, last = line }
    end
  end
  return spans
end

---The shortest method around a line, since a constructor spans the field initialisers too. Of
---equally short ones it is the first.
---@param self ordo.UnitIndex
---@param file ordo.FileUnits
---@param line integer
---@return integer? method
local function method_around(self, file, line)
  file.spans = file.spans or method_spans(self, file)
  local best, best_length = nil, math.huge
  for method, span in pairs(file.spans) do
    local length = span.last - span.first
    if span.first <= line and line <= span.last
      and (length < best_length or length == best_length and method < best) then
      best, best_length = method, length
    end
  end
  return best
end

---What lies on a place's lines or, if no unit does, the method around its first line.
---@param place ordo.Place
---@return integer[] methods
---@return integer[] units Those that belong to no method.
function Index:code_at(place)
  local named = self.has_lines and place.path and place.line and self.program:file(place.path)
  local methods, units, is_listed = {}, {}, {}
  if not named then
    return methods, units
  end
  local file = units_of_file(self, named)
  local first = place.line --[[@as integer]]
  local is_within = file.lines:ge(first) & file.lines:le(place.last_line or first)
  for _, unit in ipairs(file.units[is_within]:tolist()) do
    local method = self.method_of[unit]
    if method == self.no_method then
      units[#units + 1] = unit
    elseif not is_listed[method] then
      methods[#methods + 1], is_listed[method] = method, true
    end
  end
  if #methods + #units == 0 then
    methods[1] = method_around(self, file, first)
  end
  return methods, units
end

---@param units string[]
---@return ordo.UnitIndex
local function build(units)
  local owners = owners_of(units)
  local program, no_method = programs.of(owners), #owners.methods + 1
  return setmetatable({
    program = program, class_of = vector.new(program.class_numbers)[owners.class_of],
    method_of = owners.method_of:nan_to_num(no_method), no_method = no_method,
    lines = owners.lines, has_lines = owners.lines:max() ~= nil, by_file = {},
  }, Index)
end

local cache = setmetatable({}, { __mode = "k" })

---@param matrix ordo.Matrix
---@return ordo.UnitIndex
function index.of(matrix)
  local _, units = core.labels(matrix)
  local key = units or matrix
  cache[key] = cache[key] or build(units or matrix:units())
  return cache[key]
end

return index
