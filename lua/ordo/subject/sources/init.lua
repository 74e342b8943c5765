---Finds the source text of a subject's tests and methods, in a folder or in published releases.
local dependencies = require "ordo.util".dependencies
local diff = require "ordo.subject.sources.diff"
local fail = require "ordo.util".fail
local files = require "ordo.util".files
local kind = require "ordo.subject.kind"
local lists = require "ordo.util".lists
local names = require "ordo.data".names
local published = require "ordo.subject.sources.published"
local say = require "ordo.util".say
local text = require "ordo.util".text
local trees = require "ordo.subject.sources.tree"

local sources = {}

---@alias ordo.ReleaseFolders { old: string[], new: string[] }

---@param folder string One release's code, or the folders old/ and new/.
---@return ordo.ReleaseFolders
function sources.releases_in(folder)
  if not files.is_folder(folder) then
    fail("cannot find the folder of source text %s", folder)
  elseif files.is_folder(folder .. "/old") and files.is_folder(folder .. "/new") then
    return { old = { folder .. "/old" }, new = { folder .. "/new" } }
  end
  return { old = {}, new = { folder } }
end

---The methods that any coverage of the subject names.
---@param contents ordo.Parts
---@return string[]
local function methods_of(contents)
  local methods = {}
  for _, key in ipairs(contents:under "coverage/") do
    for _, unit in ipairs(contents:get("coverage/" .. key):units()) do
      local _, method = names.split_unit(unit)
      if method then
        methods[method] = true
      end
    end
  end
  return lists.sorted_keys(methods)
end

---Where the old suite runs on the new code, an old test has its old text. In the new release it may
---have been edited to pass, which would give the fault away.
---@param contents ordo.Parts
---@param folders ordo.ReleaseFolders
---@return ordo.Sources
function sources.read(contents, folders)
  local new = trees.open(folders.new)
  local old = contents.header.release == "old" and folders.old[1] and trees.open(folders.old) or new
  local tests, is_new = contents:get "tests", lists.set(contents:get "new_tests" or {})
  local found, missing = { tests = {}, methods = {} }, {}
  for position, test in ipairs(tests) do
    found.tests[position] = (is_new[test] and new or old):test(test) or ""
    if found.tests[position] == "" then
      missing[#missing + 1] = test
    end
  end
  local subject_name = contents.header.project .. " " .. contents.header.version
  if missing[1] and #missing == #tests then
    fail("%s has the text of no test of %s, such as '%s' (expected Java or Python files)",
      folders.old[1] or folders.new[1], subject_name, missing[1])
  elseif missing[1] then
    say.note("%s: found no text for %d of %s, such as '%s'", subject_name, #missing,
      text.count(#tests, "test"), missing[1])
  end
  for _, method in ipairs(methods_of(contents)) do
    found.methods[method] = new:method(method)
  end
  return found
end

---@param contents ordo.Parts
---@param folders ordo.ReleaseFolders
---@return string? diff Nil without an old release or a change.
function sources.diff(contents, folders)
  if not (folders.old[1] and contents:has "change") then
    return nil
  end
  local test_files = {}
  for _, test in ipairs(contents:get "tests") do
    test_files[trees.file_of(names.python.split_file(test) or names.test_class(test))] = true
  end
  return diff(trees.open(folders.old), trees.open(folders.new), contents:get "change", test_files)
end

---@param contents ordo.Parts
---@param corpus_folder string
---@return ordo.ReleaseFolders?
local function download(contents, corpus_folder)
  local coordinates = published.coordinates(contents:get "facts" or {}, corpus_folder)
  if not coordinates then
    return nil
  end
  local runs_old_suite = contents.header.release == "old" and coordinates.old
  local wanted = { { release = "new", part = "program" } }
  if coordinates.old then
    wanted[#wanted + 1] = { release = "old", part = "program" }
  end
  if runs_old_suite then
    wanted[#wanted + 1] = { release = "old", part = "tests" }
  end
  if not runs_old_suite or (contents:get "new_tests" or {})[1] then
    wanted[#wanted + 1] = { release = "new", part = "tests" }
  end
  return published.folders(coordinates, wanted)
end

---@param header ordo.SubjectHeader
---@param named? string The user's folder.
---@return ordo.ReleaseFolders?
local function named_folders(header, named)
  if not named or named == "" then
    return nil
  elseif not files.is_folder(named) then
    fail("cannot find the folder of source text %s", named)
  end
  local own = ("%s/%s/%s"):format(named, header.project, header.version)
  dependencies.note("folder", own)
  return files.is_folder(own) and sources.releases_in(own) or nil
end

---Lets a subject of a corpus find its text when that is first asked for. The text is never stored
---with the subject.
---@param contents ordo.Parts
---@param corpus_folder string Where the recipe is, if there is one.
---@param named? string The user's folder, with PROJECT/VERSION for each subject.
function sources.supply(contents, corpus_folder, named)
  -- A script may have declared a kind of this name, and then brings the text itself.
  if contents:has "sources" or not kind.of "sources".replaceable then
    return
  end
  local function locate()
    dependencies.note("variable", "ORDO_SOURCES")
    return named_folders(contents.header, named or os.getenv "ORDO_SOURCES")
      or download(contents, corpus_folder)
  end
  for key, make in pairs { sources = sources.read, ["sources/diff"] = sources.diff } do
    contents.supplied[key] = function()
      local folders = contents:remember("source folders", locate)
      return folders and make(contents, folders)
    end
  end
end

return sources
