local assemble = require "ordo.subject.assemble"
local fail = require "ordo.util".fail
local host = require "ordo.core.host"
local inspections = require "ordo.suspects".inspections
local lists = require "ordo.util".lists
local options = require "ordo.util".options
local parts = require "ordo.subject.parts"
local runs = require "ordo.subject.runs"
local stored = require "ordo.subject.stored"
local text = require "ordo.util".text
local views = require "ordo.subject.views"

local subject = {}

---One version of a program: its suite, coverage, faults and whatever else was measured.
---Each part loads at first use. The tables that its methods return are shared: do not change them.
---@class ordo.Subject
---@field project string
---@field version string
---@field name string The project and the version.
local Subject = {}
local metatable = { __name = "ordo.Subject", __index = Subject }

---@class ordo.SubjectState
---@field parts ordo.Parts
---@field whole ordo.Subject The subject that this is a view of, or itself.
---@field unblinded? ordo.Subject For a blinded view, what was blinded.

---Kept out of the subject, so that a technique cannot reach past its view.
---@type table<ordo.Subject, ordo.SubjectState>
local states = setmetatable({}, { __mode = "k" })

local UNITS = { "statement", "method", "branch", "block", "class" }
local USUAL_FAULT_KINDS = { "real", "regression", "fixed", "mutant" }

---@param self any
---@return ordo.SubjectState
local function state_of(self)
  return states[self] or fail("expected a subject, found %s (methods are called with a colon)",
    host.describe(self))
end

---@param contents ordo.Parts
---@param whole? ordo.Subject
---@return ordo.Subject
local function wrap(contents, whole)
  local project, version = contents.header.project, contents.header.version
  local self = { project = project, version = version, name = project .. " " .. version }
  states[self] = { parts = contents, whole = whole or self }
  return setmetatable(self, metatable)
end

---Makes a subject from matrices and readers' output, all joined to its tests by name.
---@param fields ordo.SubjectFields
---@return ordo.Subject
function subject.new(fields)
  return wrap(assemble(fields))
end

---@param path string A stored subject.
---@return ordo.Subject
function subject.open(path)
  return wrap(stored.open(path))
end

---@param value any
---@return boolean
function subject.is(value)
  return states[value] ~= nil
end

---@param self ordo.Subject
---@param key string
---@param what string
---@return any
local function needed(self, key, what)
  return state_of(self).parts:get(key) or fail("%s has no %s", self.name, what)
end

---The names of the tests, in input order.
---@return string[]
function Subject:tests()
  return lists.copy(needed(self, "tests", "tests"))
end

---The names of the tests that the old release lacks. Empty if that is not known.
---@return string[]
function Subject:new_tests()
  return lists.copy(state_of(self).parts:get "new_tests" or {})
end

---@class ordo.CoverageOptions
---@field source? "dynamic"|"static" Dynamic if there is any.
---@field unit? "statement"|"method"|"branch"|"block"|"class" The first of these that there is.
---@field release? "old"|"new" The run that dynamic coverage comes from; the corpus has a default.

---@param contents ordo.Parts
---@param wanted? ordo.CoverageOptions
---@return string? key
local function find_coverage(contents, wanted)
  wanted = options.check(wanted,
    { source = { "dynamic", "static" }, unit = UNITS, release = { "old", "new" } })
  for _, source in ipairs(wanted.source and { wanted.source } or { "dynamic", "static" }) do
    for _, unit in ipairs(wanted.unit and { wanted.unit } or UNITS) do
      local key = parts.coverage_key(source, unit, wanted.release or contents.header.release)
      if contents:has(key) then
        return key
      end
    end
  end
end

---@param contents ordo.Parts
---@return string[]
local function coverage_held(contents)
  return lists.map(contents:under "coverage/", function(key)
    return (key:gsub("/", " ", 1):gsub("/(.*)", " (%1)"))
  end)
end

