---The signals that come from what each test ran.
local ordo = require "ordo.primitives"
local shares = require "ordo.techniques.soonest.shares"

-- Warnings and metrics say much less of a failure than a change does.
local SUSPECTS_SHARE = 0.1

-- Keeps the first few places of an order from outweighing all the rest.
local POSITION_OFFSET = 10

---@param technique string
---@param clues ordo.Clues
---@param given table
---@return ordo.Vector? shares They fall with the position under another technique.
local function by_position(technique, clues, given)
  local wanted = { source = given.source, unit = given.unit, release = given.release }
  local positions = ordo.techniques[technique](clues.subject, wanted):positions()
  return shares.exactly(ordo.ones(#positions) / (positions + POSITION_OFFSET))
end

---Weighs some units so that each method has 1 in all. Those that no test runs get nothing.
---@param coverage ordo.Matrix
---@param is_chosen ordo.Vector By unit.
---@return ordo.Vector weights
local function one_per_method(coverage, is_chosen)
  local chosen, unit_names = is_chosen:nonzero(), coverage:units()
  local methods, sizes = {}, {}
  for i, unit in ipairs(chosen:tolist()) do
    local _, method = ordo.names.split_unit(unit_names[unit])
    methods[i] = method or unit_names[unit]
    shares.add(sizes, methods[i], 1)
  end
  return ordo.zeros(#is_chosen):put_(chosen, ordo.lists.map(methods, function(method)
    return 1 / sizes[method]
  end))
end

---@param signals ordo.Signals
---@param clues ordo.Clues
---@param coverage ordo.Matrix
---@param runners ordo.Vector By unit, how many tests run it.
local function from_change(signals, clues, coverage, runners)
  local change = clues.subject:change()
  local in_class, in_method =
    coverage:within { classes = clues.changed, methods = change.methods, places = change.places }

  ---The tests that run a unit share its weight.
  local function shared_by_runners(weights, total)
    local by_test = coverage * (weights / runners:clamp(1))
    return shares.exactly(by_test:mul_(clues.suite.uniqueness), total)
  end
  local of_methods, selectivity = one_per_method(coverage, runners:gt(0) & in_method), 1
  signals.changed_code = shared_by_runners(of_methods)
  if signals.changed_code then
    local reaches = signals.changed_code:gt(0)
    -- Where nearly every test reaches the change, how a test reaches it is mostly chance.
    selectivity = math.max(1 - reaches:sum() / #reaches, shares.UNLIKELY)
    signals.reaches_change = shares.exactly(clues.suite.uniqueness * reaches)
    signals.covers_change =
      shares.exactly(shares.gains_of_quickest_cover(coverage, of_methods, clues.costs), selectivity)
  end
  local of_classes = one_per_method(coverage, runners:gt(0) & in_class)
  signals.changed_file = shared_by_runners(of_classes, selectivity)
  signals.own_file = signals.changed_file and signals.named
    and shares.exactly(signals.named * signals.changed_file:gt(0), selectivity)
end

---Also lowers `clues.prior` for the tests that are known not to reach the change.
---@param signals ordo.Signals
---@param clues ordo.Clues
---@param coverage ordo.Matrix
---@param given table
return function(signals, clues, coverage, given)
  local subject, tests, units = clues.subject, coverage:size()
  local runners = ordo.ones(tests) * coverage
  if clues.changed[1] then
    from_change(signals, clues, coverage, runners)
  end

  if signals.changed_file then
    local reaches, is_measured = signals.changed_file:gt(0), (coverage * ordo.ones(units)):gt(0)
    clues.prior:mul_(ordo.where(is_measured & ~reaches, shares.UNLIKELY, 1))
    if subject:paths(coverage) then
      signals.changed_paths = by_position("ordo-change", clues, given)
    end
  else
    signals.paths = by_position("ordo", clues, given)
  end

  local proneness = ordo.vector(subject:proneness(coverage, { scores = given.scores }))
  local suspects = shares.exactly((coverage * (proneness / runners:clamp(1))):mul_(clues.prior))
  signals.suspects = suspects and shares.at_most(suspects, SUSPECTS_SHARE)
end
