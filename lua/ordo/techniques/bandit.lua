---COLEMAN's FRRMAB with the reward RNFail: each test is an arm that pays 1 when it fails.
local ordo = require "ordo.primitives"

local WINDOW, EXPLORATION = 100, 0.3

---@param window { rewards: table, pulls: table, [integer]: ordo.Run }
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
---@return integer[] rewards By test, its failures within the window.
---@return integer[] pulls Its runs.
local function arms_of(subject)
  local window, tests = subject:history():fold(slide), subject:tests()
  return ordo.lists.map(tests, function(test) return window.rewards[test] or 0 end),
    ordo.lists.map(tests, function(test) return window.pulls[test] or 0 end)
end

local bandit = ordo.technique {
  name = "bandit",
  summary = "a test's share of the last 100 builds' failures, plus a bonus for few runs",
  needs = { "history" },
  score = function(subject)
    local rewards, pulls = arms_of(subject)
    local all_rewards, spread = ordo.lists.sum(rewards), 2 * math.log(1 + ordo.lists.sum(pulls))
    return ordo.lists.map(ordo.lists.range(#pulls), function(test)
      return rewards[test] / math.max(all_rewards, 1)
        + EXPLORATION * math.sqrt(spread / math.max(pulls[test], 1))
    end)
  end,
  explain = function(subject)
    return ordo.reasons.format("failed in %d of its %d recent runs", arms_of(subject))
  end,
}

return { bandit, ordo.per_cost(bandit) }
