local fail = require "ordo.util".fail
local lists = require "ordo.util".lists
local matrix = require "ordo.data".matrix
local metrics = require "ordo.data".metrics
local names = require "ordo.data".names
local options = require "ordo.util".options
local parts = require "ordo.subject.parts"
local runs = require "ordo.subject.runs"
local suite = require "ordo.data".suite
local text = require "ordo.util".text
local warnings = require "ordo.data".warnings

---@class ordo.CoverageField
---@field matrix ordo.Matrix
---@field source? "dynamic"|"static" Dynamic by default.
---@field unit? string The matrix's own, or else "statement".
---@field release? "old"|"new" The subject's by default.

---@class ordo.SubjectFields
---@field project? string
---@field version? string
---@field tests? string[] The suite; by default the tests of the first coverage matrix.
---@field new_tests? string[] Those of them that the old release lacks.
---@field release? "old"|"new" Whose dynamic coverage orders the tests; "new" by default.
---@field coverage? ordo.Matrix|(ordo.Matrix|ordo.CoverageField)[]
---@field faults? ordo.Matrix|table<string, ordo.Matrix> By kind; a lone matrix is "real".
---@field metrics? ordo.Metrics|table<"class"|"method", ordo.Metrics>
---@field warnings? ordo.Warnings|ordo.Warning[]
---@field change? ordo.SubjectChange
---@field runs? table<"old"|"new", table> Verdicts, durations and traces on each release.
---@field history? table[] Earlier runs, oldest first.
---@field earlier_faults? table<string, integer> By class.
---@field shares? ordo.Shares
---@field facts? table Any other plain data.

local RELEASES = { "old", "new" }
local FIELD_RULES = {
  project = "string", version = "string|number", tests = "table", new_tests = "table",
  release = RELEASES, coverage = "table|matrix", faults = "table|matrix", metrics = "table",
  warnings = "table", change = "table", runs = "table", history = "table",
  earlier_faults = "table", shares = "table", facts = "table",
}
local COVERAGE_RULES = {
  matrix = "matrix", source = { "dynamic", "static" }, release = RELEASES,
  unit = { "statement", "branch", "block", "method", "class" },
}

---A subject's parts while they are gathered.
---@class ordo.Assembly
---@field header ordo.SubjectHeader
---@field tests string[]
---@field held table<string, any>
---@field joins table<string, ordo.SuiteMatch> Of the parts whose tests are not the suite's.
local Assembly = {}
Assembly.__index = Assembly

---@param key string
---@param rows string[]
---@param lenient? boolean
---@return integer[][] groups
function Assembly:match(key, rows, lenient)
  local groups, counts = suite.match(self.tests, rows, lenient)
  self.joins[key] = counts.missing + counts.dropped > 0 and counts or nil
  return groups
end

