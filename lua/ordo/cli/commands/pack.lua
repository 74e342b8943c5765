-- ordo pack: runs a study, or takes it from its journal, writes its replication package, and checks
-- that by running it again.
local exit = require "ordo.util".exit
local fail = require "ordo.util".fail
local files = require "ordo.util".files
local invocations = require "ordo.study".invocation
local lfs = require "lfs"
local replication = require "ordo.study".replication
local say = require "ordo.util".say
local script = require "ordo.cli.script"

local EXAMPLE = [[
Example:
  ordo pack package --with paper.tex -- study.lua --repeats 30
  ordo rerun package]]

---@param parser any
local function declare(parser)
  parser:argument("package", "The folder to write."):argname "PACKAGE"
  parser:argument("command", "The script and its arguments, after a --. Finished cells are reused.")
    :argname "SCRIPT":args "+"
  parser:option("--with", "Also pack this file or folder, which Ordo did not see being read.")
    :argname "PATH":count "*"
  parser:option("--ignore", "A column of the results, or a file of the report, that may differ in "
    .. "a rerun, as measured times do."):argname "NAME":count "*"
  parser:epilog(EXAMPLE)
end

---@param args table
local function check_paths(args)
  local is_empty_folder = files.is_folder(args.package) and #files.list(args.package) == 0
  if args.package == "" or lfs.attributes(args.package) and not is_empty_folder then
    fail("'%s' already exists or is no name; the package needs a new or empty folder", args.package)
  end
  for _, path in ipairs { args.command[1], table.unpack(args.with) } do
    if not lfs.attributes(path) then
      fail("cannot find %s", path)
    end
  end
end

---@param args table
---@return integer? exit_code
local function pack(args)
  check_paths(args)
  local package, path = files.absolute(args.package), table.remove(args.command, 1)
  local invocation = invocations.start(path, args.command)
  if invocation.shard or invocation.slurm then
    fail "a package needs the whole study: merge the shards, then pack with the same --out"
  end
  local scratch <close> = files.scratch()
  invocation.has_scratch_out, invocation.out = not invocation.out, invocation.out or scratch.path
  return script.run_then(path, args.command, function()
    if exit.status ~= 0 then
      fail "some cells failed, so nothing was packed"
    end
    replication.pack(invocation, { folder = package, with = args.with, ignore = args.ignore })
    say.fact("packed", "%s, which reruns to the same results", args.package)
  end)
end

---@type ordo.Command
return { declare = declare, run = pack }
