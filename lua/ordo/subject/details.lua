---What a subject knows about one test, method or class, gathered from all its kinds of data.
local fail = require "ordo.util".fail
local join = require "ordo.data".join
local lists = require "ordo.util".lists
local lookup = require "ordo.data".lookup
local matrix = require "ordo.data".matrix
local names = require "ordo.data".names
local options = require "ordo.util".options
local run = require "ordo.data".run
local subject = require "ordo.subject.subject"
local text = require "ordo.util".text

---@class ordo.Subject
local Subject = subject.methods

local MOST_SHOWN, MOST_FAULTS_SHOWN, WIDTH = 10, 3, 76

---One test, and what it reaches.
---@class ordo.TestDetails
---@field name string
---@field number integer Its row in the subject's matrices.
---@field units string[] Those that it covers.
---@field methods string[] The methods of those units, or their classes if they name none.
---@field faults table<string, string[]> By kind of fault, those that it detects.
---@field verdict? ordo.Verdict On the new release.
---@field seconds? number
---@field trace? string If it failed.

---One method or class, and what reaches it.
---@class ordo.CodeDetails
---@field name string
---@field units string[]
---@field tests string[] Those that cover any of its units.
---@field warnings ordo.Warning[]
---@field metrics table<string, any> Its row of the subject's metrics, by column.
---@field changed? boolean Absent if the subject has no change.

local test_metatable = { __name = "ordo.TestDetails", __summary = true }
local code_metatable = { __name = "ordo.CodeDetails", __summary = true }

---@param heading string
---@param full_names string[]
---@param most? integer
---@return string
local function section_of_names(heading, full_names, most)
  return text.section(heading, lists.map(full_names, names.short), most or MOST_SHOWN)
end

