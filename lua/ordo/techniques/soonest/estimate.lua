---Each test's chance of being the one that fails, as a weighted sum of signals, and its cost.
local SIGNALS = require "ordo.techniques.soonest.signals"
local WEIGHTS = require "ordo.techniques.soonest.weights".weights
local from_coverage = require "ordo.techniques.soonest.from_coverage"
local from_history = require "ordo.techniques.soonest.from_history"
local from_names = require "ordo.techniques.soonest.from_names"
local memory = require "ordo.techniques.soonest.memory"
local ordo = require "ordo.primitives"
local shares = require "ordo.techniques.soonest.shares"

local lists = ordo.lists

---What a technique that is built on the estimate declares.
local estimate = {
  USES = { "coverage", "change", "history", "durations", "new_tests" },
  OPTIONS = { overhead = "number", scores = "table", mix = "table", observe = "function" },
}

-- What a runner spends on a test beside the test's own time, in seconds.
local OVERHEAD = 0.0002

---What the signals are worked out from.
---@class ordo.Clues
---@field subject ordo.Subject
---@field suite ordo.ParsedSuite
---@field memory ordo.Memory
---@field changed string[] Classes or files.
---@field costs ordo.Vector
---@field was_skipped ordo.Vector By test, whether its last result was a skip.
---@field prior ordo.Vector By test, how likely it is to fail if nothing points to it.

---@class ordo.Estimate
---@field chances ordo.Vector By test, in proportion: they need not sum to 1.
---@field costs ordo.Vector
---@field signals ordo.Signals
---@field weights table<string, number>
---@field subject ordo.Subject

---@param own? table<string, number> Weights that replace the fitted ones.
---@return table<string, number>
local function weights_with(own)
  if not own then
    return WEIGHTS
  end
  for _, name in ipairs(lists.sorted_keys(own)) do
    if not (WEIGHTS[name] and math.type(own[name]) and own[name] >= 0) then
      ordo.fail("`mix` has %s = %s (expected 0 or more for any of %s)", name, own[name],
        table.concat(lists.sorted_keys(WEIGHTS), ", "))
    end
  end
  local weights = {}
  for name, fitted in pairs(WEIGHTS) do
    weights[name] = own[name] or fitted
  end
  return weights
end

---@param tests string[]
---@param listed string[]
---@return ordo.Vector mask
local function is_among(tests, listed)
  if not listed[1] then
    return ordo.full(#tests, false)
  end
  local is_listed = lists.set(listed)
  return ordo.vector(lists.map(tests, function(test) return is_listed[test] or false end))
end

---@param subject ordo.Subject
---@param overhead number
---@return ordo.Clues
local function clues_of(subject, overhead)
  if overhead <= 0 then
    ordo.fail("overhead must be above 0 seconds, found %s", overhead)
  end
  local history = subject:history()
  local remembered = memory.of(history)
  local suite = memory.suite(remembered, subject:tests())
  local was_skipped = ordo.vector(history:average("skipped", 1)):eq(1)
  return {
    subject = subject, suite = suite, memory = remembered, was_skipped = was_skipped,
    changed = subject:has "change" and subject:changed_classes() or {},
    costs = ordo.vector(subject:expected_durations()) + overhead,
    prior = suite.uniqueness * ordo.where(was_skipped, shares.UNLIKELY, 1),
  }
end

---@param clues ordo.Clues
---@param given table
---@param coverage? ordo.Matrix
---@return ordo.Signals
local function signals_of(clues, given, coverage)
  local subject, suite, signals = clues.subject, clues.suite, {}
  local is_new = is_among(suite.tests, subject:new_tests())
  signals.new = shares.exactly(suite.uniqueness * (is_new & ~clues.was_skipped))
  from_names(signals, clues)
  if coverage then
    from_coverage(signals, clues, coverage, given)
  end
  if subject:has "history" then
    from_history(signals, clues)
  end
  signals.any = shares.exactly(clues.prior)
  return signals
end

---@param subject ordo.Subject
---@param given table The technique's options.
---@param coverage? ordo.Matrix
---@return ordo.Estimate
function estimate.of(subject, given, coverage)
  local weights, clues = weights_with(given.mix), clues_of(subject, given.overhead or OVERHEAD)
  local signals = signals_of(clues, given, coverage)
  if given.observe then
    local as_lists = {}
    for name, signal in pairs(signals) do
      as_lists[name] = signal:tolist()
    end
    given.observe(as_lists, clues.costs:tolist())
  end
  local chances = ordo.zeros(#clues.costs)
  for _, signal in ipairs(SIGNALS) do
    if signals[signal.name] then
      chances:addcmul_(signals[signal.name], weights[signal.name])
    end
  end
  chances:masked_fill_(is_among(clues.suite.tests, subject:former_tests()), 0)
  return {
    chances = chances, costs = clues.costs, signals = signals, weights = weights, subject = subject,
  }
end

---Each test's chance and cost in words, with the signal that adds the most to its chance.
---@param estimated ordo.Estimate
---@return string[]
function estimate.reasons(estimated)
  local subject, chances = estimated.subject, estimated.chances
  local largest, main = ordo.full(#chances, -1), ordo.zeros(#chances)
  for number, signal in ipairs(SIGNALS) do
    if estimated.signals[signal.name] then
      local part = estimated.signals[signal.name] * estimated.weights[signal.name]
      main:masked_fill_(part:gt(largest), number)
      largest:maximum_(part)
    end
  end
  local percents, reasons = (chances * (100 / chances:sum())):nan_to_num(), {}
  local is_former, is_timed = lists.set(subject:former_tests()), subject:has "durations"
  for test, name in ipairs(subject:tests()) do
    reasons[test] = ("chance %.3g%%, cost %s, mainly since %s"):format(percents[test],
      is_timed and ("%.4f s"):format(estimated.costs[test]) or "unknown",
      is_former[name] and "only older reports have it" or SIGNALS[main[test]].reason)
  end
  return reasons
end

return estimate
