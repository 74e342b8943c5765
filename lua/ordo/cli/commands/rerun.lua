-- ordo rerun: runs a replication package afresh, and says whether the results are the same.
local exit = require "ordo.util".exit
local fail = require "ordo.util".fail
local files = require "ordo.util".files
local invocation = require "ordo.study".invocation
local lists = require "ordo.util".lists
local replication = require "ordo.study".replication
local script = require "ordo.cli.script"
local text = require "ordo.util".text

---@param parser any
local function declare(parser)
  parser:argument("package", "What `ordo pack` wrote. Its script runs with your rights.")
    :argname "PACKAGE"
  parser:option("--out", "Keep the new results here, where a killed rerun resumes."):argname "DIR"
  parser:option("--corpus", "A copy of a corpus that the package has only the checksum of.")
    :argname "DIR":count "*"
  parser:option("--ignore", "A column of the results, or a file of the report, that may differ.")
    :argname "NAME":count "*"
  parser:option("--jobs", "Worker processes (default one for each core)."):argname "N"
  parser:epilog "The exit status is 0 only if the results are the same."
end

---@param packed string
---@param fresh string
---@param ignore string[]
---@return integer exit_code
local function judge(packed, fresh, ignore)
  local differences, compared = replication.differences(packed, fresh, ignore)
  local scope = text.count(compared, "file") .. " compared"
    .. (ignore[1] and ", ignoring " .. text.list(ignore, "and") or "")
  if compared == 0 then
    fail("%s holds no results to compare", packed)
  elseif differences[1] then
    print(("\nThe results differ (%s):\n  %s"):format(scope, table.concat(differences, "\n  ")))
    return 1
  end
  print(("\nThe results are the same (%s)."):format(scope))
  return exit.status
end

---@param args table
---@return integer? exit_code
local function rerun(args)
  local manifest, package = replication.manifest.read(args.package), files.absolute(args.package)
  local scratch <close> = files.scratch()
  local packed, out = package .. "/results", files.absolute(args.out or scratch.path .. "/results")
  if out == files.absolute(packed) then
    fail "--out would overwrite the package's own results; choose another folder"
  elseif not files.is_folder(packed) then
    fail("%s has no results/ to compare with", args.package)
  end
  replication.restore(package, manifest, scratch.path, args.corpus)
  local flags = { "--out=" .. out, args.jobs and "--jobs=" .. args.jobs }
  local words = lists.joined(flags, manifest.arguments)
  local ignore = lists.joined(manifest.ignore, args.ignore)
  invocation.start(manifest.script, words)
  files.make_folder(out)
  return script.run_then(manifest.script, words, function() return judge(packed, out, ignore) end)
end

---@type ordo.Command
return { declare = declare, run = rerun }
