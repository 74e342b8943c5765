---The runs before the one being ordered.
local history = require "ordo.data".history
local join = require "ordo.data".join
local kind = require "ordo.subject.kind"
local lists = require "ordo.util".lists
local options = require "ordo.util".options
local subject = require "ordo.subject.subject"

---@class ordo.SubjectFields
---@field history? ordo.History|ordo.Run[] Earlier runs, oldest first.

---@class ordo.Subject
local Subject = subject.methods

---@param self ordo.Subject
---@return ordo.History
local function old_run(self)
  local contents = subject.parts(self)
  local run = contents.header.release == "old" and contents:get "runs/old" or nil
  return history.aligned({ run }, contents:get "tests")
end

---The runs before the one being ordered, oldest first. Empty if there are none.
---@return ordo.History
function Subject:history()
  return subject.parts(self):get "history" or self:remember(old_run)
end

---Runs may come from tools that spell a test differently, and a join takes only the closest
---spelling. This joins the names that were left over too. If both spellings last ran in the same
---build they are two different tests, and stay apart.
---@param given ordo.History
---@param groups integer[][] For each test, its positions in `given:tests()`.
---@param tests string[]
local function add_other_spellings(given, groups, tests)
  local names, taken = given:tests(), {}
  for _, group in ipairs(groups) do
    for _, row in ipairs(group) do
      taken[row] = true
    end
  end
  local left_over = lists.filter(lists.range(#names), function(row) return not taken[row] end)
  if #given < 2 or not left_over[1] then
    return
  end
  local last_run = given:latest "ran"
  for test, matches in ipairs((join.tests(tests, lists.pick(names, left_over)))) do
    for _, row in ipairs(lists.pick(left_over, matches)) do
      if last_run[row] ~= last_run[groups[test][1]] then
        table.insert(groups[test], row)
      end
    end
  end
end

---@param draft ordo.SubjectDraft
---@param runs ordo.History|ordo.Run[]
local function add(draft, runs)
  local given = history.of(options.expect(runs, "table", "history"))
  if #given > 0 and history.is_selected(given, draft.tests) then
    draft:hold("history", given)
  elseif #given > 0 then
    local groups = draft:match("history", given:tests())
    add_other_spellings(given, groups, draft.tests)
    draft:hold("history", history.regroup(given, groups, draft.tests))
  end
end

kind.register {
  name = "history",
  add = add,
  pack = history.pack,
  -- Version 1 of the subject format holds a list of runs.
  unpack = function(stored, tests)
    return stored.store and history.unpack(stored, tests) or history.aligned(stored, tests)
  end,
  narrow = function(given, groups, tests) return history.regroup(given, groups, tests) end,
  has = function(self) return #self:history() > 0 end,
  visible = true,
}
