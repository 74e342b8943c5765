-- Ranks every technique that a corpus has the inputs for, on real faults and on mutants.
-- `--technique FILE` ranks yours with them.
local ordo = require "ordo"

local options = ordo.options {
  description = "Ranks the techniques by APFD or APFDc, on real faults and on mutants.",
  corpus = "java-releases",
  { "technique", default = {}, help = "A technique of your own: a Lua file or a program." },
  { "only", default = {}, help = "A built-in technique to rank, in the place of all." },
  { "baseline", default = "additional", help = "What the others are tested against." },
  { "repeats", default = 5, quick = 2, least = 1, help = "Runs with random choices or ties." },
  { "source", choices = { "dynamic", "static" }, help = "Of the coverage; dynamic by default." },
  { "unit", help = "Of the coverage; the finest by default." },
  { "score", default = "apfd", choices = { "apfd", "apfdc" }, cosmetic = true,
    help = "What to rank by." },
  { "together", choices = { "class", "module" }, help = "What the runner keeps together." },
  { "workers", default = 1, least = 1, help = "How many tests or groups run at once." },
  { "budget", default = "50%", help = "For NAPFD: seconds, or a share of the suite's time." },
  { "without_change", default = false, help = "Hide the change from every technique." },
}

local LEAST_SECONDS = 0.0001
local SCORE = ({ apfd = "APFD", apfdc = "APFDc" })[options.score]

---@param format string
---@param ... any
local function refuse(format, ...)
  io.stderr:write("leaderboard: ", format:format(...), "\n")
  os.exit(1)
end

