-- Writes the replication package of a script that has just run.
local copy = require "ordo.study.replication.copy"
local corpus = require "ordo.subject".corpus
local dependencies = require "ordo.util".dependencies
local escape = require "ordo.util".escape
local fail = require "ordo.util".fail
local files = require "ordo.util".files
local host = require "ordo.core.host"
local journal = require "ordo.study.journal"
local lists = require "ordo.util".lists
local manifests = require "ordo.study.replication.manifest"
local on_close = require "ordo.util".on_close
local places = require "ordo.util".places
local process = require "ordo.util".process
local say = require "ordo.util".say
local system = require "ordo.core.system"
local text = require "ordo.util".text

local README = [[
# Replication package

`results/` holds what Ordo %s wrote for this command, run in `%s/`:

    ordo %s

To run it again and compare the results, give this command here:

    ordo rerun .

`manifest.json` has the options, the seeds, and the checksums of the corpora and input files.
]]

---An absolute path without "." and "..". Links stay, since the script knows its files by them.
---@param path string
---@param folder string Where a relative path starts.
---@return string
local function tidied(path, folder)
  local steps = {}
  for step in (path:find "^/" and path or folder .. "/" .. path):gmatch "[^/]+" do
    if step == ".." then
      table.remove(steps)
    elseif step ~= "." then
      steps[#steps + 1] = step
    end
  end
  return "/" .. table.concat(steps, "/")
end

---@param path string
---@param folder string
---@return string? rest What follows the folder in the path, if that is inside it.
local function within(path, folder)
  folder = folder:gsub("/$", "")
  local is_inside = (path .. "/"):sub(1, #folder + 1) == folder .. "/"
  return is_inside and path:sub(#folder + 1) or nil
end

---All that the script, its cells and its programs took from outside.
---@param invocation ordo.Invocation
---@param kind ordo.DependencyKind
---@return string[] names Of those of one kind that existed.
local function taken_by(invocation, kind)
  for key, state in pairs(dependencies.take()) do
    invocation.script_dependencies[key] = state
  end
  local names = {}
  local all =
    { invocation.script_dependencies, invocation.named_files, invocation.cell_dependencies }
  for _, taken in ipairs(all) do
    for key, state in pairs(taken) do
      local its_kind, name = dependencies.parse(key)
      if state and its_kind == kind then
        names[name] = true
      end
    end
  end
  return lists.sorted_keys(names)
end

---The files that were read, other than the study's own output and the parts of a corpus.
---@param invocation ordo.Invocation
---@param extras string[]
---@return string[] paths As the script gave them.
local function inputs_of(invocation, extras)
  local paths, left_out = taken_by(invocation, "file"), { files.absolute(invocation.out) }
  lists.extend(paths, extras)
  paths[#paths + 1] = invocation.script
  for _, path in pairs(corpus.opened) do
    left_out[#left_out + 1] = path
  end
  return lists.filter(lists.distinct(paths), function(path)
    local absolute = files.absolute(path)
    return not lists.find(left_out, function(folder) return within(absolute, folder) end)
  end)
end

---Decides where each file goes in the package. The working folder becomes study/. If the script
---reads "../data.csv", the parent folder becomes study/ instead, so that the path still works. A
---script that lies outside both goes to script/, with the modules beside it.
---@param invocation ordo.Invocation
---@param inputs string[]
---@return fun(path: string): string? place_of A path in the package, or nil for any other file.
local function arrangement(invocation, inputs)
  local root, script_folder = invocation.folder, files.parent(files.absolute(invocation.script))
  for _, path in ipairs(inputs) do
    while not path:find "^/" and not within(tidied(path, invocation.folder), root) do
      root = files.parent(root)
    end
  end
  return function(path)
    local in_study = within(tidied(path, invocation.folder), root)
    local in_script = within(files.absolute(path), script_folder)
    return in_study and "study" .. in_study or in_script and "script" .. in_script
  end
end

---Copies the corpora that lie in the working folder. Any other is recorded by its checksum alone.
---@param invocation ordo.Invocation
---@param place_of fun(path: string): string?
---@param package string
---@return table<string, string> checksums By name.
---@return string[] outside The paths of those that were not copied.
local function pack_corpora(invocation, place_of, package)
  local checksums, outside, bundled = {}, {}, lists.set(corpus.bundled())
  for _, name in ipairs(lists.sorted_keys(corpus.opened)) do
    checksums[name] = corpus.open(name):checksum()
    local place = not name:find "^/" and within(tidied(name, invocation.folder), invocation.folder)
    if not bundled[name] and place and place ~= "" then
      copy(name, package .. "/" .. place_of(name))
    elseif not bundled[name] then
      say.note("the corpus %s is outside the working folder, so only its checksum is packed", name)
      outside[#outside + 1] = corpus.opened[name]
    end
  end
  return checksums, outside
end

---@class ordo.PackOptions
---@field folder string The package's absolute path.
---@field with string[] Further files to pack.
---@field ignore string[] Columns and files that may differ in a rerun.

---@param invocation ordo.Invocation
---@param given ordo.PackOptions
---@param package string
---@return string[] outside_corpora
local function fill(invocation, given, package)
  local inputs = inputs_of(invocation, given.with)
  local place_of, checksums, seeds = arrangement(invocation, inputs), {}, {}
  for _, path in ipairs(inputs) do
    local place = place_of(path)
    checksums[place or path] = files.checksum(path) or nil
    if place then
      copy(path, package .. "/" .. place)
    else
      say.note("%s lies outside the study's folders, so only its checksum is packed", path)
    end
  end
  for _, study in ipairs(invocation.studies) do
    seeds[study.study] = tostring(study.seed)
  end
  local folder = assert(place_of ".")
  local script = invocation.script --[[@as string]]
  if script:find "^/" then
    -- The path becomes relative: up from the working folder to the package's root, and down again.
    script = folder:gsub("[^/]+", "..") .. "/" .. place_of(script)
  end
  files.make_folder(package .. "/" .. folder)
  copy(invocation.out, package .. "/results")
  files.remove(journal.folder(package .. "/results"))
  local corpora, outside_corpora = pack_corpora(invocation, place_of, package)
  manifests.write(package, {
    format = manifests.VERSION, ordo = host.version, folder = folder, script = script,
    arguments = invocation.arguments, options = invocation.options or {}, seeds = seeds,
    files = checksums, corpora = corpora, ignore = given.ignore,
  })
  local command = lists.map({ script, table.unpack(invocation.arguments) }, escape.shell)
  files.write(package .. "/README.md",
    README:format(host.version, folder, table.concat(command, " ")))
  return outside_corpora
end

---Only a rerun shows that the package has all that the study needs, and that its results are the
---study's.
---@param invocation ordo.Invocation
---@param package string
---@param outside_corpora string[]
local function check_by_rerun(invocation, package, outside_corpora)
  local command =
    { places.executable(), "rerun", package, invocation.jobs and "--jobs=" .. invocation.jobs }
  for _, path in ipairs(outside_corpora) do
    command[#command + 1] = "--corpus=" .. path
  end
  say.note "running the package again, to check it"
  local outcome = process.run(command)
  if not outcome.ok then
    local finding = outcome.output:match ".*\n(The results differ .*)" or outcome.errors:sub(-2000)
    fail("the package does not give the same results, so nothing was packed.\n%s\n"
      .. "Add a file that it lacks with --with PATH. Name a column or file that varies, such as a "
      .. "time, with --ignore NAME.", (finding:gsub("%s+$", "")))
  end
  local variables = taken_by(invocation, "variable")
  if variables[1] then
    say.warning("the study reads %s from the environment, which a package does not hold",
      text.list(variables, "and"))
  end
end

---Writes the package whole or not at all.
---@param invocation ordo.Invocation
---@param given ordo.PackOptions
return function(invocation, given)
  if not invocation.studies[1] then
    fail("%s ran no study, so there is nothing to pack", invocation.script)
  end
  for _, path in ipairs { invocation.out, table.unpack(given.with) } do
    if within(tidied(given.folder, "/"), files.absolute(path)) then
      fail("the package would hold %s, so it cannot lie in it", path)
    end
  end
  local parent, name = files.split(given.folder)
  local draft = ("%s/.%s.%d.tmp"):format(parent, name, system.process_id())
  local _ <close> = on_close(function() files.remove(draft) end)
  check_by_rerun(invocation, draft, fill(invocation, given, draft))
  local renamed, problem = os.rename(draft, given.folder)
  if not renamed then
    fail("cannot write %s: %s", given.folder, problem)
  end
end
