-- Checks that the selector `confidence` catches as many failing builds as it says. Each history is
-- replayed with weights that were fitted on the others, and never learns a left-out test's result.
local cases = require "soonest.cases"
local descent = require "soonest.descent"
local ordo = require "ordo"

local lists = ordo.lists

local options = ordo.options {
  description = "Replays histories of builds with selection up to a confidence.",
  corpus = {},
  { "confidence", default = { 0.8, 0.9, 0.95, 0.99 }, quick = { 0.9 }, help = "A level to try." },
}

-- Runs the tests that failed most recently for their cost, within a share of the expected time.
local baseline = ordo.selector {
  name = "recently-failed", uses = { "history", "durations" }, options = { share = "number" },
  select = function(subject, given)
    local order = ordo.vector(ordo.techniques["recently-failed-per-cost"](subject))
    local costs = ordo.vector(subject:expected_durations()):clamp(0.001)[order]
    return order[(costs:cumsum() - costs / 2):le(given.share * costs:sum())]
  end,
}

---A build is caught if any of its failing tests runs.
---@param project ordo.Subject
---@param selector ordo.Selector|string
---@param given table
---@return table row
local function replayed(project, selector, given)
  local builds = ordo.results(ordo.replay(project, "original", {
    select = selector, select_options = given,
  })):with { caught = function(row) return row.first_failure and 1 or 0 end }
  local all, new = builds:where { failures = "all" }, builds:where { failures = "new" }
  return {
    time_saved = builds:where(function(row) return row.failures ~= "new" end):mean "time_saved",
    caught = all:mean "caught", builds = #all, new_caught = new:mean "caught", new_builds = #new,
  }
end

local corpus = ordo.corpus(options.corpus)
local observed = cases.observe(corpus)

local results = ordo.study {
  subjects = corpus,
  grid = { confidence = options.confidence },
  prepare = function(project)
    return descent.fit_without(project.project, {}, observed, options)
  end,
  run = function(project, cell, _, weights)
    local own = replayed(project, "confidence", { confidence = cell.confidence, mix = weights })
    local other = replayed(project, baseline, { share = 1 - own.time_saved })
    own.selector, other.selector = "confidence", baseline.name
    return { own, other }
  end,
}

---@param part ordo.Results One row for each project.
---@param column string
---@param count string The column that counts the builds behind it.
---@return number share Of all the builds of all the projects.
local function pooled(part, column, count)
  return ordo.vector(part:column(column)):dot(part:column(count)) / lists.sum(part:column(count))
end

local report = ordo.report { title = "Selection up to a confidence" }
local means = results:group({ "confidence", "selector" }, function(part)
  local new = assert(part:interval "new_caught")
  return {
    time_saved = part:mean "time_saved", caught = part:mean "caught",
    lowest = ordo.vector(part:column "caught"):min(),
    new_caught = new.estimate, new_low = new.low, new_high = new.high,
    new_pooled = pooled(part, "new_caught", "new_builds"),
    new_lowest = ordo.vector(part:column "new_caught"):min(),
  }
end)
report:table("means", ordo.results(lists.map(means, function(row) return row end), {
  "confidence", "selector", "time_saved", "caught", "lowest", "new_caught", "new_low", "new_high",
  "new_pooled", "new_lowest",
}), {
  caption = "Means of the projects, with the lowest project, and for builds with a new failure the "
    .. "95% interval and the share of all such builds. The baseline aims at the same saving.",
})
report:table("projects", results:where { selector = "confidence" }
  :pivot { rows = { "project", "new_builds" }, columns = "confidence", value = "new_caught" },
  { caption = "The share of the builds with a new failure in which one of those tests runs." })
report:write()
