local clami = require "ordo.suspects.clami"
local fail = require "ordo.util".fail
local findbugs_warnings = require "ordo.suspects.qtep.findbugs"
local kind = require "ordo.subject".kind
local labels = require "ordo.data".labels
local lists = require "ordo.util".lists
local matrix = require "ordo.data".matrix
local names = require "ordo.data".names
local options = require "ordo.util".options
local owners_of = require "ordo.data".owners_of
local subjects = require "ordo.subject".subject
local text = require "ordo.util".text
local vector = require "ordo.data".vector
local warnings = require "ordo.data".warnings

---QTEP's code inspections: which production classes and methods look fault-prone.
local inspections = {}

---"BF" is the bug finder's warnings and "DP" defect prediction by CLAMI; the next two combine them.
---"BF2017" is SpotBugs' warnings from only the rules of FindBugs 3.0.1, the last release by then.
---@alias ordo.Inspection "none"|"BF"|"DP"|"union"|"intersection"|"BF2017"
local NAMES = { "none", "BF", "DP", "union", "intersection", "BF2017" }

---@class ordo.Suspects
---@field classes? table<string, boolean> A nested class follows its outer one unless it is listed.
---@field methods? table<string, boolean>
---@field places? ordo.Place[] Each flags the method around it.
---@field sources? ordo.Suspects[] What was combined, since their names may be spelt differently.
---@field needs_both? boolean
local Suspects = { __name = "ordo.Suspects", __summary = true }
inspections.metatable = Suspects

---@param flags table<string, boolean>
---@return string[]
local function flagged(flags)
  return lists.filter(lists.sorted_keys(flags), function(name) return flags[name] end)
end

