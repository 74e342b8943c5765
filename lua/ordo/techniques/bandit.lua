---A multi-armed bandit, as in the tool COLEMAN (its policy FRRMAB with the reward RNFail). Each
---test is an arm. Running it is a pull, which earns a reward of 1 if it fails.
local ordo = require "ordo.primitives"

local WINDOW, EXPLORATION = 100, 0.3

---Adds a build to the window's counts, or takes it out.
---@param window { rewards: table, pulls: table }
---@param run ordo.Run
---@param sign 1|-1
local function count(window, run, sign)
  for row, test in ipairs(run.tests) do
    local verdict = run.verdicts[row]
    if verdict and verdict ~= "skip" then
      window.pulls[test] = (window.pulls[test] or 0) + sign
      window.rewards[test] = (window.rewards[test] or 0) + (verdict == "pass" and 0 or sign)
    end
  end
end

---@param window table
---@param past ordo.History
local function slide(window, past)
  window.pulls, window.rewards = window.pulls or {}, window.rewards or {}
  count(window, past:run(#past), 1)
  if #past > WINDOW then
    count(window, past:run(#past - WINDOW), -1)
  end
end

---@param subject ordo.Subject
---@return ordo.Vector rewards By test, its failures within the window.
---@return ordo.Vector pulls Its runs.
local function arms_of(subject)
  local window, tests = subject:history():fold(slide), subject:tests()
  local function by_test(counts)
    return ordo.vector(ordo.lists.map(tests, function(test) return counts[test] or 0 end))
  end
  return by_test(window.rewards), by_test(window.pulls)
end

local bandit = ordo.technique {
  name = "bandit",
  summary = "a test's share of the last 100 builds' failures, plus a bonus for few runs",
  needs = { "history" },
  score = function(subject)
    local rewards, pulls = arms_of(subject)
    local spread = ordo.full(#pulls, 2 * math.log(1 + pulls:sum()))
    return rewards / math.max(rewards:sum(), 1) + (spread / pulls:clamp(1)):sqrt() * EXPLORATION
  end,
  explain = function(subject)
    return ordo.reasons.format("failed in %d of its %d recent runs", arms_of(subject))
  end,
}

return { bandit, ordo.per_cost(bandit) }
