-- ordo.study: runs the cells of a grid that are not yet in the journal, and gives the results.
local cell = require "ordo.study.cell"
local check = require "ordo.util".options.check
local dependencies = require "ordo.util".dependencies
local exit = require "ordo.util".exit
local fail = require "ordo.util".fail
local failures = require "ordo.study.failures"
local files = require "ordo.util".files
local grids = require "ordo.study.grid"
local host = require "ordo.core.host"
local identity = require "ordo.study.identity"
local invocations = require "ordo.study.invocation"
local journals = require "ordo.study.journal"
local lists = require "ordo.util".lists
local origins = require "ordo.subject".origins
local pending = require "ordo.study.pending"
local pool = require "ordo.study.pool"
local progress = require "ordo.util".progress
local reopen = require "ordo.study.reopen"
local say = require "ordo.util".say
local shards = require "ordo.study.shards"
local slurm = require "ordo.study.slurm"
local system = require "ordo.core.system"
local tabulate = require "ordo.study.tabulate"
local text = require "ordo.util".text

---@class ordo.StudyOptions
---@field run fun(subject: any, cell: table, rng: ordo.Rng, prepared: any): table?, string? Returns
---a row, a list of rows, or nil and the reason for skipping the cell.
---@field subjects? table[] A corpus, or any list of tables with `project` and `version`.
---@field grid? table<string, any[]|integer> Each axis's values, or a count of repeats.
---@field prepare? fun(subject: any, rng: ordo.Rng): any Runs before a worker's first cell of a
---subject, with a generator that depends on the subject alone. `run` gets what it returns.
---@field name? string Names the file NAME.results (default study-1, study-2 and so on).
---@field seed? integer Unless --seed is given (default 1).
---@field jobs? integer Workers, unless --jobs is given (default one for each core).
---@field inputs? table Files, folders and values that the cells depend on and Ordo cannot see,
---such as what a command of `io.popen` reads. Without it, such cells are never reused.

---@class ordo.StudyPlan
---@field invocation ordo.Invocation
---@field study ordo.StudyOptions
---@field grid ordo.Grid
---@field about table
---@field number integer Its place in the script.
---@field outcomes string[] By cell.
---@field identity? ordo.StudyIdentity Only when there is an output folder.

local OPTIONS = {
  run = "function", subjects = "table", grid = "table", prepare = "function", name = "string",
  seed = "integer", jobs = "integer", inputs = "table",
}

---@param study ordo.StudyOptions
---@param invocation ordo.Invocation
---@return ordo.StudyPlan
local function new_plan(study, invocation)
  invocation.started = invocation.started + 1
  local name = study.name or ("study-%d"):format(invocation.started)
  if not study.run then
    fail "a study needs `run`, a function of the subject, the cell and a generator"
  elseif pool.inside_worker() then
    fail "a study cannot run inside another's cell; run them one after the other"
  elseif not name:find "^[%w_][%w_-]*$" then
    fail("'%s' will name a file, so it can have only letters, digits, - and _", name)
  elseif invocation.out and invocation.names[name] then
    fail("two studies are named '%s'", name)
  elseif (invocation.shard or invocation.slurm) and not invocation.out then
    fail "shards need a folder to leave their cells in: add --out DIR"
  elseif study.jobs and study.jobs < 1 then
    fail("`jobs` must be at least 1, not %d", study.jobs)
  end
  invocation.names[name] = true
  local grid = grids.new(study.subjects, study.grid or {})
  local about = {
    study = name, script = invocation.script and files.name(invocation.script),
    options = invocation.options, quick = invocation.quick or false,
    seed = invocation.seed or study.seed or invocation.default_seed or 1,
    corpus = identity.corpus(study.subjects), subjects = #(study.subjects or {}),
    cells = grid.count, ordo = host.version, origins = origins.of(study.subjects or {}),
    axes = lists.map(grid.axes, function(axis) return axis.name end),
  }
  return {
    invocation = invocation, study = study, grid = grid, about = about,
    number = invocation.started, outcomes = {},
  }
end

---A failed cell fails a script, but not a session of the REPL.
---@param invocation ordo.Invocation
local function fail_at_exit(invocation)
  if invocation.script then
    exit.status = 1
  end
end

