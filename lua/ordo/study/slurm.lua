-- Hands the unfinished shards of a study to Slurm, with a merge that waits for them.
local fail = require "ordo.util".fail
local files = require "ordo.util".files
local lists = require "ordo.util".lists
local places = require "ordo.util".places
local process = require "ordo.util".process
local quote = require "ordo.util".escape.shell
local say = require "ordo.util".say
local shards = require "ordo.study.shards"

local slurm = {}

---@param words string[]
---@return string
local function command_line(words)
  return table.concat(lists.map(words, quote), " ")
end

---@param indices integer[] Ascending.
---@return string ranges Such as "1-3,7".
local function ranges(indices)
  local parts, first = {}, indices[1]
  for position, index in ipairs(indices) do
    if indices[position + 1] ~= index + 1 then
      parts[#parts + 1] = first == index and tostring(index) or first .. "-" .. index
      first = indices[position + 1]
    end
  end
  return table.concat(parts, ",")
end

---@param invocation ordo.Invocation
---@param flags string[]
---@param command string
---@return string job Its id.
local function sbatch(invocation, flags, command)
  local processors = "--cpus-per-task=" .. (invocation.jobs or 1)
  local arguments = { "sbatch", "--parsable", processors, table.unpack(flags) }
  local script = ("#!/bin/sh\ncd %s || exit\nexec %s\n"):format(quote(invocation.folder), command)
  local finished = process.run(arguments, { input = script, install = "apt install slurm-client" })
  local job = finished.ok and finished.output:match "^%d+"
  return job or fail("Slurm did not take the job: %s", finished.errors)
end

---@param invocation ordo.Invocation
---@param unfinished table<integer, boolean> Shards with cells left in the study that was reached.
---@param number integer That study's place in the script.
---@param study ordo.StudyIdentity
---@return integer[] indices Those, and the shards that a merge would refuse.
local function shards_to_run(invocation, unfinished, number, study)
  local done, indices = {}, {}
  for _, record in ipairs(shards.load { invocation.out }) do
    done[record.index .. "/" .. record.count] = record.count == invocation.slurm
      and not record.working and not unfinished[record.index]
      and not shards.difference(record.studies[number], study)
      and not shards.difference(record.studies[1], invocation.first_identity)
  end
  for index = 1, invocation.slurm do
    if not done[index .. "/" .. invocation.slurm] then
      indices[#indices + 1] = index
    end
  end
  -- Without its old record, a shard that never starts counts as missing. The merge then stops, and
  -- does not submit it again for ever.
  shards.forget(invocation.out, done)
  return indices
end

---@param invocation ordo.Invocation
---@param unfinished table<integer, boolean>
---@param number integer
---@param study ordo.StudyIdentity
function slurm.submit(invocation, unfinished, number, study)
  local array = ranges(shards_to_run(invocation, unfinished, number, study))
  local ordo, out = places.executable(), files.absolute(invocation.out)
  if out:find "\\" then
    fail("Slurm cannot name its logs under %s; choose an --out with no backslash", out)
  end
  files.make_folder(out .. "/slurm")
  local logs = "--output=" .. out:gsub("%%", "%%%%") .. "/slurm/"
  local jobs = tostring(invocation.jobs or 1)
  local keep = invocation.keep_journal and "--keep-journal" or nil
  -- The first shard may start, and need the folder, before sbatch has returned.
  invocation.lock:close()
  local shard = sbatch(invocation,
    { "--job-name=ordo-shard", "--array=" .. array, logs .. "shard-%A-%a.log" },
    ("%s --shard \"$SLURM_ARRAY_TASK_ID/%d\" %s"):format(
      command_line { ordo, invocation.script, "--out", out, "--jobs", jobs, keep },
      invocation.slurm, command_line(invocation.arguments)))
  -- The merge starts even if shards fail, so that its log can name them.
  local merge = sbatch(invocation,
    { "--job-name=ordo-merge", "--dependency=afterany:" .. shard, logs .. "merge-%j.log" },
    command_line { ordo, "merge", out, "--slurm", "--jobs", jobs, keep })
  say.note("submitted shards %s of %d as job %s, and their merge as job %s; logs: %s/slurm",
    array, invocation.slurm, shard, merge, invocation.out)
end

return slurm
