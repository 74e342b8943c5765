-- The leaderboard's tables, from the rows of one board.
local ordo = require "ordo"

local standings = {}

---@param runs ordo.Results
---@param column string
---@return number? mean Of the projects' means, over the rows that have a value.
local function mean_of_projects(runs, column)
  local having = runs:where(function(run) return run[column] ~= nil end)
  return #having > 0 and having:interval(column, { resamples = 1 }).estimate or nil
end

---How much ties matter, on the subjects where they were also broken at random.
---@param runs ordo.Results Of one technique.
---@param score string
---@return number? shift What breaking them at random adds to the mean score.
---@return number? swing The mean distance between a subject's best and worst way to break them.
local function sensitivity(runs, score)
  local by_subject = runs:group({ "project", "version" }, function(part)
    local at_random = part:where(function(run) return run.ties == "random" end)
    if #at_random == 0 then
      return {}
    end
    local scores, usual = ordo.vector(part:column(score)), part:where { ties = "first" }
    local shift = at_random:mean(score) - usual:mean(score)
    return { shift = shift, swing = scores:max() - scores:min() }
  end)
  local shift = mean_of_projects(by_subject, "shift")
  return shift, shift and by_subject:where(function(row) return row.swing end):mean "swing"
end

---Holm's correction over the techniques that are not bounds.
---@param rows table[] Their `p` is changed.
local function correct(rows)
  for _, row in ipairs(rows) do
    if row.bound or row.p ~= row.p then
      row.p = nil
    end
  end
  local tested = ordo.lists.filter(rows, function(row) return row.p end)
  local uncorrected = ordo.lists.map(tested, function(row) return row.p end)
  for i, p in ipairs(ordo.stats.adjust(uncorrected, "holm")) do
    tested[i].p = p
  end
end

---@param board ordo.Results
---@param options table The leaderboard's.
---@return ordo.Results
function standings.of_techniques(board, options)
  local score, rows = options.score, {}
  local baseline = board:where(function(run)
    return run.technique == options.baseline and run.ties == "first"
  end)
  for key, runs in board:groups { "technique" } do
    local name, usual = key.technique, runs:where { ties = "first" }
    local mean = assert(usual:interval(score))
    local lead = name ~= options.baseline and #baseline > 0
      and usual:append(baseline)
        :compare(score, { technique = name }, { technique = options.baseline })
      or {}
    local times = runs:group({ "project", "version" }, { seconds = "median" })
    local row = {
      technique = name, bound = runs:find(function(run) return run.bound end) ~= nil,
      low = mean.low, high = mean.high, lead = lead.estimate, p = lead.p,
      ms = 1000 * times:mean "seconds", n = mean.n,
    }
    local shift, swing = sensitivity(runs, score)
    row.random_ties, row.tie_swing = shift and mean.estimate + shift, swing
    for _, column in ipairs { "apfd", "apfdc", "first_failure", "napfd" } do
      row[column] = mean_of_projects(usual, column)
    end
    table.insert(rows, row)
  end
  correct(rows)

  table.sort(rows, function(left, right)
    local lead = left[score] - right[score]
    return lead > 0 or lead == 0 and left.technique < right.technique
  end)
  local rank = 0
  for _, row in ipairs(rows) do
    rank = rank + (row.bound and 0 or 1)
    row.rank, row.bound = row.bound and "bound" or tostring(rank), nil
  end
  return ordo.results(rows, {
    "rank", "technique", score, "low", "high", "lead", "p", "random_ties", "tie_swing", "ms", "n",
    score == "apfd" and "apfdc" or "apfd", "first_failure", "napfd",
  })
end

local SELECTION_SCORES = { "missed", "tests_saved", "time_saved", "safety", "precision" }

---Saving time and missing faults pull against each other, so selectors have no rank.
---@param board ordo.Results
---@return ordo.Results table Those that miss the least come first.
function standings.of_selectors(board)
  local rows = {}
  for key, runs in board:groups { "technique" } do
    local is_bound = runs:find(function(run) return run.bound end)
    local row = { selector = key.technique .. (is_bound and " (bound)" or ""), n = #runs }
    for _, column in ipairs(SELECTION_SCORES) do
      row[column] = mean_of_projects(runs, column)
    end
    table.insert(rows, row)
  end
  return ordo.results(rows, { "selector", "n", table.unpack(SELECTION_SCORES) })
    :sort { "missed", "-tests_saved" }
end

return standings