---The cells that this process has to run. A merge reports failed cells; any other run retries them.
---@param plan ordo.StudyPlan
---@return integer[] cells
local function cells_left(plan)
  local cells, shard = {}, plan.invocation.shard
  for index = 1, plan.grid.count do
    local outcome = plan.outcomes[index]
    local must_run = not outcome or cell.failed(outcome) and not plan.invocation.merging
    local is_own = not shard or plan.grid:shard_of(index, shard.count) == shard.index
    if must_run and is_own then
      cells[#cells + 1] = index
    end
  end
  return cells
end

---@param plan ordo.StudyPlan
---@param cells integer[]
---@param journal? ordo.Journal
---@return boolean completed False when a cell needed results that this shard lacks.
local function run_cells(plan, cells, journal)
  local bar <close> = progress.new(plan.about.study)
  local failed <close> = failures.new(bar)
  local done = 0
  if journal and #cells > 0 then
    journal:start(plan.invocation.shard and plan.invocation.shard.index or 0)
  end
  if plan.invocation.merging then
    for index = 1, plan.grid.count do
      if cell.failed(plan.outcomes[index]) then
        failed:add(plan.grid:key(index), cell.unpack(plan.outcomes[index]))
      end
    end
  end
  return pool.run {
    cells = cells, grid = plan.grid,
    jobs = plan.invocation.jobs or plan.study.jobs or system.cores(),
    run = cell.runner(plan.study, plan.grid, plan.about.seed),
    waited = function() bar:tick(done, #cells, "cells") end,
    depended = journal and function(taken) journal:depend_on(taken) end,
    finished = function(index, outcome)
      plan.outcomes[index], done = outcome, done + 1
      if journal then
        journal:add(index, outcome)
      end
      if cell.failed(outcome) then
        fail_at_exit(plan.invocation)
        failed:add(plan.grid:key(index), cell.unpack(outcome))
      end
    end,
  }
end

---@param plan ordo.StudyPlan
---@return ordo.Journal
local function open_journal(plan)
  local invocation = plan.invocation
  journals.claim_folder(invocation)
  plan.identity = identity.of(invocation, plan.study, plan.about.seed, plan.about.corpus)
  invocation.first_identity = invocation.first_identity or plan.identity
  if invocation.merging then
    shards.check_against(invocation.merging.records, plan.number, plan.identity)
  end
  invocation.earlier_studies =
    identity.fingerprint(invocation.earlier_studies, plan.about.study, plan.identity)
  local has_inputs = plan.study.inputs ~= nil
  local journal = journals.open(invocation, plan.about.study, plan.identity.build, has_inputs)
  journal:add_dependencies(identity.unknowns(invocation))
  return journal
end

---@param plan ordo.StudyPlan
---@param journal ordo.Journal
---@return integer found How many cells have an outcome.
local function read_journal(plan, journal)
  local found, merging = 0, plan.invocation.merging
  local folders = merging and merging.folders or { plan.invocation.out }
  journal:read(folders, plan.grid.count, function(index, outcome)
    if not plan.outcomes[index] then
      found = found + 1
    end
    if not plan.outcomes[index] or cell.failed(plan.outcomes[index]) then
      plan.outcomes[index] = outcome
    end
  end)
  return found
end

---@param plan ordo.StudyPlan
---@return integer count Of the cells that belong to this shard.
local function share_of(plan)
  local count, shard = 0, plan.invocation.shard
  ---@cast shard -nil
  for index = 1, plan.grid.count do
    if plan.grid:shard_of(index, shard.count) == shard.index then
      count = count + 1
    end
  end
  return count
end

---@param plan ordo.StudyPlan
---@param journal ordo.Journal
---@return ordo.Results? results Nil unless every shard had finished before this one started.
local function run_shard(plan, journal)
  local invocation = plan.invocation
  shards.begin(invocation, plan.identity)
  local whole = journal:whole()
  local found = whole and plan.grid.count or read_journal(plan, journal)
  local cells = whole and {} or cells_left(plan)
  local completed = run_cells(plan, cells, journal)
  shards.save(invocation, false)
  if not completed then
    pending.stop()
  end
  say.note("%s: shard %d/%d ran %s and reused %s", plan.about.study, invocation.shard.index,
    invocation.shard.count, text.count(#cells, "cell"), text.grouped(share_of(plan) - #cells))
  if whole or found < plan.grid.count then
    return whole
  end
  return tabulate(plan.grid, plan.outcomes, plan.about)
end

---@param plan ordo.StudyPlan
---@param cells integer[]
local function submit(plan, cells)
  local unfinished = {}
  for _, index in ipairs(cells) do
    unfinished[plan.grid:shard_of(index, plan.invocation.slurm)] = true
  end
  slurm.submit(plan.invocation, unfinished, plan.number, plan.identity)
  pending.stop()
end

---@param plan ordo.StudyPlan
---@param count integer
local function say_reused(plan, count)
  say.note("%s: reused %s of %s", plan.about.study, text.grouped(count),
    text.count(plan.grid.count, "cell"))
end

---@param plan ordo.StudyPlan
---@param journal ordo.Journal
---@return ordo.Results
local function run_journalled(plan, journal)
  local had_earlier_run = journal:has_earlier_run()
  local whole = journal:whole()
  if whole then
    say_reused(plan, plan.grid.count)
    journal:mark_whole()
    return whole
  end
  read_journal(plan, journal)
  local cells = cells_left(plan)
  if had_earlier_run or plan.invocation.merging then
    say_reused(plan, plan.grid.count - #cells)
  end
  if plan.invocation.slurm and #cells > 0 then
    submit(plan, cells)
  end
  run_cells(plan, cells, journal)
  local results = tabulate(plan.grid, plan.outcomes, plan.about)
  journal:finish(results, #plan.about.failures == 0)
  return results
end

---@param plan ordo.StudyPlan
---@return ordo.Results?
local function results_of(plan)
  if not plan.invocation.out then
    run_cells(plan, cells_left(plan))
    return tabulate(plan.grid, plan.outcomes, plan.about)
  end
  local journal <close> = open_journal(plan)
  if plan.invocation.shard then
    return run_shard(plan, journal)
  end
  return run_journalled(plan, journal)
end

---Runs a function on every cell of a grid, for every subject, on all cores. With --out, finished
---cells are journalled, so a run that is cut short resumes. A cell that fails is reported, the rest
---go on, and the script's exit status is 1.
---@param study ordo.StudyOptions
---@return ordo.Results results Each row has its subject's project and version and its cell's axes.
local function run_study(study)
  local _ <close> = dependencies.pause(true)
  local plan = new_plan(check(study, OPTIONS), invocations.current())
  local results = results_of(plan)
  if not results then
    return pending.results()
  end
  local invocation, failed = plan.invocation, results._about.failures
  table.insert(invocation.studies, results._about)
  reopen.remember(results, plan.study, plan.grid)
  if #failed > 0 then
    -- A later study that used these results is stale once the failed cells succeed.
    invocation.earlier_studies = identity.checksum { invocation.earlier_studies, failed }
    fail_at_exit(invocation)
  end
  if #failed > 0 and #failed == plan.grid.count then
    fail("every cell of %s failed", plan.about.study)
  end
  return results
end

return run_study
