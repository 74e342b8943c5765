---The runs before the one being ordered.
local kind = require "ordo.subject.kind"
local lists = require "ordo.util".lists
local options = require "ordo.util".options
local regroup_run = require "ordo.subject.regroup_run"
local runs = require "ordo.subject.kinds.runs"
local subject = require "ordo.subject.subject"

---@class ordo.SubjectFields
---@field history? table[] Earlier runs, oldest first.

---@class ordo.Subject
local Subject = subject.methods

---The runs before the one being ordered, oldest first. Empty if there are none.
---@return ordo.SubjectRun[]
function Subject:history()
  local contents = subject.parts(self)
  return contents:get "history"
    or { contents.header.release == "old" and contents:get "runs/old" or nil }
end

---Makes what applies to one run apply to a list of them.
---@param apply? function
---@return function
local function for_each(apply)
  return function(history, first, second)
    return lists.map(history, function(run) return assert(apply)(run, first, second) end)
  end
end

kind.register {
  name = "history",
  add = function(draft, given)
    local history = {}
    for i, run in ipairs(options.expect(given, "table", "history")) do
      options.expect(run, "table", "history")
      local rows = options.expect(run.tests, "table", "history's tests")
      -- An early run may predate every test of today.
      history[i] = regroup_run(run, draft:match("history", rows, i < #given), draft.tests)
    end
    draft:hold("history", history[1] and history)
  end,
  pack = for_each(runs.pack),
  unpack = for_each(runs.unpack),
  narrow = for_each(runs.narrow),
  has = function(self) return self:history()[1] end,
  visible = true,
}
