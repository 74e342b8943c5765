---Runs tests in JVMs, and starts another whenever a test hangs, exits or kills one.
local journal = require "ordo.collect.java.journal"
local launch = require "ordo.collect.java.launch"
local lists = require "ordo.util".lists

---A test, and the class through which JUnit starts it: its own, or a suite class that lists it.
---@class ordo.collect.Entry
---@field owner string The class to start.
---@field name string? Absent when the class is to be searched for tests.
---@field address string? JUnit 5's identifier, or empty.
---@field groups string? Its categories or tags, between spaces.
---@field limit number? Seconds without progress that count as a hang in this class.

---Some tests to run on one set of main classes. A JVM takes many trials, one after another.
---@class ordo.collect.Trial
---@field mode "discover"|"run"|"kill"|"first" "discover" searches classes for tests, and "run" runs
---tests. "kill" runs them too, but records only verdicts, and stops at the first hang or exit.
---"first" is like "kill", and also stops at the first failure.
---@field entries ordo.collect.Entry[]
---@field overlay string? Classes that take the place of the suite's own, in a fresh class loader.
---@field fallback string? Classes for that loader to use where the suite has none.

---@class ordo.collect.Outcome
---@field results table<string, ordo.collect.Result>
---@field found ordo.collect.Entry[]
---@field unloadable string[] Classes that could not be searched.
---@field aborted string? What ended a trial in mode "kill" or "first".

local trials = {}

---@param entries ordo.collect.Entry[]
---@return ordo.collect.Entry[][] batches One for each owner, in order of appearance.
local function by_owner(entries)
  local groups = lists.groups(entries, function(entry) return entry.owner end)
  return lists.map(groups, function(group) return lists.pick(entries, group) end)
end

---A trial that has not ended. Its entries are divided into batches, one for each class to start.
---@class ordo.collect.Pending
---@field trial ordo.collect.Trial
---@field batches ordo.collect.Entry[][] Those still to run.
---@field outcome ordo.collect.Outcome

---Adds what the journal says of one batch to its trial's outcome.
---@param outcome ordo.collect.Outcome
---@param batch ordo.collect.Entry[]
---@param record ordo.collect.BatchRecord
---@param aborted string? The verdict of the tests that did not get to run.
local function accept(outcome, batch, record, aborted)
  local owner, seen = batch[1].owner, {}
  for _, test in ipairs(record.found) do
    table.insert(outcome.found, {
      owner = owner, name = test.name, address = test.address, groups = test.groups,
    })
  end
  if not batch[1].name and (aborted or record.problem) then
    table.insert(outcome.unloadable, owner)
  end
  for _, entry in ipairs(batch) do
    if entry.name and not seen[entry.name] then
      seen[entry.name] = true
      local result = record.results[entry.name]
      if not result and record.problem and not aborted then
        result = journal.failure(record.problem)
      elseif not result then
        result = { verdict = aborted or "skip", seconds = 0, rows = {} }
      end
      if record.setup then
        -- What the class's set-up executed, it executed for each of its tests.
        result.rows[#result.rows + 1], result.setup = record.setup.row, record.setup.seconds
      end
      journal.merge(outcome.results, entry.name, result)
    end
  end
end

---The JVM hung or died in a batch. The test that was running gets that verdict, and the rest of the
---batch runs again. If no test was running, all that the batch had left get the verdict.
---@param item ordo.collect.Pending
---@param record ordo.collect.BatchRecord
---@param ending string
local function blame(item, record, ending)
  local batch = item.batches[1]
  local others = lists.filter(batch, function(entry) return entry.name ~= record.running end)
  if record.running and #others < #batch then
    local result = { verdict = ending, seconds = 0, rows = {} }
    journal.merge(item.outcome.results, record.running, result)
    item.batches[1] = others
  else
    accept(item.outcome, batch, record, ending)
    others = {}
  end
  if #others == 0 then table.remove(item.batches, 1) end
end

---Moves what a JVM did of a trial into its outcome.
---@param item ordo.collect.Pending
---@param record ordo.collect.TrialRecord
local function settle(item, record)
  local aborted = record.ending ~= "finished"
  local finished_batches = aborted and #record.batches - 1 or #record.batches
  for position = 1, finished_batches do
    accept(item.outcome, table.remove(item.batches, 1), record.batches[position])
  end
  if not aborted then
    item.batches = {}
  elseif item.trial.mode == "kill" or item.trial.mode == "first" then
    item.outcome.aborted, item.batches = record.ending, {}
  else
    blame(item, record.batches[#record.batches] or { results = {}, found = {} }, record.ending)
  end
end

---@param job ordo.collect.Job
---@param suite ordo.collect.Suite
---@param list ordo.collect.Trial[]
---@param setting ordo.collect.JvmSetting?
---@return ordo.collect.Outcome[] outcomes One for each trial.
function trials.run(job, suite, list, setting)
  local outcomes, pending = {}, {}
  for position, trial in ipairs(list) do
    outcomes[position] = { results = {}, found = {}, unloadable = {} }
    local batches = by_owner(trial.entries)
    pending[position] = { trial = trial, batches = batches, outcome = outcomes[position] }
  end
  local function unfinished(item) return #item.batches > 0 end
  pending = lists.filter(pending, unfinished)
  while #pending > 0 do
    for position, record in ipairs(launch.run(job, suite, pending, setting or {})) do
      settle(pending[position], record)
    end
    pending = lists.filter(pending, unfinished)
  end
  return outcomes
end

return trials
