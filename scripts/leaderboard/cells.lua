-- Runs one technique or selector on one subject, and scores it on each board: real faults, mutants.
local ordo = require "ordo"

local cells = {}

local BOARDS = { "real", "mutants" }
local LEAST_SECONDS = 0.0001

-- A subject whose coverage has more entries than this gets fewer repeats, in proportion.
local ENTRIES_FOR_ALL_REPEATS = 1000000

---@class Prepared
---@field suite ordo.Subject
---@field faults table<string, ordo.Matrix> By board.
---@field kills? ordo.Matrix The mutants that techniques may learn from.
---@field durations (number|false)[] The true ones.
---@field is_timed boolean
---@field withholds_change boolean Whether the change is a fix that no technique may see.

---Techniques may learn from a random half of the mutants, and are scored on the other half.
---@param subject ordo.Subject
---@param rng ordo.Rng
---@return Prepared
function cells.prepare(subject, rng)
  local suite = subject:view { tests = subject:has("faults", "real") and "all" or "regression" }
  local change, kind = suite:has "change" and suite:change() or {}, suite:fault_kinds()[1]
  local durations = suite:has("run", "new") and suite:run().durations
    or suite:known_durations()
  local prepared = {
    suite = suite, faults = {}, durations = durations, withholds_change = change.withheld == true,
    is_timed = ordo.lists.filter(durations, tonumber)[1] ~= nil,
  }
  if kind and not kind:find "mutant" then
    prepared.faults.real = suite:faults(kind)
  end
  if suite:has("faults", "mutant") and change.bound then
    -- Where the change is the fix, its classes may be the only ones mutated, and so give it away.
    prepared.faults.mutants = suite:faults "mutant"
  elseif suite:has("faults", "mutant") then
    local mutants, halves = suite:faults "mutant", { {}, {} }
    local _, count = mutants:size()
    for mutant = 1, count do
      table.insert(halves[rng:integer(2)], mutant)
    end
    prepared.faults.mutants = mutants:select { units = halves[1] }
    prepared.kills = mutants:select { units = halves[2] }
  end
  return prepared
end

---@param technique ordo.Technique
---@param prepared Prepared
---@param options table The leaderboard's.
---@param given table The technique's.
---@return ordo.Subject? seen Nil if the technique is not to run on this subject.
---@return table? row Then one that says why.
local function admitted(technique, prepared, options, given)
  local seen = prepared.suite
  if options.without_change and not technique.bound then
    seen = seen:blind()
  elseif technique.change_aware and prepared.withholds_change then
    return nil, { absent = "fix" }
  end
  -- Looking for source text may mean a download, which must not stop the other techniques.
  local could_look, lack = pcall(technique.lacks, technique, seen, given)
  if not could_look and not ordo.lists.set(technique.needs)["sources"] then
    error(lack, 0)
  elseif not could_look then
    return nil, { absent = "error", problem = tostring(lack) }
  elseif lack then
    return nil, { absent = "input" }
  end
  return seen
end

---@param prepared Prepared
---@param options table
---@param budget? string
---@return ordo.ScheduleOptions
local function runner(prepared, options, budget)
  return {
    together = options.together, workers = options.workers, budget = budget,
    least = prepared.is_timed and LEAST_SECONDS or 1,
  }
end

---Scores an order as the runner would run it.
---@param order ordo.Order
---@param prepared Prepared
---@param options table
---@param in_full boolean Whether more is wanted than the score to rank by.
---@return fun(faults: ordo.Matrix): table? row_for
local function scorer(order, prepared, options, in_full)
  if not (in_full or options.together or options.workers > 1 or options.score ~= "apfd") then
    return function(faults)
      local apfd = ordo.apfd(order, faults)
      return apfd and { apfd = apfd }
    end
  end
  local whole = ordo.schedule(order, prepared.durations, runner(prepared, options))
  local within_budget = prepared.is_timed and in_full
    and ordo.schedule(order, prepared.durations, runner(prepared, options, options.budget))
  return function(faults)
    local scores = whole:score(faults)
    if not (scores and prepared.is_timed) then
      return scores and { apfd = scores.apfd }
    end
    return {
      apfd = scores.apfd, apfdc = scores.apfdc, first_failure = scores.seconds_to_failure,
      napfd = within_budget and within_budget:score(faults).napfd or nil,
    }
  end
end

---Repeats are averaged within a subject, so fewer add a little noise and no bias to a mean.
---@param suite ordo.Subject
---@param options table
---@return integer repeats None on the very largest.
local function repeats_on(suite, options)
  if options.all_repeats or not suite:has "coverage" then
    return options.repeats
  end
  local _, _, entries = suite:coverage():size()
  local affordable = options.repeats * ENTRIES_FOR_ALL_REPEATS // math.max(entries, 1)
  return math.min(options.repeats, affordable)
end

---One row for each run and board. Run 0 breaks ties by input order, and the others at random.
---@param technique ordo.Technique
---@param rng ordo.Rng
---@param prepared Prepared
---@param options table
---@return table[] rows
function cells.order(technique, rng, prepared, options)
  local given = {
    source = options.source, unit = options.unit, together = options.together, rng = rng,
    kills = technique.options.kills and prepared.kills,
  }
  local seen, absence = admitted(technique, prepared, options, given)
  if not seen then
    return { absence }
  end
  local rows = {}
  local first_run = technique.random and 1 or 0
  for run = first_run, math.max(first_run, repeats_on(prepared.suite, options)) do
    given.ties = run > 0 and not technique.random and "random" or nil
    local row_for, seconds
    for _, board in ipairs(BOARDS) do
      -- Mutants die under the run being ordered, so its failing tests stand out by killing none.
      local faults = (board == "mutants" or not given.kills) and prepared.faults[board] or nil
      if faults and (not row_for or technique.bound) then
        given.faults = technique.options.faults and faults
        local start = ordo.clock()
        local order = technique(seen, given)
        seconds = ordo.clock() - start
        row_for = scorer(order, prepared, options, not given.ties)
      end
      local row = faults and row_for(faults)
      if row then
        row.board, row.ties, row.seconds = board, given.ties or "first", seconds
        row.bound = technique:is_bound(seen, given)
        table.insert(rows, row)
      end
    end
  end
  return rows
end

---One row for each board. Safety and precision are against what `options.reference` selects.
---@param selector ordo.Selector
---@param rng ordo.Rng
---@param prepared Prepared
---@param options table
---@return table[] rows
function cells.select(selector, rng, prepared, options)
  local given = { source = options.source, unit = options.unit, rng = rng }
  local seen, absence = admitted(selector, prepared, options, given)
  if not seen then
    return { absence }
  end
  local chosen, referee = selector(seen, given), ordo.selector(options.reference)
  local seen_by_referee = admitted(referee, prepared, options, given)
  local against = runner(prepared, options) --[[@as ordo.SelectionScoreOptions]]
  against.durations = prepared.durations
  against.reference = seen_by_referee and referee(seen_by_referee, given)

  local rows = {}
  for _, board in ipairs(BOARDS) do
    local scores = prepared.faults[board] and chosen:score(prepared.faults[board], against)
    if scores and scores.faults > 0 then
      table.insert(rows, {
        board = board, bound = selector:is_bound(seen, given), tests_saved = scores.tests_saved,
        time_saved = scores.time_saved, missed = scores.missed / scores.faults,
        safety = against.reference and scores.safety,
        precision = against.reference and scores.precision,
      })
    end
  end
  return rows
end

return cells
