---Walks a history: orders each build from what came before it, and scores the order.
local corpus = require "ordo.subject".corpus
local fail = require "ordo.util".fail
local histories = require "ordo.data".history
local lists = require "ordo.util".lists
local matrix = require "ordo.data".matrix
local options = require "ordo.util".options
local rng = require "ordo.util".rng
local schedule = require "ordo.score.schedule"
local subjects = require "ordo.subject".subject
local techniques = require "ordo.order".technique

---@class ordo.ReplayOptions: ordo.ScheduleOptions, ordo.RandomOptions
---@field warmup? integer How many builds are only history; 20 by default.
---@field least? number No test takes less; 0.001 s by default.
---@field options? ordo.TechniqueOptions The technique's.
---@field each? fun(build: string, order: ordo.Order, subject: ordo.Subject) Is given the id, the
---order and the subject of each build in which a test failed, those of the warm-up too.

---@class ordo.ReplayRow: ordo.ScheduleScores
---@field build integer From 1 for the oldest.
---@field id string
---@field failures "all"|"new" Which failing tests were scored, each as one fault. A failure is new
---if its test did not fail when it last ran.
---@field failed integer How many those are.
---@field tests integer
---@field lacks? string What the technique needed and this build lacked. It ran in input order.

local RULES = {
  warmup = "integer", options = "table", each = "function", rng = "rng", seed = "integer",
  together = "string|table", workers = "integer", budget = "number|string", least = "number",
}
local USUAL_WARMUP, LEAST_SECONDS = 20, 0.001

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
  local fault_of = lists.positions(failed)
  local rows = lists.map(tests, function(test) return { fault_of[test] } end)
  return matrix.new(rows, { tests = tests, units = failed })
end

---A build as a subject. Its faults and its run are hidden from all but bounds, like any subject's.
---@param history ordo.History
---@param build integer
---@param run ordo.Run
---@param project string
---@return ordo.Subject
local function subject_of(history, build, run, project)
  local about, tests = history:build(build), run.tests
  local past, new = history:before(build):select(tests), {}
  for test, seen in ipairs(build > 1 and past:average("skipped", 1) or {}) do
    new[#new + 1] = not seen and tests[test] or nil
  end
  return subjects.new {
    project = project, version = about.id or tostring(build), tests = tests, history = past,
    change = about.changed and { classes = about.changed, methods = {}, places = {} },
    new_tests = new, faults = faults_of(tests, history:failures(build)), runs = { new = run },
  }
end

---@param technique ordo.Technique
---@param subject ordo.Subject
---@param given ordo.ReplayOptions
---@param seed integer
---@return ordo.Order
---@return string? lack
local function order_of(technique, subject, given, seed)
  local own = { together = given.together, seed = seed }
  for name, value in pairs(options.check(given.options, technique.options)) do
    own[name] = value
  end
  local lack = technique:lacks(subject, own)
  if lack then
    return techniques.new "original"(subject, { together = given.together }), lack
  end
  return technique(subject, own)
end

---Replays a history. Each build in which a test failed is ordered from the builds before it, its
---own tests' names and its changed files, and is scored with its true durations, or without them as
---if all tests took the same time.
---@param source ordo.Subject|ordo.History|ordo.Run[]|string A history, a subject with one, or the
---path of one project.
---@param technique? ordo.Technique|ordo.TechniqueFields|string "soonest" by default.
---@param given? ordo.ReplayOptions
---@return ordo.ReplayRow[] rows For `ordo.results`, or to return from a study's cell.
local function replay(source, technique, given)
  given = options.check(given, RULES)
  local ordering, seed = techniques.new(technique or "soonest"), rng.of(given):integer(0, 1 << 40)
  local history, project = history_of(source)
  local wanted, rows = lists.set(history:tests()), {}
  local runner = {
    together = given.together, workers = given.workers, budget = given.budget,
    least = given.least or LEAST_SECONDS,
  }
  for build = 1, #history do
    local is_scored = build > (given.warmup or USUAL_WARMUP)
    if (is_scored or given.each) and history:failures(build)[1] then
      local run = histories.present(history, build, wanted)
      local subject = subject_of(history, build, run, project)
      local order, lack = order_of(ordering, subject, given, seed + build)
      if given.each then
        given.each(subject.version, order, subject)
      end
      local timed = lists.filter(run.durations, function(seconds) return seconds end)[1]
      local ran = schedule(order, run.durations, runner)
      for _, failures in ipairs(is_scored and { "all", "new" } or {}) do
        local failed = failures == "all" and history:failures(build) or history:new_failures(build)
        local row = failed[1] and ran:score(faults_of(run.tests, failed)) --[[@as ordo.ReplayRow?]]
        if row then
          row.build, row.id, row.failures, row.lacks = build, subject.version, failures, lack
          row.failed, row.tests = #failed, #run.tests
          row.seconds_to_failure = timed and row.seconds_to_failure or nil
          rows[#rows + 1] = row
        end
      end
    end
  end
  return rows
end

return replay
