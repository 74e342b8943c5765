-- Fits the weights of `soonest`, and scores each project with weights that were fitted without it.
-- Give it histories of builds and corpora of releases: each kind has signals that the other lacks.
local cases = require "soonest.cases"
local descent = require "soonest.descent"
local ordo = require "ordo"
local shipped = require "ordo.techniques.soonest.weights".weights

local lists, soonest = ordo.lists, ordo.techniques.soonest

local options = ordo.options {
  description = "Fits soonest's weights, leaving one project out at a time.",
  corpus = { "java-releases" },
  { "write", help = "Where to write the weights: lua/ordo/techniques/soonest/weights.lua." },
}

local HEADER = [[
---The weight of each of `soonest`'s signals. `ordo scripts/fitting/soonest.lua --write FILE` makes
---this file, and lists in `fitted_on` the checksum of each corpus that it read.
]]

---@param path string
---@param fitted table<string, number>
local function write_weights(path, fitted)
  local lines = { HEADER .. "return {", ("  seed = %d,"):format(options.seed), "  fitted_on = {" }
  for _, name in ipairs(options.corpus) do
    local corpus = ordo.corpus(name)
    table.insert(lines, ("    { corpus = %q, subjects = %d, checksum = %q },")
      :format(name:match "([^/]+)/*$", #corpus, corpus:checksum()))
  end
  table.insert(lines, "  },\n  weights = {")
  for _, name in ipairs(lists.sorted_keys(shipped)) do
    table.insert(lines, ("    %s = %g,%s"):format(name, fitted[name] or shipped[name],
      fitted[name] and "" or " -- Not fitted: no subject of these corpora has this signal."))
  end
  table.insert(lines, "  },\n}\n")
  local draft = assert(io.open(path .. ".part", "w"))
  assert(draft:write(table.concat(lines, "\n")))
  assert(draft:close())
  assert(os.rename(path .. ".part", path))
end

---@param path string
---@return boolean
local function may_replace(path)
  local existing <close> = io.open(path)
  return not existing or existing:read(#HEADER) == HEADER
end

-- The other techniques that come near it on some corpus of releases.
local PEERS = {
  "quickest", "cost-additional", "bm25-per-cost", "decay-and-names", "ordo-change",
  "ordo-per-cost", "ordo-change-per-cost",
}

---@param subject ordo.Subject
---@param technique ordo.Technique
---@param weights? table<string, number> For `soonest`.
---@return table<string, number> apfdc By measure.
local function scores_of(subject, technique, weights)
  local scores = {}
  if not subject:has "faults" then
    local builds = ordo.results(ordo.replay(subject, technique, { options = { mix = weights } }))
    for key, part in builds:groups "failures" do
      scores[key.failures .. " failures"] = part:mean "apfdc"
    end
    return scores
  end
  local suite = cases.suite_of(subject)
  local function apfdc(view, together)
    local order = technique(view, { mix = weights, together = together })
    return ordo.apfdc(order, suite:faults(), cases.true_seconds(suite))
  end
  for name, view in pairs(cases.views_of(suite)) do
    if not technique:lacks(view) then
      scores[name], scores[name .. ", classes together"] = apfdc(view), apfdc(view, "class")
    end
  end
  return scores
end

if options.write and not may_replace(options.write) then
  ordo.fail("%s is not a file of soonest's weights, so it is left as it is", options.write)
end
local corpus = ordo.corpus(options.corpus)
local observed = cases.observe(corpus)
local fitted = descent.fit(observed, options)
if options.write then
  write_weights(options.write, fitted)
end

local rows, fitted_without = {}, {}
for _, subject in ipairs(corpus) do
  local function add(ordered_by, scores)
    for _, measure in ipairs(lists.sorted_keys(scores)) do
      table.insert(rows,
        { corpus = subject.corpus, measure = measure, by = ordered_by, apfdc = scores[measure] })
    end
  end
  local project = subject.project
  fitted_without[project] = fitted_without[project]
    or descent.fit_without(project, fitted, observed, options)
  add("project left out", scores_of(subject, soonest, fitted_without[project]))
  add("fitted on all", scores_of(subject, soonest, fitted))
  if subject:has "faults" then
    for _, name in ipairs(PEERS) do
      add(name, scores_of(subject, ordo.techniques[name]))
    end
  end
  subject:release()
end

local report, scores = ordo.report { title = "The weights of soonest" }, ordo.results(rows)
report:table("weights", ordo.results(lists.map(lists.sorted_keys(fitted), function(name)
  return { signal = name, weight = ("%g"):format(fitted[name]) }
end), { "signal", "weight" }), { caption = "Fitted on all projects." })
report:table("scores", scores:group({ "corpus", "measure", "by" }, { apfdc = "mean" })
  :pivot { rows = { "corpus", "measure" }, columns = "by", value = "apfdc" },
  { caption = "APFDc: the mean over the histories, or over the pairs of releases." })
report:write()
