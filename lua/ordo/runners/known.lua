---What is known of a suite before a run: its history, the state of its files, and what changed.
local changes = require "ordo.runners.changes"
local snapshot = require "ordo.runners.snapshot"

local known = {}

-- The share of the tests that may lag behind the last run without it mattering.
local STRAGGLERS = 0.1

---@class ordo.Known
---@field suite ordo.StoredSuite
---@field history ordo.History
---@field runs ordo.StoredRun[] One for each build of the history.
---@field root string
---@field base? string The commit to take the change from, in the place of the last run.
---@field base_texts? table<string, string|false>
---@field now ordo.Snapshot
---@field outputs table<string, true> The untracked files that the tests write.
---@field compared table<string, ordo.FileChange[]|false> The change since each snapshot that has
---been asked about; false if that is no longer stored.
local Known = {}
Known.__index = Known

---@param suite ordo.StoredSuite
---@param root string
---@param base? string
---@return ordo.Known
function known.load(suite, root, base)
  local history, runs = suite:history(true)
  local outputs = suite.store:outputs()
  return setmetatable({
    suite = suite, history = history, runs = runs, compared = {}, outputs = outputs,
    root = root, base = base,
    now = snapshot.take(root, suite.store:newest_snapshot(), outputs),
  }, Known)
end

---@param id string A run's snapshot.
---@return ordo.FileChange[]?
function Known:changes_since(id)
  if self.now.problem then
    return nil
  elseif id == self.now.id then
    return {}
  elseif self.compared[id] == nil then
    local old = self.suite.store:snapshot(id)
    self.compared[id] = old and changes.between(old.files, self.now.files) or false
  end
  return self.compared[id] or nil
end

---@return table<string, string|false> texts Of the files that differ from the base, as they were.
function Known:texts_at_base()
  self.base_texts =
    self.base_texts or assert(snapshot.differing_from(self.root, self.now, self.base))
  return self.base_texts
end

---@return ordo.FileChange[]
function Known:changes_since_base()
  return changes.between(snapshot.with_texts(self.now, self:texts_at_base()), self.now.files)
end

---The change that the tests have not yet been run on. A run that stopped early does not count.
---@param past ordo.History Selected for the tests.
---@return ordo.FileChange[] changed
---@return boolean is_known False without git, and before the first run.
function Known:untested_changes(past)
  local tests_last_in, tests_seen = {}, 0
  for _, build in ipairs(past:latest "ran") do
    if build > 0 then
      tests_last_in[build], tests_seen = (tests_last_in[build] or 0) + 1, tests_seen + 1
    end
  end
  local behind = 0
  for build, run in ipairs(self.runs) do
    behind = behind + (tests_last_in[build] or 0)
    -- The snapshots of old runs are dropped, and then the next run's has to do.
    local changed = behind > tests_seen * STRAGGLERS and self:changes_since(run.snapshot)
    if changed then
      return changed, true
    end
  end
  return {}, false
end

return known
