---What a selection saves, and what it loses.
local lists = require "ordo.util".lists
local options = require "ordo.util".options
local schedule = require "ordo.score.schedule"
local selections = require "ordo.order".selections

---@class ordo.Selection
local Selection = selections.methods

---@class ordo.SelectionScoreOptions: ordo.ScheduleOptions
---@field durations? (number|false)[] The true ones, by test, for the scores in time.
---@field reference? ordo.Selection What ought to run; by default the tests that detect a fault.

---@class ordo.SelectionScores
---@field tests integer In the suite.
---@field selected integer
---@field tests_saved number The share of the tests that is left out.
---@field time_saved? number The share of the sum of the durations that is left out.
---@field faults integer How many some test of the suite detects.
---@field missed integer How many of those no selected test detects.
---@field safety? number The share of the reference's tests that is selected. Nil if it has none.
---@field precision? number The share of the selected tests that the reference has.
---@field napfd? number
---@field apfdc? number Over the time of the whole suite. A missed fault adds nothing.
---@field seconds_to_failure? number

local RULES = {
  durations = "table", reference = "table", together = "string|table",
  workers = "integer", budget = "number|string", least = "number",
}

---@param seconds number|false
---@return boolean
local function is_duration(seconds)
  return seconds and seconds >= 0
end

---@param part number
---@param whole number
---@return number?
local function share(part, whole)
  return whole > 0 and part / whole or nil
end

---@param self ordo.Selection
---@param faults ordo.Matrix
---@param reference? ordo.Selection
---@return number? safety
---@return number? precision
local function agreement(self, faults, reference)
  local detected = faults:row_counts()
  local wanted = selections.new(faults, reference and selections.checked(reference):list()
    or function(_, test) return detected[test] > 0 end)
  local is_selected = lists.set(self)
  local in_both = #lists.filter(wanted, function(test) return is_selected[test] end)
  return share(in_both, #wanted), share(in_both, #self)
end

---Scores the selection against the faults of its whole suite.
---@param faults ordo.Matrix Tests by faults.
---@param given? ordo.SelectionScoreOptions
---@return ordo.SelectionScores
function Selection:score(faults, given)
  given = options.check(given, RULES)
  local tests = #selections.checked(self).suite
  if given.reference then
    selections.check_suite(given.reference, self.suite)
  end
  local durations = given.durations or lists.map(self.suite, function() return false end)
  local ran = schedule(self, durations, {
    together = given.together, workers = given.workers, budget = given.budget, least = given.least,
  })
  local found = ran:score(options.expect(faults, "matrix", "the faults"))
  local is_timed = lists.find(durations, is_duration)
  local scores = {
    tests = tests, selected = #self, tests_saved = share(tests - #self, tests) or 0,
    time_saved = is_timed and ran.time_saved, faults = found and found.faults or 0,
    missed = found and found.missed or 0, napfd = found and found.napfd,
    apfdc = is_timed and found and found.apfdc,
    seconds_to_failure = is_timed and found and found.seconds_to_failure,
  }
  scores.safety, scores.precision = agreement(self, faults, given.reference)
  return scores
end