---A matrix without names joins by position.
---@param key string
---@param cells ordo.Matrix
---@return ordo.Matrix
function Assembly:add_matrix(key, cells)
  if self.held[key] then
    fail("the subject is given %s twice", key)
  elseif not matrix.names(cells) and cells:size() ~= #self.tests then
    fail("%s has %s without names, but the suite has %s", key, text.count(cells:size(), "row"),
      text.count(#self.tests, "test"))
  end
  local groups = self:match(key, matrix.names(cells) or self.tests)
  self.held[key] = matrix.group_tests(cells, groups, self.tests)
  return self.held[key]
end

---Notes the coarser coverage that the units' names allow.
---@param field ordo.CoverageField Complete.
---@param key string
function Assembly:derive_from(field, key)
  local _, units = matrix.names(field.matrix)
  local has_methods = units ~= nil and field.unit ~= "class"
  for _, unit in ipairs(units or {}) do
    has_methods = has_methods and select(2, names.split_unit(unit)) ~= nil
  end
  for unit, possible in pairs { method = has_methods, class = units ~= nil } do
    local coarser = parts.coverage_key(field.source, unit, field.release)
    self.header.derived[coarser] = self.header.derived[coarser] or possible and key or nil
  end
end

---@param fields ordo.CoverageField[]
function Assembly:add_coverage(fields)
  for _, given in ipairs(fields) do
    local about = given.matrix:about()
    local field = {
      matrix = given.matrix,
      source = given.source or about.source or "dynamic",
      unit = options.expect(given.unit or about.unit or "statement", COVERAGE_RULES.unit, "unit"),
      release = given.release or self.header.release,
    }
    local key = parts.coverage_key(field.source, field.unit, field.release)
    about = self:add_matrix(key, field.matrix):about()
    about.source, about.unit = field.source, field.unit
    self:derive_from(field, key)
  end
  for key in pairs(self.held) do
    self.header.derived[key] = nil
  end
end

---@param given ordo.Matrix|table<string, ordo.Matrix>
function Assembly:add_faults(given)
  local by_kind = type(given) == "table" and given or { real = given }
  for _, kind in ipairs(lists.sorted_keys(by_kind)) do
    options.expect(kind, "string", "a kind of fault")
    local faults = options.expect(by_kind[kind], "matrix", "faults." .. kind)
    self:add_matrix("faults/" .. kind, faults):about().unit = "fault"
  end
end

---@param given ordo.Metrics|table<string, ordo.Metrics>
function Assembly:add_metrics(given)
  local by_level = given ---@type table
  if given.values then
    by_level = { class = given:at "class", method = given:at "method" }
    if not next(by_level) then
      fail("the metrics do not say what their rows are (give { class = ... } or { method = ... })")
    end
  end
  for level, rows in pairs(options.check(by_level, { class = "table", method = "table" })) do
    local checked = metrics.new(rows):at(level) or metrics.new(rows)
    if not checked.names and not checked.places then
      fail("the %s metrics have no column of names, so they cannot join the coverage", level)
    end
    checked.level = level
    self.held["metrics/" .. level] = checked
  end
end

---@param key string
---@param run table
---@param lenient? boolean
---@return ordo.SubjectRun
function Assembly:aligned_run(key, run, lenient)
  local rows = options.expect(options.expect(run, "table", key).tests, "table", key .. "'s tests")
  return runs.regroup(run, self:match(key, rows, lenient), self.tests)
end

---@param fields ordo.SubjectFields
function Assembly:add_runs(fields)
  local by_release = options.check(fields.runs, { old = "table", new = "table" })
  for _, release in ipairs(lists.sorted_keys(by_release)) do
    self.held["runs/" .. release] = self:aligned_run("runs/" .. release, by_release[release])
  end
  local history = fields.history or {}
  for i, run in ipairs(history) do
    self.held.history = self.held.history or {}
    -- An early run may predate every test of today.
    self.held.history[i] = self:aligned_run("history", run, i < #history)
  end
end

---@param new_tests string[]
function Assembly:add_new_tests(new_tests)
  local known = lists.set(self.tests)
  for _, name in ipairs(new_tests) do
    if not known[name] then
      fail("the new test '%s' is not among the subject's tests", name)
    end
  end
  self.held.new_tests = lists.copy(new_tests)
end

---@param given any One matrix or field, or a list of them.
---@return ordo.CoverageField[]
local function coverage_fields(given)
  local listed = type(given) == "table" and not given.matrix and given or { given }
  if next(listed) and not listed[1] then
    fail("coverage must be a matrix, or a list of { matrix =, source =, unit = }")
  end
  return lists.map(listed, function(item)
    local field = options.check(type(item) == "table" and item or { matrix = item }, COVERAGE_RULES)
    options.expect(field.matrix, "matrix", "coverage")
    return field
  end)
end

---Checks a subject's fields and joins them to its tests.
---@param fields ordo.SubjectFields
---@return ordo.Parts
return function(fields)
  fields = options.check(fields, FIELD_RULES)
  local coverage = coverage_fields(fields.coverage)
  local tests = fields.tests and lists.copy(fields.tests)
    or coverage[1] and coverage[1].matrix:tests()
    or fail("a subject needs coverage, or a list of tests")
  for _, name in ipairs(tests) do
    options.expect(name, "string", "a test's name")
  end
  local header = {
    project = fields.project or "project", version = tostring(fields.version or 1),
    release = fields.release or "new", derived = {},
  }
  local held = {
    tests = tests, change = fields.change, earlier_faults = fields.earlier_faults,
    facts = fields.facts, warnings = fields.warnings and warnings.new(fields.warnings),
  }

  local assembly = { header = header, tests = tests, held = held, joins = {} }
  setmetatable(assembly, Assembly)
  assembly:add_coverage(coverage)
  assembly:add_faults(fields.faults or {})
  assembly:add_metrics(fields.metrics or {})
  assembly:add_runs(fields)
  if fields.new_tests then
    assembly:add_new_tests(fields.new_tests)
  end
  if fields.shares then
    assembly:add_matrix("shares", options.expect(fields.shares.matrix, "matrix", "shares.matrix"))
    held["shares/columns"] = { method = fields.shares.method, share = fields.shares.share }
  end
  held.joins = assembly.joins
  local keys = lists.set(lists.sorted_keys(held))
  return parts.new { header = header, keys = keys, load = function(key) return held[key] end }
end
