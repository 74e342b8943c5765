---Which code holds a fault, as far as the subject knows, and whether the inspections flag it.
local join = require "ordo.data".join
local lists = require "ordo.util".lists
local marks = require "ordo.suspects".marks
local matrix = require "ordo.data".matrix
local names = require "ordo.data".names

local faulty_code = {}

---@class ordo.FaultyCode
---@field classes string[]
---@field methods string[] Empty if only the classes are known.

-- The bits of a unit's mark.
local IN_FLAGGED_CLASS, IN_FLAGGED_METHOD = 1, 2

---The methods that changed in the faulty classes. If the triggers run some of them, only those.
---@param subject ordo.Subject
---@param classes string[]
---@param triggers integer[]
---@return string[] methods
local function changed_methods_in(subject, classes, triggers)
  if not subject:has "change" then
    return {}
  end
  local is_faulty = lists.set(classes)
  local changed = lists.filter(subject:change().methods or {}, function(method)
    local class = names.split_unit(method)
    return is_faulty[class] or is_faulty[names.outer_class(class)]
  end)
  if not subject:has "coverage" then
    return changed
  end
  local coverage = subject:coverage()
  local is_reached = lists.set(matrix.group_tests(coverage, { triggers }):row(1))
  local reached = lists.filter(changed, function(method)
    return lists.find(join.method_units(coverage, method), function(unit)
      return is_reached[unit]
    end)
  end)
  return reached[1] and reached or changed
end

---@param subject ordo.Subject
---@param kind string
---@param fault string
---@return boolean
local function is_only_fault(subject, kind, fault)
  return subject:has("faults", kind) and lists.equal(subject:faults(kind):units(), { fault })
end

---The classes that a fault's name lists, as that of a regression between two releases does.
---@param fault string
---@param is_known fun(class: string): any
---@return string[]? classes Nil unless every word of the name is a known class.
local function classes_named_by(fault, is_known)
  local classes = {}
  for word in fault:gmatch "%S+" do
    -- An unnamed fault is called by its number, and so is an unnamed unit.
    if tonumber(word) or not is_known(word) then
      return nil
    end
    classes[#classes + 1] = word
  end
  return classes[1] and classes
end

---Works out where a fault is, in one of four ways:
---
---- A mutant's name gives its place.
---- A subject's only real bug lies in what its fix changed.
---- The regression that a subject is named after lies in what its commit changed.
---- A regression between releases is named after the classes that cause it.
---@param subject ordo.Subject
---@param fault string Its name.
---@param triggers integer[]
---@return ordo.FaultyCode? code Nil if it is not known.
function faulty_code.of(subject, fault, triggers)
  local change = subject:has "change" and subject:change() or {}
  local coverage = subject:has "coverage" and subject:coverage()
  local function is_known(class)
    return lists.positions(change.classes or {})[class]
      or coverage and join.class_units(coverage, class)[1]
  end

  local class, method, line = names.split_unit(fault)
  if (method or line) and is_known(class) then
    local around = coverage and join.place_methods(coverage, { path = class, line = line }) or {}
    return { classes = { class }, methods = method and { method } or around }
  end
  if change.classes and change.classes[1] then
    if change.bound and is_only_fault(subject, "real", fault) then
      return { classes = change.classes, methods = change.methods or {} }
    elseif fault == subject.name and is_only_fault(subject, "regression", fault) then
      local methods = changed_methods_in(subject, change.classes, triggers)
      local owners = lists.distinct(lists.map(methods, names.split_unit))
      return { classes = owners[1] and owners or change.classes, methods = methods }
    end
  end
  local classes = classes_named_by(fault, is_known)
  if not classes then
    return nil
  end
  return { classes = classes, methods = changed_methods_in(subject, classes, triggers) }
end

---@param coverage ordo.Matrix
---@param code ordo.FaultyCode
---@return integer[] units
---@return boolean of_methods False if they are all the units of the faulty classes.
local function units_of(coverage, code)
  local units = {}
  for _, method in ipairs(code.methods) do
    lists.extend(units, join.method_units(coverage, method))
  end
  if units[1] then
    return units, true
  end
  for _, class in ipairs(code.classes) do
    lists.extend(units, join.class_units(coverage, class))
  end
  return units, false
end

---A function that says how closely an inspection flags some faulty code.
---@param subject ordo.Subject
---@param inspection ordo.Inspection
---@return (fun(code: ordo.FaultyCode): "method"|"class"|"no")? verdict Nil if the subject lacks
---what the inspection needs.
function faulty_code.judge(subject, inspection)
  if not (subject:has "coverage" and subject:has("suspects", inspection)) then
    return nil
  end
  local coverage, suspects = subject:coverage(), subject:suspects(inspection)
  -- Suspects that lie wholly in test code match no unit, which `marks` takes for an error.
  local any_matched, flags = pcall(marks, coverage, suspects)
  return function(code)
    local units, of_methods = units_of(coverage, code)
    local flagged = 0
    if any_matched then
      for _, unit in ipairs(units) do
        flagged = flagged | flags:byte(unit)
      end
    end
    for _, class in ipairs(code.classes) do
      flagged = flagged | (suspects.classes[class] and IN_FLAGGED_CLASS or 0)
    end
    if of_methods and flagged & IN_FLAGGED_METHOD ~= 0 then
      return "method"
    end
    return flagged & IN_FLAGGED_CLASS ~= 0 and "class" or "no"
  end
end

return faulty_code