---@return table<string, ordo.Technique> by_name
---@return string[] names
local function entrants()
  local by_name, names = {}, {}
  for name, technique in pairs(ordo.techniques) do
    by_name[name] = (#options.only == 0 or name == options.baseline) and technique or nil
  end
  for _, name in ipairs(options.only) do
    by_name[name] = ordo.techniques[name] or refuse("there is no technique '%s'", name)
  end
  for _, path in ipairs(options.technique) do
    for _, technique in ipairs(ordo.find_techniques(path)) do
      if (by_name[technique.name] or ordo.techniques[technique.name] or technique) ~= technique then
        refuse("%s: the name '%s' is taken (choose another)", path, technique.name)
      end
      by_name[technique.name] = technique
    end
  end
  if not by_name[options.baseline] then
    refuse("there is no technique '%s' to be the baseline", options.baseline)
  end
  for name in pairs(by_name) do
    names[#names + 1] = name
  end
  table.sort(names)
  return by_name, names
end

local techniques, names = entrants()

---The suite to order, the faults of each board, and the mutants that techniques may learn from.
---Those are a random half, and no technique is scored on them.
---@param subject ordo.Subject
---@param rng ordo.Rng
---@return { suite: ordo.Subject, boards: table<string, ordo.Matrix>, kills: ordo.Matrix? }
local function prepare(subject, rng)
  local suite = subject:view { tests = subject:has("faults", "real") and "all" or "regression" }
  local kind = suite:fault_kinds()[1]
  local boards = { real = kind and not kind:find "mutant" and suite:faults(kind) or nil }
  if not suite:has("faults", "mutant") then
    return { suite = suite, boards = boards }
  end

  local mutants = suite:faults "mutant"
  -- Where the change is the fix, only its classes were mutated, which gives the answer away.
  if suite:has "change" and suite:change().bound then
    boards.mutants = mutants
    return { suite = suite, boards = boards }
  end
  local halves = { {}, {} }
  for mutant = 1, select(2, mutants:size()) do
    table.insert(halves[rng:integer(2)], mutant)
  end
  boards.mutants = mutants:select { units = halves[1] }
  return { suite = suite, boards = boards, kills = mutants:select { units = halves[2] } }
end

---Scores an order as the runner would run it. Without durations there are no scores in time.
---@param order ordo.Order
---@param suite ordo.Subject
---@param faults ordo.Matrix
---@param in_full boolean Whether more is wanted than the score to rank by.
---@return table? row
local function scored(order, suite, faults, in_full)
  if not (in_full or options.together or options.workers > 1 or options.score ~= "apfd") then
    local apfd = ordo.apfd(order, faults)
    return apfd and { apfd = apfd }
  end
  local durations = suite:has("run", "new") and suite:run().durations
    or suite:has "durations" and suite:durations()
  local is_timed = ordo.lists.filter(durations or {}, tonumber)[1]
  durations = durations or ordo.lists.map(order:list(), function() return 0 end)
  local function within(budget)
    return ordo.schedule(order, durations, {
      together = options.together, workers = options.workers, least = LEAST_SECONDS,
      budget = budget,
    }):score(faults)
  end
  local whole = within()
  return whole and {
    apfd = whole.apfd, apfdc = is_timed and whole.apfdc,
    first_failure = is_timed and whole.seconds_to_failure,
    napfd = is_timed and in_full and within(options.budget).napfd or nil,
  }
end

---One row for each run and board. Run 0 breaks ties by input order, and the others at random.
---@param cell { technique: string }
---@param rng ordo.Rng
---@param prepared table
---@return table[] rows
local function score(_, cell, rng, prepared)
  local technique, suite, rows = techniques[cell.technique], prepared.suite, {}
  local given = { source = options.source, unit = options.unit, rng = rng }
  local seen = options.without_change and not technique.bound and suite:blind() or suite
  given.together = options.together
  given.kills = technique.options.kills and prepared.kills
  if technique:lacks(seen, given) then
    return rows
  end
  for run = technique.random and 1 or 0, options.repeats do
    given.ties = run > 0 and not technique.random and "random" or nil
    local order, seconds
    for _, board in ipairs { "real", "mutants" } do
      -- Mutants die under the run being ordered, so its failing tests stand out by killing none.
      local faults = (board == "mutants" or not given.kills) and prepared.boards[board] or nil
      if faults and (not order or technique.bound) then
        given.faults = technique.options.faults and faults
        local start = ordo.clock()
        order = technique(seen, given)
        seconds = ordo.clock() - start
      end
      local row = faults and scored(order, suite, faults, not given.ties)
      if row then
        row.board, row.ties, row.seconds = board, given.ties or "first", seconds
        row.bound, rows[#rows + 1] = technique:is_bound(seen, given), row
      end
    end
  end
  return rows
end

local results = ordo.study {
  name = "leaderboard",
  subjects = ordo.corpus(options.corpus),
  grid = { technique = names },
  prepare = prepare,
  run = score,
}:where(function(row) return row[options.score] ~= nil end)

---@param runs ordo.Results Of one technique on one board.
---@return number? shuffled The mean score when ties break at random.
---@return number? swing The mean distance between a subject's best and worst way to break them.
local function sensitivity(runs)
  local shuffled = runs:where { ties = "random" }:interval(options.score, { resamples = 1 })
  local swings = runs:group({ "project", "version" }, function(part)
    local scores = part:column(options.score)
    return { swing = math.max(table.unpack(scores)) - math.min(table.unpack(scores)) }
  end)
  return shuffled and shuffled.estimate, shuffled and swings:mean "swing"
end

---@param board ordo.Results
---@return ordo.Results
local function standings(board)
  local usual = board:where { ties = "first" }
  local rows, tested, ps = {}, {}, {}
  for key, runs in board:groups { "technique" } do
    local name = key.technique
    local own = runs:where { ties = "first" }
    local mean = assert(own:interval(options.score))
    local lead = name ~= options.baseline
      and usual:compare(options.score, { technique = name }, { technique = options.baseline })
      or {}
    local shuffled, swing = sensitivity(runs)
    local times = runs:group({ "project", "version" }, { seconds = "median" })
    local row = {
      technique = name, bound = #runs:where { bound = true } > 0,
      low = mean.low, high = mean.high, lead = lead.estimate, random_ties = shuffled,
      tie_swing = swing, ms = 1000 * times:mean "seconds", n = mean.n,
    }
    for _, column in ipairs { "apfd", "apfdc", "first_failure", "napfd" } do
      local having = own:where(function(run) return run[column] ~= nil end)
      row[column] = #having > 0 and having:interval(column, { resamples = 1 }).estimate or nil
    end
    rows[#rows + 1] = row
    if lead.p and lead.p == lead.p and not row.bound then
      tested[#tested + 1], ps[#ps + 1] = row, lead.p
    end
  end
  for i, p in ipairs(ordo.stats.adjust(ps, "holm")) do
    local row = tested[i]
    row.p = p
  end

  table.sort(rows, function(left, right)
    local lead = left[options.score] - right[options.score]
    return lead > 0 or lead == 0 and left.technique < right.technique
  end)
  local rank = 0
  for _, row in ipairs(rows) do
    rank = rank + (row.bound and 0 or 1)
    row.rank, row.bound = row.bound and "bound" or tostring(rank), nil
  end
  return ordo.results(rows, {
    "rank", "technique", options.score, "low", "high", "lead", "p", "random_ties", "tie_swing",
    "ms", "n", options.score == "apfd" and "apfdc" or "apfd", "first_failure", "napfd",
  })
end

local report = ordo.report { title = "Leaderboard" }
report:text("%s is the mean of the projects' means over n subjects, with a 95%% interval that "
  .. "resamples projects, then versions. The lead is over %s on the same subjects, and p is "
  .. "Wilcoxon's, corrected by Holm's method. Ties go to the earlier test; random_ties is the "
  .. "score when they break at random, and tie_swing how far that moves a subject's score from "
  .. "worst to best. ms is the time for one order, once its inputs are loaded and joined. "
  .. "first_failure is in seconds, and napfd counts the tests that end within %s. A bound sees the "
  .. "faults, or a change that is the fix itself.", SCORE, options.baseline, options.budget)

for _, board in ipairs { { "real", "Real faults" }, { "mutants", "Mutants" } } do
  local runs = #results > 0 and results:where { board = board[1] } or results
  report:section(board[2])
  if #runs == 0 then
    report:text(("The corpus has none that a test detects, or no %s for them."):format(SCORE))
  else
    local ranked = standings(runs)
    report:table(board[1], ranked, { digits = { lead = "+", p = "p", ms = 1 } })
    local axes = { label = "technique", value = options.score, low = "low", high = "high" }
    report:figure(board[1] .. "_intervals", ordo.plot.intervals(ranked, axes),
      { caption = "Mean " .. SCORE .. ", with 95% intervals." })
  end
end

local absent = {}
for _, name in ipairs(names) do
  absent[#absent + 1] = (#results == 0 or not results:find { technique = name }) and name or nil
end
if #absent > 0 then
  report:text("Not ranked, for want of their inputs: %s.", table.concat(absent, ", "))
end
report:write()