---@param self ordo.Suspects
---@return string
function Suspects.__tostring(self)
  return ("suspects: %s and %s"):format(text.count(#flagged(self.classes), "class"),
    text.count(#flagged(self.methods), "method"))
end

---Tells production classes from test code. A class is test code if it holds tests of the suite, or
---if it is named like a test and has no unit of coverage.
---@param subject ordo.Subject
---@return fun(class: string): boolean
local function production_filter(subject)
  local of_suite = {}
  for class in pairs(lists.set(lists.map(subject:tests(), names.test_class))) do
    of_suite[names.outer_class(class)] = true
  end
  local function has_units(class)
    local units = subject:has "coverage" and matrix.unit_names(subject:coverage())
    return units and owners_of(units).class_numbers[class] ~= nil or false
  end
  local verdicts = {}
  return function(class)
    if verdicts[class] == nil then
      local outer = names.outer_class(class)
      verdicts[class] = not of_suite[outer] and (not names.is_test_class(class) or has_units(outer))
    end
    return verdicts[class]
  end
end

---The rows of a table of metrics that describe production code.
---@param metrics ordo.Metrics
---@param is_production fun(class: string): boolean
---@return integer[]
local function production_rows(metrics, is_production)
  local row_names = lists.map(lists.range(metrics.rows), function(row)
    return metrics.names and metrics.names[row] or (metrics.places[row] or {}).path or ""
  end)
  local owners = owners_of(row_names)
  return vector.new(lists.map(owners.classes, is_production))[owners.class_of]:nonzero():tolist()
end

---A subject's metrics of production code, without label columns.
---@param subject ordo.Subject
---@param level "class"|"method"
---@param is_production fun(class: string): boolean
---@return ordo.Metrics?
local function production_metrics(subject, level, is_production)
  if not subject:has("metrics", level) then
    return nil
  end
  local metrics = labels.hidden(subject:metrics(level))
  local rows = production_rows(metrics, is_production)
  return #rows > 0 and metrics:select { rows = rows } or nil
end

---@param metrics ordo.Metrics
---@param cutoff? number
---@return boolean[] buggy CLAMI's label for each row, or CLA's where CLAMI has no model.
local function predicted_labels(metrics, cutoff)
  local prediction = clami(metrics, { cutoff = cutoff })
  return prediction.buggy or prediction.cla
end

---@param subject ordo.Subject
---@param is_production fun(class: string): boolean
---@param cutoff? number
---@return ordo.Suspects
local function predict_defects(subject, is_production, cutoff)
  local suspects = { classes = {}, methods = {}, places = {} }
  for level, flags in pairs { class = suspects.classes, method = suspects.methods } do
    local metrics = production_metrics(subject, level, is_production)
    if metrics then
      for row, is_buggy in ipairs(predicted_labels(metrics, cutoff)) do
        local place = level == "method" and metrics.places and metrics.places[row]
        if place and is_buggy then
          table.insert(suspects.places, place)
        elseif not place and metrics.names then
          flags[metrics.names[row]] = flags[metrics.names[row]] or is_buggy
        end
      end
    end
  end
  return suspects
end

---@param subject ordo.Subject
---@param is_production fun(class: string): boolean
---@param found ordo.Warning[]
---@return ordo.Suspects
local function find_bugs(subject, is_production, found)
  local suspects = warnings.new(lists.filter(found, function(warning)
    return is_production(warning.class or warning.path or names.split_unit(warning.method or ""))
  end)):suspects()
  -- Listing a nested class keeps it from following its outer class, as under defect prediction.
  local metrics = subject:has("metrics", "class") and subject:metrics "class" or {}
  local rows = metrics.names and production_rows(metrics, is_production) or {}
  for _, class in ipairs(lists.pick(metrics.names, rows)) do
    suspects.classes[class] = suspects.classes[class] or false
  end
  return suspects --[[@as ordo.Suspects]]
end

---@param subject ordo.Subject
---@param needs_both boolean
---@param cutoff? number
---@return ordo.Suspects
local function combine(subject, needs_both, cutoff)
  local found, predicted = subject:suspects "BF", subject:suspects("DP", { cutoff = cutoff })
  local combined = {
    classes = {}, methods = {}, places = {},
    sources = { found, predicted }, needs_both = needs_both,
  }
  for _, level in ipairs { "classes", "methods" } do
    for _, source in ipairs(combined.sources) do
      for name in pairs(source[level]) do
        local first, second = found[level][name] == true, predicted[level][name] == true
        combined[level][name] = first and second or not needs_both and (first or second)
      end
    end
  end
  return combined
end

---@param subject ordo.Subject
---@param inspection ordo.Inspection
---@return string? input What the inspection needs and the subject lacks.
local function lacking(subject, inspection)
  if options.expect(inspection, NAMES, "inspection") == "none" then
    return nil
  elseif inspection ~= "DP" and not subject:has "warnings" then
    return "warnings"
  elseif inspection == "BF2017" then
    return subject:warnings().tool ~= "SpotBugs" and "SpotBugs warnings" or nil
  elseif inspection ~= "BF" and not subject:has "metrics" then
    return "metrics"
  end
end

---@param subject ordo.Subject
---@param inspection ordo.Inspection
---@param cutoff? number
---@return ordo.Suspects
local function inspect(subject, inspection, cutoff)
  if inspection == "none" then
    return { classes = {}, methods = {}, places = {} }
  elseif inspection == "BF" then
    return find_bugs(subject, subject:remember(production_filter), subject:warnings())
  elseif inspection == "BF2017" then
    local old = findbugs_warnings(subject:warnings())
    return find_bugs(subject, subject:remember(production_filter), old)
  elseif inspection == "DP" then
    return predict_defects(subject, subject:remember(production_filter), cutoff)
  end
  return combine(subject, inspection == "intersection", cutoff)
end

---@class ordo.Subject
local Subject = subjects.methods

---The production classes and methods that an inspection flags.
---@param inspection ordo.Inspection
---@param given? { cutoff: number? } The percentile above which CLAMI calls a metric high, 50 by
---default.
---@return ordo.Suspects
function Subject:suspects(inspection, given)
  -- The code is the same in every view, so the whole subject is inspected once.
  local whole, cutoff = subjects.whole(self), options.check(given, { cutoff = "number" }).cutoff
  local input = lacking(whole, inspection)
  if input then
    fail("%s lacks the %s that the inspection %s needs", whole.name, input, inspection)
  end
  return subjects.parts(whole):remember(("suspects/%s/%s"):format(inspection, cutoff), function()
    return setmetatable(inspect(whole, inspection, cutoff), Suspects)
  end)
end

kind.register {
  name = "suspects",
  add = function() fail "a subject works out its own suspects (give it warnings or metrics)" end,
  has = function(subject, inspection) return not lacking(subject, inspection) end,
}

return inspections
