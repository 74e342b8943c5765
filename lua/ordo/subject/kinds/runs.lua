---The run of the suite on each release: verdicts, durations and traces.
local kind = require "ordo.subject.kind"
local options = require "ordo.util".options
local regroup = require "ordo.data".run.regroup
local subject = require "ordo.subject.subject"

---@class ordo.SubjectFields
---@field runs? table<"old"|"new", table> Verdicts, durations and traces on each release.

---@class ordo.Subject
local Subject = subject.methods

---The verdicts, durations and failure traces on one release.
---@param release? "old"|"new" The new one by default.
---@return ordo.Run
function Subject:run(release)
  release = options.expect(release or "new", { "old", "new" }, "release")
  return subject.needed(self, "runs/" .. release, ("run on the %s release"):format(release))
end

---@param run ordo.Run
---@param tests? string[]
---@return ordo.Run
local function with_tests(run, tests)
  return { tests = tests, verdicts = run.verdicts, durations = run.durations, traces = run.traces }
end

kind.register {
  name = "runs",
  getter = "run",
  add = function(draft, given)
    for release, run in pairs(options.check(given, { old = "table", new = "table" })) do
      local key = "runs/" .. release
      local rows = options.expect(run.tests, "table", key .. "'s tests")
      draft:hold(key, regroup(run, draft:match(key, rows), draft.tests))
    end
  end,
  pack = with_tests,
  unpack = with_tests,
  narrow = regroup,
  reveal = function(source)
    return source:loaders(function(key)
      return key == "runs/old" and source.header.release == "old"
    end)
  end,
}
