---The run of the suite on each release: verdicts, durations and traces.
local kind = require "ordo.subject.kind"
local options = require "ordo.util".options
local run = require "ordo.data".run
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

kind.register {
  name = "runs",
  getter = "run",
  add = function(draft, given)
    for release, given_run in pairs(options.check(given, { old = "table", new = "table" })) do
      local key = "runs/" .. release
      local rows = options.expect(given_run.tests, "table", key .. "'s tests")
      draft:hold(key, run.regroup(given_run, draft:match(key, rows), draft.tests))
    end
  end,
  -- The tests' names are stored once, for the whole subject.
  pack = function(held)
    return { verdicts = held.verdicts, durations = held.durations, traces = held.traces }
  end,
  unpack = function(stored, tests) return run.of(tests, stored) end,
  narrow = run.regroup,
  reveal = function(source)
    return source:loaders(function(key)
      return key == "runs/old" and source.header.release == "old"
    end)
  end,
}
