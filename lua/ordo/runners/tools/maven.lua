---Maven's Surefire and Failsafe. An agent inside Maven asks for a plan for each of their
---executions, once Surefire has found the test classes.
local agent = require "ordo.runners.java.agent"
local dependencies = require "ordo.runners.java.dependencies"
local fail = require "ordo.util".fail
local fields = require "ordo.runners.java.fields"
local files = require "ordo.util".files
local journal = require "ordo.runners.java.journal"
local limits = require "ordo.runners.java.limits"
local listings = require "ordo.runners.java.listing"
local lists = require "ordo.util".lists
local process = require "ordo.util".process
local saved_file = require "ordo.runners.tools.saved_file"

local maven = {
  name = "maven", coverage = journal.coverage, dependencies = dependencies,
  silence = "the build ran no tests with Surefire 2.12.1 or later, or a .mavenrc replaced "
    .. "MAVEN_OPTS",
}

---What a session keeps as `session.build`.
---@class ordo.MavenBuild
---@field has_reruns boolean Whether Surefire tries failed tests again.
---@field jacoco_files table<string, ordo.SavedFile> As they were before the session's tests.
---@field has_stray_failure? boolean
---@field executions table<string, ordo.MavenExecution> By the name of the agent's question.

---@param word string
---@return boolean
local function is_maven(word)
  return files.name(word):find "^mvnw?$" ~= nil
end

function maven.recognises(words)
  return lists.find(words, is_maven) ~= nil
end

function maven.check(words, options)
  if options.affected and not is_maven(words[1]) then
    fail("--affected cannot see what else '%s' does; give it the mvn command itself", words[1])
  end
end

function maven.launch(session)
  session.build = { has_reruns = false, jacoco_files = {}, executions = {} }
  local options = { os.getenv "MAVEN_OPTS" or "", agent.install(session) }
  if session.purpose ~= "order" or session:must_be_obeyed() then
    -- Maven's build cache would take a part of the tests for all of them, or skip them next time.
    options[#options + 1] = "-Dmaven.build.cache.enabled=false"
  end
  return { words = session.words, environment = { MAVEN_OPTS = table.concat(options, " ") } }
end

---Only the build knows which classes Surefire finds, so it runs. The agent skips every goal that
---does not compile or list tests.
function maven.preview(session)
  if not is_maven(session.words[1]) then
    fail "--dry-run would run the whole wrapper; give it the mvn command itself"
  end
  local launch = maven.launch(session)
  -- Without the agent the build would run in full. The agent leaves this file as it starts.
  process.run({ session.words[1], "--version" }, { environment = launch.environment })
  if not files.is_file(session.folder .. "/claim") then
    fail "Maven does not load Ordo's agent; a .mavenrc must add to MAVEN_OPTS, not replace it"
  end
  session:run_quietly(launch)
end

---JaCoCo adds each run to its file. A confirming run must replace the first run's coverage, and a
---recheck must leave none.
---@param session ordo.Session
---@param paths string[]
local function save_jacoco_files(session, paths)
  local saved = session.build.jacoco_files
  local before_first = session.purpose == "confirm" and session.first.build.jacoco_files or {}
  for _, path in ipairs(paths) do
    if not saved[path] then
      if before_first[path] then
        before_first[path]:restore()
      end
      saved[path] = saved_file.save(path)
    end
  end
end

---The classes that Surefire is to run, in the plan's order if it has any say in theirs.
---@param plan ordo.Plan
---@param question ordo.AgentFields
---@return string[]
local function planned_classes(plan, question)
  local scanned = question.class
  local is_scanned, position = lists.set(scanned), lists.positions(scanned)
  local rank = lists.positions(lists.distinct(lists.pick(plan.listing.groups, plan.order)))
  local function rank_of(class)
    return rank[listings.group_of(class, is_scanned)]
  end
  local classes = lists.filter(scanned, rank_of)
  if plan.reordered and listings.run_order(question) == "filesystem" then
    table.sort(classes, function(left, right)
      if rank_of(left) ~= rank_of(right) then
        return rank_of(left) < rank_of(right)
      end
      return position[left] < position[right]
    end)
  end
  return classes
end

---The tests of each group in which some have moved. JUnit keeps its own order for the others.
---@param plan ordo.Plan
---@return string[]
local function moved_tests(plan)
  local groups, has_moves = plan.listing.groups, {}
  for place = 2, #plan.order do
    local test, previous = plan.order[place], plan.order[place - 1]
    if groups[test] == groups[previous] and test < previous then
      has_moves[groups[test]] = true
    end
  end
  local moved = lists.filter(plan.order, function(test) return has_moves[groups[test]] end)
  return lists.pick(plan.listing.tests, moved)
end

---Probes are put in as classes load, so either all of a plan's tests are traced or none is.
---Without them `--affected` could leave nothing out, so it traces all and has failures confirmed.
---@param session ordo.Session
---@param plan ordo.Plan
local function settle_tracing(session, plan)
  if plan.listing.keeps_order or next(plan.untraced) and not session.affected then
    plan.coverage = false
  end
  plan.untraced = {}
end

function maven.answer(session, asked, key)
  local question, build = fields.read(asked), session.build
  if question.suite_file[1] and session.purpose == "preview" then
    fail "TestNG's suite file chooses the tests"
  end
  build.has_reruns = build.has_reruns or (tonumber(question.reruns[1]) or 0) > 0
  save_jacoco_files(session, question.jacoco_file)

  local listing = listings.of(session:known(), question)
  limits.apply(listing, question)
  -- A wrapper would take a recheck that passes for a whole build, and go on to its next step.
  listing.can_recheck = listing.can_recheck and is_maven(session.words[1])
  build.executions[key] = { question = question, listing = listing, asked_at = os.time() }
  if session.affected then
    local why = limits.why_it_must_not_run_twice(question)
    if why then
      fail("--affected traces the tests, which may call for a second run, and %s", why)
    end
    dependencies.forget_other_executions(session.affected, listing)
  end
  local plan = session:plan(listing)
  local answer =
    { planned = { "1" }, class = planned_classes(plan, question), test = moved_tests(plan) }
  if not plan.is_whole then
    answer.leaves_out = { "1" }
  end
  settle_tracing(session, plan)
  if plan.coverage then
    answer.traces = { "1" }
    answer.watches = session.affected and { "1" }
  end
  return fields.write(answer)
end

---Whether the build failed for something other than a listed test, such as a fork that crashed as
---it ended. Running no test would then not show that failure again.
---@param plans ordo.Plan[]
---@param ending ordo.Ending
---@param results ordo.RunResults
---@return boolean
local function has_stray_failure(plans, ending, results)
  local is_listed, has_failure = {}, false
  for _, plan in ipairs(plans) do
    for _, test in ipairs(plan.listing.tests) do
      is_listed[test] = true
    end
  end
  for row, test in ipairs(results.tests) do
    if results.verdicts[row] == "fail" and not is_listed[test] then
      return true
    end
    has_failure = has_failure or results.verdicts[row] == "fail"
  end
  return ending.code ~= 0 and not has_failure
end

function maven.results(session, ending)
  local build = session.build
  if session.purpose == "recheck" then
    for _, saved in pairs(build.jacoco_files) do
      saved:restore()
    end
  end
  local results = journal.results(session, ending, build.has_reruns)
  build.has_stray_failure = has_stray_failure(session.plans, ending, results)
  return results
end

return maven --[[@as ordo.Runner]]
