-- Sets a replication package up to run: copies its inputs, and finds its corpora.
local copy = require "ordo.study.replication.copy"
local corpus = require "ordo.subject".corpus
local fail = require "ordo.util".fail
local files = require "ordo.util".files
local host = require "ordo.core.host"
local lfs = require "lfs"
local lists = require "ordo.util".lists
local say = require "ordo.util".say

---@param package string
---@param manifest ordo.Manifest
local function check_files(package, manifest)
  for _, path in ipairs(lists.sorted_keys(manifest.files)) do
    local checksum = files.checksum(path:find "^/" and path or package .. "/" .. path)
    if not checksum then
      fail("the study reads %s, which is missing", path)
    elseif checksum ~= manifest.files[path] then
      say.warning("%s has changed since it was packed", path)
    end
  end
end

---@param name string
---@param wanted string The checksum.
local function check_corpus(name, wanted)
  local is_found, found = pcall(corpus.open, name)
  if not is_found then
    fail("the study needs the corpus %s, with checksum %s; name a copy with --corpus DIR", name,
      wanted)
  elseif found:checksum() ~= wanted then
    say.warning("the corpus %s has checksum %s, not the package's %s", name, found:checksum(),
      wanted)
  end
end

---Copies the package and enters the copy's working folder, so that the script cannot alter the
---package itself.
---@param package string An absolute path.
---@param manifest ordo.Manifest
---@param scratch string Where the copy goes.
---@param corpora string[] Copies of corpora, which are known by their checksums.
return function(package, manifest, scratch, corpora)
  if manifest.ordo ~= host.version then
    say.note("the package is from Ordo %s, and this is %s", manifest.ordo, host.version)
  end
  check_files(package, manifest)
  for _, name in ipairs(corpora) do
    local given = corpus.open(name)
    local needed = lists.filter(lists.sorted_keys(manifest.corpora), function(each)
      return manifest.corpora[each] == given:checksum()
    end)
    if not needed[1] then
      fail("%s has checksum %s, as none of the package's corpora does", name, given:checksum())
    end
    for _, each in ipairs(needed) do
      corpus.moved[each] = given.path
    end
  end
  for _, part in ipairs { "/study", "/script" } do
    if files.is_folder(package .. part) then
      copy(package .. part, scratch .. part)
    end
  end
  -- An archive or a repository may have dropped the working folder for being empty.
  files.make_folder(scratch .. "/" .. manifest.folder)
  assert(lfs.chdir(scratch .. "/" .. manifest.folder))
  for _, name in ipairs(lists.sorted_keys(manifest.corpora)) do
    check_corpus(name, manifest.corpora[name])
  end
end
