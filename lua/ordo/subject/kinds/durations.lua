---How long the tests take, as far as that is known.
local fail = require "ordo.util".fail
local history = require "ordo.data".history
local kind = require "ordo.subject.kind"
local lists = require "ordo.util".lists
local options = require "ordo.util".options
local run = require "ordo.data".run
local subject = require "ordo.subject.subject"
local vector = require "ordo.data".vector

---@class ordo.SubjectFields
---@field durations? { tests: string[], durations: number[] } Seconds measured beforehand.

---@class ordo.Subject
local Subject = subject.methods

---Fills the gaps in some durations from others.
---@param durations (number|false)[] Is changed.
---@param others? (number|false)[]
---@return (number|false)[] durations
local function filled(durations, others)
  if others then
    for test = 1, #durations do
      durations[test] = durations[test] or others[test] or false
    end
  end
  return durations
end

---The durations that were given come first, then those of the subject's run, then the history's.
---@param self ordo.Subject
---@return (number|false)[]
local function measured(self)
  local contents = subject.parts(self)
  local durations = history.last_seconds(self:history())
  local own_run = contents:get("runs/" .. contents.header.release)
  if own_run then
    durations = filled(lists.copy(own_run.durations), durations)
  end
  if contents:has "durations" then
    durations = filled(lists.copy(contents:get "durations"), durations)
  end
  return durations
end

---@param durations (number|false)[]
---@return number[] known
local function without_gaps(durations)
  local known = {}
  for test = 1, #durations do
    if durations[test] then
      known[#known + 1] = durations[test]
    end
  end
  return known
end

---@param self ordo.Subject
---@return number[]? durations Nil if no run has any.
local function last_known(self)
  local durations = self:remember(measured)
  local known = without_gaps(durations)
  local mean = lists.sum(known) / #known
  return known[1] and lists.map(durations, function(seconds) return seconds or mean end) or nil
end

---Each test's last known duration in seconds. One that never ran gets the mean of the others.
---A technique knows only those from before the run that it orders.
---@return number[]
function Subject:durations()
  return self:remember(last_known) or fail("%s has no durations", self.name)
end

---The same as `durations`, but false for a test that never ran.
---@return (number|false)[]
function Subject:known_durations()
  return self:remember(measured)
end

-- How much the last run counts for in a test's expected duration.
local WEIGHT_OF_LAST_RUN = 0.6

---@param self ordo.Subject
---@return number[]
local function expected(self)
  local seconds = self:history():average("seconds", WEIGHT_OF_LAST_RUN)
  local timed = without_gaps(seconds)
  if #timed == #seconds then
    return timed
  end
  timed = vector.new(without_gaps(filled(seconds, self:known_durations()))):sort()
  local median = timed[#timed // 2 + 1] or 0.0
  return lists.map(seconds, function(each) return each or median end)
end

---The seconds that each test is expected to take: a moving average of its runs, in which the last
---counts for 0.6. A test that never ran gets the median, and with no durations at all, 0.
---@return number[]
function Subject:expected_durations()
  return self:remember(expected)
end

---@param durations (number|false)[]
---@param groups integer[][]
---@param tests string[]
---@return (number|false)[]
local function summed(durations, groups, tests)
  return run.regroup({ durations = durations }, groups, tests).durations
end

kind.register {
  name = "durations",
  add = function(draft, given)
    local rows = options.expect(given, "table", "durations").tests
    local groups = draft:match("durations", options.expect(rows, "table", "the durations' tests"))
    local seconds = options.expect(given.durations, "table", "the durations' seconds")
    draft:hold("durations", summed(seconds, groups, draft.tests))
  end,
  narrow = summed,
  has = function(self) return self:remember(last_known) end,
  reveal = function(source)
    -- Fixed faults show on the old release, so the new release's run is not the one that fails.
    if source.header.release == "new" and source:has "faults/fixed" and source:has "runs/new" then
      return { durations = function() return source:get "runs/new".durations end }
    end
    return source:loaders(function(key) return key == "durations" end)
  end,
}
