---Replays a history: orders each build from what came before it, and scores the order.
local corpus = require "ordo.subject".corpus
local fail = require "ordo.util".fail
local histories = require "ordo.data".history
local lists = require "ordo.util".lists
local matrix = require "ordo.data".matrix
local options = require "ordo.util".options
local rng = require "ordo.util".rng
local schedule = require "ordo.score.schedule"
local selections = require "ordo.order".selections
local subjects = require "ordo.subject".subject
local techniques = require "ordo.order".technique
local upcoming = require "ordo.subject".upcoming

---@class ordo.ReplayOptions: ordo.ScheduleOptions, ordo.RandomOptions
---@field warmup? integer How many builds are only history; 20 by default.
---@field least? number No test takes less; 0.001 s by default.
---@field options? ordo.TechniqueOptions The technique's.
---@field select? ordo.Selector|ordo.TechniqueFields|string Chooses the tests of every build after
---the warm-up. A test that it leaves out leaves no result for later builds to learn from.
---@field select_options? ordo.TechniqueOptions The selector's.
---@field each? fun(build: string, order: ordo.Order|ordo.Selection, subject: ordo.Subject) Is given
---the id, the order and the subject of each build in which a test failed, those of the warm-up too.

---@class ordo.ReplayRow: ordo.ScheduleScores
---@field build integer From 1 for the oldest.
---@field id string
---@field failures "all"|"new"|"none" Which failing tests were scored, each as one fault. A failure
---is new if its test did not fail when it last ran. With a selector, a build that passed has a row
---too, for what was saved.
---@field failed integer How many those are.
---@field tests integer
---@field selected? integer With a selector.
---@field time_saved? number With a selector: the share of the build's time that was left out.
---@field lacks? string What the technique or selector needed and this build lacked. It then ran in
---input order, or ran every test.
---@field lacking? string The name of that technique or selector.

local RULES = {
  warmup = "integer", options = "table", each = "function", rng = "rng", seed = "integer",
  together = "string|table", workers = "integer", budget = "number|string", least = "number",
  select = "string|table", select_options = "table",
}
local USUAL_WARMUP, LEAST_SECONDS = 20, 0.001

---What stays the same from build to build.
---@class ordo.Replay
---@field project string
---@field truth ordo.History Every result.
---@field known ordo.History What the techniques learn from: the results of the tests that were run.
---@field is_wanted table<string, true> The tests that count.
---@field technique ordo.Technique
---@field selector? ordo.Selector
---@field shows_answer boolean Whether a build's subject has its faults and its run.
---@field given ordo.ReplayOptions
---@field seed integer

---One build, ready to be ordered.
---@class ordo.ReplayedBuild
---@field number integer
---@field run ordo.Run
---@field failures string[]
---@field faults ordo.Matrix
---@field first_unknown integer The first build whose results it could not know.
---@field subject ordo.Subject
---@field lacks? string
---@field lacking? string

