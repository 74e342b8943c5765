---How long the tests take, as far as that is known.
local fail = require "ordo.util".fail
local history = require "ordo.data".history
local kind = require "ordo.subject.kind"
local lists = require "ordo.util".lists
local options = require "ordo.util".options
local run = require "ordo.data".run
local subject = require "ordo.subject.subject"

---@class ordo.SubjectFields
---@field durations? { tests: string[], durations: number[] } Seconds measured beforehand.

---@class ordo.Subject
local Subject = subject.methods

---@param self ordo.Subject
---@return (number|false)[]
local function measured(self)
  local contents = subject.parts(self)
  local timings = { contents:get "durations" }
  local own_run = contents:get("runs/" .. contents.header.release)
  timings[#timings + 1] = own_run and own_run.durations
  timings[#timings + 1] = history.last_seconds(self:history())

  local durations = {}
  for test = 1, #contents:get "tests" do
    local i = 1
    while timings[i] and not timings[i][test] do
      i = i + 1
    end
    durations[test] = timings[i] and timings[i][test] or false
  end
  return durations
end

---@param self ordo.Subject
---@return number[]? durations Nil if no run has any.
local function last_known(self)
  local durations = self:remember(measured)
  local known = lists.filter(durations, function(seconds) return seconds end)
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
  local seconds, timed = self:history():average("seconds", WEIGHT_OF_LAST_RUN), {}
  local last = nil
  for test = 1, #seconds do
    if not seconds[test] then
      last = last or self:known_durations()
      seconds[test] = last[test]
    end
    timed[#timed + 1] = seconds[test] or nil
  end
  if #timed == #seconds then
    return timed
  end
  table.sort(timed)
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