---@param self ordo.TestDetails
---@return string
function test_metatable.__tostring(self)
  local printed = ("test %s: %s"):format(names.as_line(self.name), text.count(#self.units, "unit"))
  if self.seconds then
    printed = ("%s, %.3f s"):format(printed, self.seconds)
  end
  if self.verdict then
    printed = ("%s\n  verdict: %s"):format(printed, self.verdict)
  end
  if run.message(self.trace) then
    printed = ("%s\n    %s"):format(printed, run.message(self.trace))
  end
  printed = printed .. section_of_names("covers", self.methods)
  for _, kind in ipairs(lists.sorted_keys(self.faults)) do
    local heading = ("detects (%s)"):format(kind)
    printed = printed .. section_of_names(heading, self.faults[kind], MOST_FAULTS_SHOWN)
  end
  return printed
end

---@param warning ordo.Warning
---@return string
local function warning_text(warning)
  return (warning.rule or "a warning") .. (warning.line and " at line " .. warning.line or "")
end

---@param self ordo.CodeDetails
---@return string
function code_metatable.__tostring(self)
  local figures = lists.map(lists.sorted_keys(self.metrics), function(column)
    local value = self.metrics[column]
    return (math.type(value) and "%s=%g" or "%s=%s"):format(column, value)
  end)
  return ("%s: %s, %s, %s%s"):format(names.short(self.name), text.count(#self.units, "unit"),
    text.count(#self.tests, "test"), text.count(#self.warnings, "warning"),
    self.changed and ", changed" or "")
    .. section_of_names("tests", self.tests)
    .. text.section("warnings", lists.map(self.warnings, warning_text), MOST_SHOWN)
    .. text.section("metrics", figures[1] and text.wrap(table.concat(figures, " "), WIDTH) or {},
      MOST_SHOWN)
end

---@param self ordo.Subject
---@param wanted? ordo.CoverageOptions
---@return ordo.Matrix coverage One that covers nothing, if the subject has none.
local function coverage_of(self, wanted)
  if wanted or self:has "coverage" then
    return self:coverage(wanted)
  end
  return matrix.new(lists.map(self:tests(), function() return {} end), { units = {} })
end

---@param unit string
---@return string
local function method_or_class(unit)
  local class, method = names.split_unit(unit)
  return method or class
end

---A test's units, faults, verdict and duration: `subject:test "CalcTest#add"`.
---@param test string|integer Its name, a part that no other name has, or its number.
---@param wanted? ordo.CoverageOptions Which coverage the units are of.
---@return ordo.TestDetails
function Subject:test(test, wanted)
  local tests = subject.needed(self, "tests", "tests")
  local coverage, number = coverage_of(self, wanted), lookup.position(tests, test, "test")
  local units = lists.pick(coverage:units(), coverage:row(number))
  local details = {
    name = tests[number], number = number, units = units, faults = {},
    methods = lists.distinct(lists.map(units, method_or_class)),
    seconds = self:known_durations()[number] or nil,
  }
  for _, kind in ipairs(self:fault_kinds()) do
    local faults = self:faults(kind)
    details.faults[kind] = lists.pick(faults:units(), faults:row(number))
  end
  if self:has("run", "new") then
    local results = self:run "new"
    details.verdict, details.trace = results.verdicts[number] or nil, results.traces[number]
    details.seconds = results.durations[number] or details.seconds
  end
  return setmetatable(details, test_metatable)
end

local UNITS_OF = { method = join.method_units, class = join.class_units }

---The names that the coverage gives to methods or classes, and those that only the metrics have.
---@param self ordo.Subject
---@param coverage ordo.Matrix
---@param level "method"|"class"
---@return string[]
local function names_at(self, coverage, level)
  local found = {}
  for _, unit in ipairs(coverage:units()) do
    local class, method = names.split_unit(unit)
    if level == "class" then
      found[#found + 1] = class
    elseif method then
      found[#found + 1] = method
    end
  end
  if self:has("metrics", level) then
    for _, name in ipairs(self:metrics(level).names or {}) do
      if not UNITS_OF[level](coverage, name)[1] then
        found[#found + 1] = name
      end
    end
  end
  return lists.distinct(found)
end

---The method or class that the user asked about. Other tools may spell the same code differently,
---so names are compared by the units they mean.
---@class ordo.CodeSought
---@field name string
---@field level "method"|"class"
---@field coverage ordo.Matrix
---@field units table<integer, true>

---Whether a warning, a changed place or a row of metrics is about the code.
---@param sought ordo.CodeSought
---@param where table With the fields of a warning or of a place.
---@return boolean
local function lies_in(sought, where)
  local units = {}
  if where[sought.level] == sought.name then
    return true
  elseif sought.level == "class" and (where.class or where.path or where.method) then
    local owner = where.class or where.path or names.split_unit(where.method --[[@as string]])
    -- An outer class has the units of the classes inside it, but is not one of them.
    units = { join.class_units(sought.coverage, owner)[1] }
  elseif where.method then
    units = join.method_units(sought.coverage, where.method)
  elseif where.line then
    units = join.place_units(sought.coverage,
      { path = where.path or where.class, line = where.line, last_line = where.last_line })
  end
  return lists.find(units, function(unit) return sought.units[unit] end) ~= nil
end

---@param self ordo.Subject
---@param sought ordo.CodeSought
---@return table<string, any>
local function metrics_row(self, sought)
  if not self:has("metrics", sought.level) then
    return {}
  end
  local metrics = self:metrics(sought.level)
  local row = lists.positions(metrics.names or {})[sought.name]
    or lists.find(lists.range(metrics.rows), function(candidate)
      local place = metrics.places and metrics.places[candidate]
      local name = metrics.names and metrics.names[candidate]
      return lies_in(sought, place or { [sought.level] = name })
    end)
  local values = {}
  for _, column in ipairs(metrics.columns) do
    local value = metrics.values[column][row]
    -- A missing value is false in a column of text, and NaN in one of numbers.
    if value and value == value then
      values[column] = value
    end
  end
  return values
end

---@param change ordo.SubjectChange
---@param sought ordo.CodeSought
---@return boolean
local function is_changed(change, sought)
  local changed = lists.copy(change.places or {}) ---@type table[]
  local changed_names = { class = change.classes, method = change.methods }
  for _, name in ipairs(changed_names[sought.level] or {}) do
    changed[#changed + 1] = { [sought.level] = name }
  end
  return lists.find(changed, function(where) return lies_in(sought, where) end) ~= nil
end

---@param self ordo.Subject
---@param level "method"|"class"
---@param part string
---@param wanted? ordo.CoverageOptions
---@return ordo.CodeDetails
local function code_details(self, level, part, wanted)
  options.expect(part, "string", ("the %s's name"):format(level))
  local coverage = coverage_of(self, wanted)
  local known = names_at(self, coverage, level)
  if #known == 0 then
    fail("neither the coverage nor the metrics of %s name any %s", self.name, level)
  end
  local name = known[lookup.position(known, part, level)]
  local units = UNITS_OF[level](coverage, name)
  local sought = { name = name, level = level, coverage = coverage, units = lists.set(units) }
  local details = {
    name = name, units = lists.pick(coverage:units(), units), warnings = {},
    tests = lists.pick(self:tests(), matrix.group_units(coverage, { units }):column(1)),
    metrics = metrics_row(self, sought),
  }
  if self:has "warnings" then
    details.warnings = lists.filter(self:warnings(), function(warning)
      return lies_in(sought, warning)
    end)
  end
  if self:has "change" then
    details.changed = is_changed(self:change(), sought)
  end
  return setmetatable(details, code_metatable)
end

---A method's tests, warnings and metrics: `subject:method "Calc#add"`.
---@param name string Its name, or a part that no other method's has.
---@param wanted? ordo.CoverageOptions Which coverage says what its tests are.
---@return ordo.CodeDetails
function Subject:method(name, wanted)
  return code_details(self, "method", name, wanted)
end

---The same for a class or a file, with the classes nested in it.
---@param name string Its name, or a part that no other class's has.
---@param wanted? ordo.CoverageOptions
---@return ordo.CodeDetails
function Subject:class(name, wanted)
  return code_details(self, "class", name, wanted)
end

return {
  ---The names that `subject:method` or `subject:class` knows.
  ---@param self ordo.Subject
  ---@param level "method"|"class"
  ---@return string[]
  names = function(self, level) return names_at(self, coverage_of(self), level) end,
}