---@param source any
---@return ordo.History
---@return string project
local function history_of(source)
  if type(source) == "string" then
    local projects = corpus.open(source)
    source = #projects == 1 and projects[1]
      or fail("%s holds %d projects (replay each of ordo.corpus \"%s\")", source, #projects, source)
  end
  if subjects.is(source) then
    return histories.of(source:history()), source.project
  end
  return histories.of(options.expect(source, "table", "the history")), "project"
end

---@param tests string[]
---@param failed string[]
---@return ordo.Matrix faults One for each failing test.
local function faults_of(tests, failed)
  local fault_of, none = lists.positions(failed), {}
  local rows = lists.map(tests, function(test)
    return fault_of[test] and { fault_of[test] } or none
  end)
  return matrix.new(rows, { tests = tests, units = failed })
end

---@param replay ordo.Replay
---@param number integer
---@param first_unknown integer
---@return ordo.ReplayedBuild
local function build_of(replay, number, first_unknown)
  local about, failures = replay.truth:build(number), replay.truth:failures(number)
  local run = histories.present(replay.truth, number, replay.is_wanted)
  local faults = faults_of(run.tests, failures)
  local subject = upcoming {
    project = replay.project, version = about.id or tostring(number), tests = run.tests,
    history = replay.known:before(first_unknown):select(run.tests),
    change = about.changed and { classes = about.changed, methods = {}, places = {} },
    faults = replay.shows_answer and faults or nil,
    runs = replay.shows_answer and { new = run } or nil,
  }
  return {
    number = number, run = run, failures = failures, first_unknown = first_unknown,
    faults = faults, subject = subject,
  }
end

---@param technique ordo.Technique
---@param own? table Its options.
---@param replay ordo.Replay
---@param build ordo.ReplayedBuild
---@return any made An order or a selection; nil if the build lacks an input, which it then notes.
local function apply(technique, own, replay, build)
  local given = { together = replay.given.together, seed = replay.seed + build.number }
  for name, value in pairs(options.check(own, technique.options)) do
    given[name] = value
  end
  local lack = technique:lacks(build.subject, given)
  if lack then
    build.lacks, build.lacking = lack, technique.name
    return nil
  end
  return technique(build.subject, given)
end

---@param replay ordo.Replay
---@param build ordo.ReplayedBuild
---@return ordo.Order
local function order_of(replay, build)
  return apply(replay.technique, replay.given.options, replay, build)
    or techniques.all.original(build.subject, { together = replay.given.together })
end

---Selects the build's tests, and strikes the others from what later builds know.
---@param replay ordo.Replay
---@param build ordo.ReplayedBuild
---@return ordo.Selection
local function selection_of(replay, build)
  local selector = assert(replay.selector)
  local chosen = apply(selector, replay.given.select_options, replay, build)
    or selections.new(build.subject, function() return true end)
  histories.forget(replay.known, build.number, chosen:left_out():names())
  return chosen
end

---The failures of tests that did not fail when they last ran.
---@param replay ordo.Replay
---@param build ordo.ReplayedBuild
---@return string[]
local function new_failures(replay, build)
  local past, new = replay.truth:before(build.first_unknown):select(build.failures), {}
  for i, last_failed in ipairs(past:average("failed", 1)) do
    if last_failed ~= 1 then
      table.insert(new, build.failures[i])
    end
  end
  return new
end

---A skipped test that has no duration took no time. Any other gets the schedule's estimate.
---@param run ordo.Run
---@return (number|false)[] durations
---@return boolean is_timed
local function durations_of(run)
  if not lists.find(run.durations, tonumber) then
    return run.durations, false
  end
  local durations = {}
  for test, seconds in ipairs(run.durations) do
    durations[test] = seconds or run.verdicts[test] == "skip" and 0
  end
  return durations, true
end

---@param replay ordo.Replay
---@param build ordo.ReplayedBuild
---@param order ordo.Order|ordo.Selection
---@return ordo.ReplayRow[] rows One for each kind of failure that the build has.
local function score(replay, build, order)
  local given, tests = replay.given, build.run.tests
  local durations, is_timed = durations_of(build.run)
  local ran = schedule(order, durations, {
    together = given.together, workers = given.workers, budget = given.budget,
    least = given.least or LEAST_SECONDS,
  })
  local rows = {}
  local function add(kind, failed, row)
    row.build, row.id, row.failures = build.number, build.subject.version, kind
    row.failed, row.tests, row.lacks, row.lacking = #failed, #tests, build.lacks, build.lacking
    row.seconds_to_failure = is_timed and row.seconds_to_failure or nil
    if replay.selector then
      row.selected, row.time_saved = #order, ran.time_saved
    end
    table.insert(rows, row)
  end
  local all = ran:score(build.faults)
  if all then
    add("all", build.failures, all)
    local new = new_failures(replay, build)
    local scores = new[1] and ran:score(#new == #build.failures and build.faults
      or faults_of(tests, new))
    if scores then
      add("new", new, scores)
    end
  elseif replay.selector then
    add("none", {}, {})
  end
  return rows
end

---@param replay ordo.Replay
---@param build ordo.ReplayedBuild
---@param is_scored boolean
---@return ordo.ReplayRow[]
local function run_build(replay, build, is_scored)
  local order = replay.selector and is_scored and selection_of(replay, build) --[[@as any]]
  -- The order of a build that passes changes no score.
  if build.failures[1] then
    local whole = order_of(replay, build)
    order = order and order:ordered(whole) or whole
    if replay.given.each then
      replay.given.each(build.subject.version, order, build.subject)
    end
  end
  return is_scored and score(replay, build, order) or {}
end

---Replays a history. Each build in which a test failed is ordered from the builds before it, its
---own tests' names and its changed files, and is scored with its true durations, or without them as
---if all tests took the same time.
---@param source ordo.Subject|ordo.History|ordo.Run[]|string A history, a subject with one, or the
---path of one project.
---@param technique? ordo.Technique|ordo.TechniqueFields|string "soonest" by default.
---@param given? ordo.ReplayOptions
---@return ordo.ReplayRow[] rows For `ordo.results`, or to return from a study's cell.
local function replay_history(source, technique, given)
  given = options.check(given, RULES)
  local truth, project = history_of(source)
  local replay = {
    technique = techniques.new(technique or "soonest"), seed = rng.of(given):integer(0, 1 << 40),
    selector = given.select and techniques.new_selector(given.select), given = given,
    project = project, truth = truth, known = given.select and histories.copy(truth) or truth,
    is_wanted = lists.set(truth:tests()),
  }
  -- Adding the faults and the run to each build's subject takes time, so it is done only when
  -- something may read them: `each`, or a bound such as `optimal`. Options may name a bound too, to
  -- break ties.
  replay.shows_answer = given.each ~= nil or replay.technique.bound or given.options ~= nil
    or given.select_options ~= nil or replay.selector ~= nil and replay.selector.bound
  local rows, first_of_batch = {}, {}
  for number = 1, #truth do
    local batch = truth:build(number).batch or number
    first_of_batch[batch] = first_of_batch[batch] or number
    local is_scored = number > (given.warmup or USUAL_WARMUP)
    local is_selected = is_scored and given.select
    local is_ordered = (is_scored or given.each) and #truth:failures(number) > 0
    if is_selected or is_ordered then
      local build = build_of(replay, number, first_of_batch[batch])
      lists.extend(rows, run_build(replay, build, is_scored))
    end
  end
  return rows
end

return replay_history