---A matrix of the tests by the units that they cover.
---@param wanted? ordo.CoverageOptions
---@return ordo.Matrix
function Subject:coverage(wanted)
  local contents = state_of(self).parts
  local key = find_coverage(contents, wanted)
  if not key then
    local words = {}
    for _, option in ipairs { "release", "source", "unit" } do
      words[#words + 1] = wanted and wanted[option]
    end
    fail("%s has no %s coverage (it has %s)", self.name,
      #words > 0 and table.concat(words, " ") or "such", text.list(coverage_held(contents), "and"))
  end
  return contents:get(key --[[@as string]])
end

---The kinds of fault that the subject has, its default first.
---@return string[]
function Subject:fault_kinds()
  local kinds, rank = state_of(self).parts:under "faults/", lists.positions(USUAL_FAULT_KINDS)
  table.sort(kinds, function(left, right)
    return (rank[left] or 9) .. left < (rank[right] or 9) .. right
  end)
  return kinds
end

---A matrix of the tests by the faults that they detect.
---@param kind? string Such as "regression" or "mutant"; real faults by default, if there are any.
---@return ordo.Matrix
function Subject:faults(kind)
  local contents = state_of(self).parts
  local faults = kind and contents:get("faults/" .. options.expect(kind, "string", "the kind"))
  local kinds = not faults and self:fault_kinds() or {}
  if not faults and (kind or not kinds[1]) then
    fail("%s: %s", self.name, kinds[1] and text.unknown("kind of fault", kind, kinds)
      or "there are no faults, or they are hidden because this is a technique's view")
  end
  return faults or contents:get("faults/" .. kinds[1])
end

---Code metrics, with a row for each class or for each method.
---@param level? "class"|"method" Classes by default.
---@return ordo.Metrics
function Subject:metrics(level)
  level = options.expect(level or "class", { "class", "method" }, "level")
  return needed(self, "metrics/" .. level, level .. " metrics")
end

---A static bug finder's warnings.
---@return ordo.Warnings
function Subject:warnings()
  return needed(self, "warnings", "warnings")
end

---The production classes and methods that an inspection flags.
---@param inspection ordo.Inspection
---@return ordo.Suspects
function Subject:suspects(inspection)
  local whole = state_of(self).whole
  options.expect(inspection, inspections.NAMES, "inspection")
  return state_of(whole).parts:remember("suspects/" .. inspection, function()
    return inspections.run(whole, inspection)
  end)
end

---@class ordo.SubjectChange
---@field classes? string[]
---@field methods? string[]
---@field places? ordo.Place[]
---@field bound? boolean The change is the fix itself, so a score that uses it is only a bound.

---The code that changed between the releases.
---@return ordo.SubjectChange
function Subject:change()
  return needed(self, "change", "change, or it is hidden from a technique that is not change-aware")
end

---The verdicts, durations and failure traces on one release.
---@param release? "old"|"new" The new one by default.
---@return ordo.SubjectRun
function Subject:run(release)
  release = options.expect(release or "new", { "old", "new" }, "release")
  return needed(self, "runs/" .. release, ("run on the %s release"):format(release))
end

---@param contents ordo.Parts
---@return ordo.SubjectRun[]
local function earlier_runs(contents)
  return contents:get "history"
    or { contents.header.release == "old" and contents:get "runs/old" or nil }
end

---The runs before the one being ordered, oldest first. Empty if there are none.
---@return ordo.SubjectRun[]
function Subject:history()
  return earlier_runs(state_of(self).parts)
end

---@param self ordo.Subject
---@return number[]?
local function known_durations(self)
  local contents = state_of(state_of(self).unblinded or self).parts
  return contents:remember("durations", function()
    local candidates = { contents:get("runs/" .. contents.header.release) }
    local history = earlier_runs(contents)
    for i = #history, 1, -1 do
      candidates[#candidates + 1] = history[i]
    end
    return runs.durations(candidates)
  end)
end

---Each test's last known duration in seconds. One that never ran gets the mean of the others.
---@return number[]
function Subject:durations()
  return known_durations(self) or fail("%s has no durations", self.name)
end

---For each class, how many faults it has had before.
---@return table<string, integer>
function Subject:earlier_faults()
  return needed(self, "earlier_faults", "counts of earlier faults")
end

---@class ordo.Shares
---@field matrix ordo.Matrix Tests by the distinct pairs of a method and a share.
---@field method integer[] For each pair, its unit in the method coverage.
---@field share number[] For each pair, from 0 to 1.

---How much of each method a test covers, where only that is known and not which statements.
---@return ordo.Shares? shares
function Subject:shares()
  local contents = state_of(self).parts
  local columns = contents:get "shares/columns"
  return columns
    and { matrix = contents:get "shares", method = columns.method, share = columns.share }
end

---Whatever else was recorded, such as the tools used. Empty if nothing was.
---@return table
function Subject:facts()
  return state_of(self).parts:get "facts" or {}
end

---For each part whose tests were not exactly the suite's, how many matched.
---@return table<string, ordo.SuiteMatch>
function Subject:joins()
  return state_of(self).parts:get "joins" or {}
end

---@type table<string, fun(self: ordo.Subject, contents: ordo.Parts, detail: any): any>
local HAS = {
  coverage = function(_, contents, wanted) return find_coverage(contents, wanted) end,
  durations = known_durations,
  history = function(_, contents) return earlier_runs(contents)[1] end,
  new_tests = function(self) return self:new_tests()[1] end,
  suspects = function(self, _, inspection) return inspections.possible(self, inspection) end,
}
for name, prefix in pairs { faults = "faults/", metrics = "metrics/", run = "runs/" } do
  HAS[name] = function(_, contents, detail)
    return contents:has(prefix .. tostring(detail)) or not detail and contents:under(prefix)[1]
  end
end
for _, key in ipairs { "warnings", "change", "earlier_faults", "shares" } do
  HAS[key] = function(_, contents) return contents:has(key) end
end
local HAS_NAMES = lists.sorted_keys(HAS)

---Whether the method of this name has something to give: `subject:has("faults", "mutant")`.
---@param name string
---@param argument? any What the method would be given.
---@return boolean
function Subject:has(name, argument)
  local contents = state_of(self).parts
  return HAS[options.expect(name, HAS_NAMES, "input")](self, contents, argument) and true or false
end

---@class ordo.ViewOptions
---@field tests? "all"|"regression" Whether new tests stay in; they do by default.
---@field by? "method"|"class" Whether tests are merged into their classes.

---The subject with only its regression tests, or with its tests merged into classes.
---@param wanted ordo.ViewOptions
---@return ordo.Subject
function Subject:view(wanted)
  wanted = options.check(wanted, { tests = { "all", "regression" }, by = { "method", "class" } })
  local state = state_of(self)
  local tests = wanted.tests == "regression" and self:has "new_tests" and "regression" or "all"
  local by = wanted.by or "method"
  if tests == "all" and by == "method" then
    return self
  end
  return state.parts:remember(("view/%s/%s"):format(tests, by), function()
    local view = wrap(views.regrouped(state.parts, { tests = tests, by = by }), state.whole)
    states[view].unblinded = state.unblinded and state.unblinded:view(wanted)
    return view
  end)
end

---The subject as a technique sees it: without faults, facts, label columns, or the verdicts and
---coverage of the run being ordered.
---@param allowed? { change: boolean? } Whether the change stays visible.
---@return ordo.Subject
function Subject:blind(allowed)
  local knows_change = options.check(allowed, { change = "boolean" }).change == true
  local state = state_of(self)
  return state.parts:remember("blind/" .. tostring(knows_change), function()
    local view = wrap(views.blinded(state.parts, knows_change), state.whole)
    states[view].unblinded = state.unblinded or self
    return view
  end)
end

---Sixteen hexadecimal digits that change whenever the contents do.
---@return string
function Subject:checksum()
  local contents = state_of(self).parts
  return contents:remember("checksum", function() return stored.checksum(contents) end)
end

---Frees what has been loaded. It loads again when it is needed.
function Subject:release()
  state_of(self).parts:release()
  state_of(state_of(self).whole).parts:release()
end

---Stores the subject in a corpus, in the place of any with the same project and version.
---@param folder string Made if need be.
---@return string path
function Subject:save(folder)
  local function escaped(name)
    return (name:gsub("[^%w._+-]", function(byte) return ("%%%02X"):format(byte:byte()) end))
  end
  local contents = state_of(self).parts
  local path = ("%s/%s@%s.ordo"):format(options.expect(folder, "string", "the folder"),
    escaped(self.project):gsub("^%.", "%%2E"), escaped(self.version))
  stored.write(contents, path)
  return path
end

---@param self ordo.Subject
---@return string
function metatable.__tostring(self)
  local contents = state_of(self).parts
  return ("subject %s: %s\n  coverage: %s\n  faults: %s"):format(self.name,
    text.count(#contents:get "tests", "test"), text.list(coverage_held(contents), "and"),
    text.list(self:fault_kinds(), "and"))
end

return subject
