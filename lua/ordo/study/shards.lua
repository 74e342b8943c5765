-- What each shard leaves in OUT/.journal about itself, so that a merge can run the same script and
-- can tell which shards are missing or do not belong.
local bytes = require "ordo.core.bytes"
local container = require "ordo.util".container
local fail = require "ordo.util".fail
local files = require "ordo.util".files
local identity = require "ordo.study.identity"
local journal = require "ordo.study.journal"
local lists = require "ordo.util".lists
local say = require "ordo.util".say

local shards = {}

---@class ordo.ShardRecord
---@field index integer
---@field count integer
---@field script string
---@field arguments string[]
---@field folder string
---@field script_checksum string
---@field studies ordo.StudyIdentity[] The identity of each study that it reached.
---@field working boolean True until it has finished its share of the last of them.

local FORMAT, PREFIX = { kind = "shard", version = 1 }, "shard-"
local UNDO = "Undo the change, or run those shards again."

---@param out string
---@return string[] paths
local function record_paths(out)
  return lists.filter(journal.list(out, PREFIX), function(path)
    return path:find "%d%-of%-%d+$"
  end)
end

---@param invocation ordo.Invocation
---@param working boolean
function shards.save(invocation, working)
  invocation.record.working = working
  local name = ("%s%d-of-%d"):format(PREFIX, invocation.shard.index, invocation.shard.count)
  local path = journal.folder(invocation.out) .. "/" .. name
  container.write(path, FORMAT, invocation.record, {})
end

---Notes that this shard has reached another study.
---@param invocation ordo.Invocation
---@param study ordo.StudyIdentity
function shards.begin(invocation, study)
  invocation.record = invocation.record or {
    index = invocation.shard.index, count = invocation.shard.count, script = invocation.script,
    script_checksum = bytes.checksum(files.read(invocation.script)),
    arguments = invocation.arguments, folder = invocation.folder, studies = {}, working = true,
  }
  table.insert(invocation.record.studies, study)
  shards.save(invocation, true)
end

---@param folders string[]
---@return ordo.ShardRecord[] records By index.
function shards.load(folders)
  local records = {}
  for _, out in ipairs(folders) do
    for _, path in ipairs(record_paths(out)) do
      local sound, opened = pcall(container.open, path, FORMAT)
      if sound then
        records[#records + 1] = opened.header
      else
        say.note("%s, so its shard counts as missing", opened)
      end
    end
  end
  table.sort(records, function(a, b)
    return a.index < b.index or a.index == b.index and a.count < b.count
  end)
  return records
end

---Forgets which build of Ordo ran each shard, so that no check finds a difference in that.
---@param records ordo.ShardRecord[]
function shards.overlook_builds(records)
  for _, record in ipairs(records) do
    for _, study in ipairs(record.studies) do
      study.build = nil
    end
  end
end

---Deletes the shards' records, once they are merged or are to run again.
---@param out string
---@param spared? table<string, boolean> By "I/N".
function shards.forget(out, spared)
  for _, path in ipairs(record_paths(out)) do
    local index, count = path:match "(%d+)%-of%-(%d+)$"
    if not (spared and spared[index .. "/" .. count]) then
      os.remove(path)
    end
  end
end

---@param study? ordo.StudyIdentity
---@param reference? ordo.StudyIdentity
---@return string? difference Such as "another script".
function shards.difference(study, reference)
  if not study or not reference then
    return nil
  end
  for _, aspect in ipairs(identity.ASPECTS) do
    local name, difference = table.unpack(aspect)
    if study[name] and reference[name] and study[name] ~= reference[name] then
      return difference
    end
  end
end

---@param records ordo.ShardRecord[]
---@return ordo.ShardRecord typical The first shard of the largest group that ran the same study.
function shards.typical(records)
  local votes, keys, best = {}, {}, 1
  for position, record in ipairs(records) do
    keys[position] = identity.checksum { record.count, record.studies[1] }
    votes[keys[position]] = (votes[keys[position]] or 0) + 1
  end
  for position = 1, #records do
    if votes[keys[position]] > votes[keys[best]] then
      best = position
    end
  end
  return records[best]
end

---@param record ordo.ShardRecord
---@return string
local function name_of(record)
  return ("shard %d/%d"):format(record.index, record.count)
end

---@param problems string[]
---@param advice string
local function refuse_if_any(problems, advice)
  if #problems > 0 then
    fail("cannot merge:\n  %s\n%s", table.concat(problems, "\n  "), advice)
  end
end

---Refuses shards that are missing, unfinished or unlike the others.
---@param records ordo.ShardRecord[]
function shards.check_together(records)
  local typical, problems, present = shards.typical(records), {}, {}
  for _, record in ipairs(records) do
    local name = name_of(record)
    local difference = shards.difference(record.studies[1], typical.studies[1])
    present[record.index] = present[record.index] or record.count == typical.count
    if record.count ~= typical.count then
      problems[#problems + 1] = ("%s is from a split into %d, not %d: delete .journal/%s%d-of-%d")
        :format(name, record.count, typical.count, PREFIX, record.index, record.count)
    elseif difference then
      problems[#problems + 1] =
        ("%s is from %s than %s"):format(name, difference, name_of(typical))
    elseif record.working then
      problems[#problems + 1] = name .. " has not finished"
    end
  end
  for index = 1, typical.count do
    if not present[index] then
      problems[#problems + 1] = ("shard %d/%d is missing"):format(index, typical.count)
    end
  end
  refuse_if_any(problems, "Run those shards, then merge again.")
end

---A merge takes the script's path from a data file, so it checks that the shards ran that script.
---@param record ordo.ShardRecord
---@param path string
function shards.check_script(record, path)
  if bytes.checksum(files.read(path)) ~= record.script_checksum then
    fail("cannot merge: the shards are from another script than %s is now.\n%s", path, UNDO)
  end
end

---Refuses shards that ran a study other than the one which the script gives now.
---@param records ordo.ShardRecord[]
---@param number integer The study's place in the script.
---@param study ordo.StudyIdentity
function shards.check_against(records, number, study)
  local problems = {}
  for _, record in ipairs(records) do
    local difference = shards.difference(record.studies[number], study)
    if difference then
      problems[#problems + 1] =
        ("%s is from %s than the merge finds"):format(name_of(record), difference)
    end
  end
  refuse_if_any(problems, UNDO)
end

return shards
