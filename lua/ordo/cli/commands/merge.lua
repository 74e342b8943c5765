-- ordo merge: checks that a study's shards belong together, then runs their script on their cells.
local exit = require "ordo.util".exit
local fail = require "ordo.util".fail
local files = require "ordo.util".files
local invocations = require "ordo.study".invocation
local journal = require "ordo.study".journal
local lfs = require "lfs"
local lists = require "ordo.util".lists
local script = require "ordo.cli.script"
local shards = require "ordo.study".shards

---@param parser any
local function declare(parser)
  parser:argument("folders", "The shards' --out folder, or each one's."):args "+":argname "DIR"
  parser:option("--out", "Where to write (default the first folder)."):argname "DIR"
  parser:option("--script", "The script, if it has moved since the shards ran."):argname "FILE"
  parser:option("--jobs", "Workers for studies that the shards did not reach."):argname "N"
  parser:flag("--slurm", "Submit those studies to Slurm instead.")
  parser:flag("--keep-journal", "Accept shards from another build of Ordo.")
end

---@param folders string[]
---@param any_build? boolean
---@return ordo.ShardRecord[]
local function load_records(folders, any_build)
  for _, folder in ipairs(folders) do
    if not files.is_folder(folder) then
      fail("%s is not a folder; give the --out of the shards", folder)
    end
  end
  local records = shards.load(folders)
  if #records == 0 then
    fail("no shards in %s: run the script with --shard I/N, unless they are merged already",
      table.concat(folders, ", "))
  elseif any_build then
    shards.overlook_builds(records)
  end
  shards.check_together(records)
  return records
end

---The script's arguments may be relative paths, so it runs where the shards did, if that is here.
---@param record ordo.ShardRecord
---@param moved? string
---@return string path
local function enter_script_folder(record, moved)
  local path = moved and files.absolute(moved) or record.script
  lfs.chdir(record.folder)
  if not files.is_file(path) then
    fail("cannot find the script %s, which the shards ran in %s; name it with --script",
      path, record.folder)
  end
  return path
end

---@param args table
local function merge(args)
  local folders = lists.map(args.folders, files.absolute)
  local out = files.absolute(args.out or folders[1])
  local records = load_records(folders, args.keep_journal)
  if args.slurm and (#folders > 1 or out ~= folders[1]) then
    fail "--slurm needs the shards and the output in one folder"
  end
  local typical = shards.typical(records)
  local path, flags = enter_script_folder(typical, args.script), { "--out=" .. out }
  shards.check_script(typical, path)
  if args.jobs then
    table.insert(flags, "--jobs=" .. args.jobs)
  end
  if args.slurm then
    table.insert(flags, "--slurm=" .. typical.count)
  end
  if args.keep_journal then
    table.insert(flags, "--keep-journal")
  end
  local invocation = invocations.start(path, lists.joined(flags, typical.arguments))
  table.insert(folders, out)
  invocation.merging = { records = records, folders = lists.distinct(folders) }
  journal.claim_folder(invocation)
  _G.ordo = require "ordo"
  script.run(path, { "--out", out, table.unpack(typical.arguments) })
  journal.end_merge(out)
  if exit.status == 0 then
    shards.forget(out)
  end
end

---@type ordo.Command
return { declare = declare, run = merge }
