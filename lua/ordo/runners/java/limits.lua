---What Ordo may do with an execution of Surefire or Failsafe, from what the agent says of it.
local lists = require "ordo.util".lists
local run_order = require "ordo.runners.java.listing".run_order

local limits = {}

local JUNIT_PROVIDERS = lists.set {
  "JUnit3Provider", "JUnit4Provider", "JUnitCoreProvider", "JUnitPlatformProvider",
}
local PUBLISHING_PHASES = lists.set { "deploy", "site-deploy" }
-- A goal that is named in the command is safe to repeat if it has one of these words in it.
local REPEATABLE_GOALS = {
  "check", "clean", "compile", "enforce", "failsafe", "jacoco", "japicmp", "javadoc", "report",
  "resources", "surefire",
}
-- With these, Surefire saves statistics in the module's folder after each run.
local LEARNING_RUN_ORDERS = { "balanced", "failedfirst" }

---@param text string
---@param words string[]
---@return boolean
local function has_any(text, words)
  return lists.filter(words, function(word) return text:find(word, 1, true) end)[1] ~= nil
end

---@param question ordo.AgentFields
---@return string? why Why Surefire's list of classes does not decide what runs, or in what order.
local function why_classes_do_not_decide(question)
  if question.suite_file[1] then
    return "TestNG's suite file chooses the tests"
  end
  -- TestNG's dependencies cross classes. From Surefire 3.6 it runs under JUnit's provider.
  for _, entry in ipairs(question.class_path) do
    if entry:find "/testng%-%d[^/]*%.jar$" then
      return "TestNG's tests may depend on other classes"
    end
  end
  for _, provider in ipairs(question.provider) do
    if not JUNIT_PROVIDERS[provider:match "[^.]*$"] then
      return ("the provider %s is not one of JUnit's"):format(provider)
    end
  end
end

---A build in another order may have to be confirmed by a second build.
---@param question ordo.AgentFields
---@return string? why
function limits.why_it_must_not_run_twice(question)
  for _, goal in ipairs(question.requested) do
    local is_phase = not goal:find ":"
    if PUBLISHING_PHASES[goal] or not is_phase and not has_any(goal, REPEATABLE_GOALS) then
      return ("`%s` may not be safe to run a second time"):format(goal)
    end
  end
end

---Sets a listing's `keeps_order`, `indivisible` and `can_recheck`.
---@param listing ordo.Listing
---@param question ordo.AgentFields
function limits.apply(listing, question)
  listing.indivisible = why_classes_do_not_decide(question)
  listing.keeps_order = listing.indivisible or limits.why_it_must_not_run_twice(question)
  -- A recheck skips the later phases, which start what integration tests need.
  listing.can_recheck = not listing.indivisible
    and question.goal[1] == "maven-surefire-plugin:test" and (question.phase[1] or "test") == "test"
    and not has_any(run_order(question), LEARNING_RUN_ORDERS)
end

return limits
