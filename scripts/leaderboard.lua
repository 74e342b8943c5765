-- Ranks every technique that a corpus has the inputs for, on real faults and on mutants, and scores
-- the selectors on both. `--technique FILE` ranks yours with them.
local cells = require "leaderboard.cells"
local entrants = require "leaderboard.entrants"
local ordo = require "ordo"
local standings = require "leaderboard.standings"

local lists = ordo.lists

local options = ordo.options {
  description = "Ranks the techniques by APFD or APFDc, on real faults and on mutants.",
  corpus = "java-releases",
  { "technique", default = {}, help = "A technique of your own: a Lua file or a program." },
  { "selector", default = {}, help = "A selector of your own: a Lua file." },
  { "only", default = {}, help = "A built-in technique or selector, in the place of all." },
  { "baseline", default = "additional", help = "What the others are tested against." },
  { "reference", default = "ekstazi", help = "The selector that safety is measured against." },
  { "repeats", default = 5, quick = 2, least = 1, help = "Runs with random choices or ties." },
  { "all_repeats", default = false, help = "Make as many on large subjects, which get fewer." },
  { "source", choices = { "dynamic", "static" }, help = "Of the coverage; dynamic by default." },
  { "unit", help = "Of the coverage; the finest by default." },
  { "score", default = "apfd", choices = { "apfd", "apfdc" }, help = "What to rank by." },
  { "together", choices = { "class", "module" }, help = "What the runner keeps together." },
  { "workers", default = 1, least = 1, help = "How many tests or groups run at once." },
  { "budget", default = "50%", help = "For NAPFD: seconds, or a share of the suite's time." },
  { "without_change", default = false, help = "Hide the change from every technique." },
}

local SCORE = ({ apfd = "APFD", apfdc = "APFDc" })[options.score]
local BOARDS = { { name = "real", title = "Real faults" }, { name = "mutants", title = "Mutants" } }

local techniques, selectors = entrants(options)
local names = lists.sorted_keys(techniques)
for _, name in ipairs(lists.sorted_keys(selectors)) do
  table.insert(names, name)
end

local results = ordo.study {
  name = "leaderboard",
  subjects = ordo.corpus(options.corpus),
  grid = { technique = names },
  prepare = cells.prepare,
  run = function(_, cell, rng, prepared)
    if selectors[cell.technique] then
      return cells.select(selectors[cell.technique], rng, prepared, options)
    end
    return cells.order(techniques[cell.technique], rng, prepared, options)
  end,
}

local report = ordo.report { title = "Leaderboard" }
report:text("%s is the mean of the projects' means over n subjects, with a 95%% interval that "
  .. "resamples projects, then versions. The lead is over %s on the same subjects, and p is "
  .. "Wilcoxon's, corrected by Holm's method. Ties go to the earlier test; random_ties is the "
  .. "score when they break at random, and tie_swing how far that moves a subject's score from "
  .. "worst to best. ms is the time for one order, once its inputs are loaded and joined. "
  .. "first_failure is in seconds, and napfd counts the tests that end within %s. A bound sees the "
  .. "faults, or a change that is the fix itself.", SCORE, options.baseline, options.budget)

for _, board in ipairs(BOARDS) do
  report:section(board.title)
  local ordered = results:where(function(row)
    return row.board == board.name and row[options.score] ~= nil
  end)
  if #ordered == 0 then
    report:text("The corpus has none that a test detects, or no %s for them.", SCORE)
  else
    local ranked = standings.of_techniques(ordered, options)
    report:table(board.name, ranked, { digits = { lead = "+", p = "p", ms = 1 } })
    local axes = { label = "technique", value = options.score, low = "low", high = "high" }
    report:figure(board.name .. "_intervals", ordo.plot.intervals(ranked, axes),
      { caption = "Mean " .. SCORE .. ", with 95% intervals." })
  end

  local selected = results:where(function(row) return row.board == board.name and row.missed end)
  if #selected > 0 then
    report:table(board.name .. "_selectors", standings.of_selectors(selected), {
      caption = "Selection and minimization: the shares of the faults missed, and of the tests and "
        .. ("the time saved. Safety and precision are against %s."):format(options.reference),
    })
  end
end

local is_scored, absence = {}, {}
for _, row in ipairs(results) do
  if row.absent then
    absence[row.technique] = absence[row.technique] or row.absent
  else
    is_scored[row.technique] = true
  end
end

---@param reason string
---@param wording string
local function list_absent(reason, wording)
  local absent = lists.filter(names, function(name)
    return not is_scored[name] and (absence[name] or "input") == reason
  end)
  if absent[1] then
    report:text(wording, table.concat(absent, ", "))
  end
end

list_absent("fix", "Not ranked, since they look at the change, which here is the fix and gives the "
  .. "fault away: %s. With --without-change, those that can do without it are ranked.")
list_absent("input", "Not ranked, for want of their inputs: %s.")
list_absent("error", "Not ranked, since the source text could not be had: %s.")
local failed = results:find(function(row) return row.problem end)
if failed then
  report:text("The source text of %s %s could not be had: %s", failed.project, failed.version,
    failed.problem)
end
report:write()
