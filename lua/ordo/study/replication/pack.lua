-- Writes the replication package of a script that has just run.
local copy = require "ordo.study.replication.copy"
local corpus = require "ordo.subject".corpus
local escape = require "ordo.util".escape
local fail = require "ordo.util".fail
local files = require "ordo.util".files
local host = require "ordo.core.host"
local journal = require "ordo.study.journal"
local lists = require "ordo.util".lists
local manifests = require "ordo.study.replication.manifest"
local reads = require "ordo.study.reads"
local say = require "ordo.util".say
local system = require "ordo.core.system"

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
  return (path .. "/"):sub(1, #folder + 1) == folder .. "/" and path:sub(#folder + 1) or nil
end

---The files that the script read, but not its own output or the parts of a corpus.
---@param run ordo.StudyRun
---@param extras string[]
---@return string[] paths As the script gave them.
local function inputs_of(run, extras)
  local paths, left_out = lists.set(extras), { files.absolute(run.out) }
  paths[run.script] = true
  for _, read in ipairs { run.input_files, run.cell_files, reads.take() } do
    for path, checksum in pairs(read) do
      paths[path] = paths[path] or checksum
    end
  end
  for _, path in pairs(corpus.opened) do
    left_out[#left_out + 1] = path
  end
  return lists.filter(lists.sorted_keys(paths), function(path)
    return paths[path] and not lists.filter(left_out, function(folder)
      return within(files.absolute(path), folder)
    end)[1]
  end)
end

---The working folder becomes study/, or lies as deep in it as relative paths climb. A script from
---elsewhere goes to script/ with its modules.
---@param run ordo.StudyRun
---@param inputs string[]
---@return fun(path: string): string? place_of A path in the package; none for an outside file.
local function arrangement(run, inputs)
  local root, script_folder = run.folder, files.split(files.absolute(run.script))
  for _, path in ipairs(inputs) do
    while not path:find "^/" and not within(tidied(path, run.folder), root) do
      root = files.split(root)
    end
  end
  return function(path)
    local in_study = within(tidied(path, run.folder), root)
    local in_script = within(files.absolute(path), script_folder)
    return in_study and "study" .. in_study or in_script and "script" .. in_script
  end
end

---A corpus in the working folder is the study's own, and goes with it.
---@param run ordo.StudyRun
---@param place_of fun(path: string): string?
---@param package string
---@return table<string, string> checksums By name.
local function pack_corpora(run, place_of, package)
  local checksums, bundled = {}, lists.set(corpus.bundled())
  for _, name in ipairs(lists.sorted_keys(corpus.opened)) do
    checksums[name] = corpus.open(name):checksum()
    local place = not name:find "^/" and within(tidied(name, run.folder), run.folder)
    if not bundled[name] and place and place ~= "" then
      copy(name, package .. "/" .. place_of(name))
    elseif not bundled[name] then
      say.note("the corpus %s is outside the working folder, so only its checksum is packed", name)
    end
  end
  return checksums
end

---@param run ordo.StudyRun
---@param given { with: string[], ignore: string[] }
---@param package string
local function fill(run, given, package)
  local inputs = inputs_of(run, given.with)
  local place_of, checksums, seeds = arrangement(run, inputs), {}, {}
  for _, path in ipairs(inputs) do
    local place = place_of(path)
    checksums[place or path] = reads.checksum(path) or nil
    if place then
      copy(path, package .. "/" .. place)
    else
      say.note("%s lies outside the study's folders, so only its checksum is packed", path)
    end
  end
  for _, study in ipairs(run.studies) do
    seeds[study.study] = tostring(study.seed)
  end
  local folder = assert(place_of ".")
  local script = not run.script:find "^/" and run.script
    or folder:gsub("[^/]+", "..") .. "/" .. place_of(run.script)
  files.make_folder(package .. "/" .. folder)
  copy(run.out, package .. "/results")
  files.remove(journal.folder(package .. "/results"))
  manifests.write(package, {
    format = manifests.VERSION, ordo = host.version, folder = folder, script = script,
    arguments = run.arguments, options = run.options or {}, seeds = seeds, files = checksums,
    corpora = pack_corpora(run, place_of, package), ignore = given.ignore,
  })
  local command = lists.map({ script, table.unpack(run.arguments) }, escape.shell)
  files.write(package .. "/README.md",
    README:format(host.version, folder, table.concat(command, " ")))
end

---Writes the package whole or not at all.
---@param run ordo.StudyRun
---@param given { package: string, with: string[], ignore: string[] } `package` is absolute.
return function(run, given)
  if not run.studies[1] then
    fail("%s ran no study, so there is nothing to pack", run.script)
  end
  for _, path in ipairs { run.out, table.unpack(given.with) } do
    if within(tidied(given.package, "/"), files.absolute(path)) then
      fail("the package would hold %s, so it cannot lie in it", path)
    end
  end
  local parent, name = files.split(given.package)
  local draft = ("%s/.%s.%d.tmp"):format(parent, name, system.process_id())
  local _ <close> = setmetatable({}, { __close = function() files.remove(draft) end })
  fill(run, given, draft)
  local renamed, problem = os.rename(draft, given.package)
  if not renamed then
    fail("cannot write %s: %s", given.package, problem)
  end
end
