---The source packages of published releases. Maven and pip download them, so the user's mirrors and
---settings apply, and they stay unpacked in Ordo's cache.
local fail = require "ordo.util".fail
local files = require "ordo.util".files
local json = require "ordo.util".json
local lfs = require "lfs"
local lists = require "ordo.util".lists
local places = require "ordo.util".places
local process = require "ordo.util".process
local say = require "ordo.util".say

local published = {}

-- A package that was not found is asked for again after as long as Maven itself waits.
local SECONDS_BEFORE_RETRY = 24 * 60 * 60

-- These libraries publish the text of their tests only in an archive of the whole project.
local ARCHIVE_OF_TESTS = {
  ["org.apache.james:apache-mime4j-core"] = "apache-mime4j-project:zip:source-release",
  ["org.apache.santuario:xmlsec"] = "zip:source-release",
}

local POM = [[
<project><modelVersion>4.0.0</modelVersion>
<groupId>ordo</groupId><artifactId>sources</artifactId><version>1</version>
<build><plugins><plugin><artifactId>maven-dependency-plugin</artifactId><version>3.8.1</version>
<configuration><artifactItems>%s</artifactItems></configuration>
</plugin></plugins></build></project>
]]
local POM_ITEM = "<artifactItem><groupId>%s</groupId><artifactId>%s</artifactId>"
  .. "<version>%s</version><type>%s</type><classifier>%s</classifier>"
  .. "<includes>**/*.java</includes><outputDirectory>%d</outputDirectory></artifactItem>"

---Where a subject's releases are published, from what `ordo collect` recorded and the recipe.
---@class ordo.Coordinates
---@field library string GROUP:ARTIFACT, or the name of a Python project.
---@field is_python boolean
---@field archive? string [ARTIFACT:]TYPE:CLASSIFIER, if the tests are in the project's archive.
---@field old? string
---@field new string

---@param folder string A corpus.
---@param library string
---@return table entry Empty if the corpus has no recipe that names the library.
local function recipe_entry(folder, library)
  local path = folder .. "/recipe.json"
  local recipe = files.is_file(path) and json.decode_object(files.read(path)) or {}
  return lists.find(recipe.libraries or {}, function(entry)
    return entry.library == library
  end) or {}
end

---@param facts table The subject's.
---@param corpus_folder string
---@return ordo.Coordinates? coordinates Nil unless it was measured on published releases.
function published.coordinates(facts, corpus_folder)
  if type(facts.library) ~= "string" or not facts.new_version then
    return nil
  end
  local entry = recipe_entry(corpus_folder, facts.library)
  -- Without a recipe, a Python project's name could be that of a private repository.
  local is_python = entry.source == "python"
  local library_pattern = is_python and "^%w[%w_.-]*$" or "^%w[%w_.-]*:%w[%w_.-]*$"
  local archive = entry.archive or entry.test_text or ARCHIVE_OF_TESTS[facts.library]
    or entry.source == "archive" and "zip:src" or nil
  -- These words come from data files, and go into a POM, a command and a path.
  local others = table.concat { facts.old_version or "", facts.new_version, archive or "" }
  if facts.library:find(library_pattern) and others:find "^[%w_.:+!-]+$" then
    return {
      library = facts.library, is_python = is_python, archive = archive,
      old = facts.old_version, new = facts.new_version,
    }
  end
end

---@param package string GROUP:ARTIFACT:VERSION:TYPE:CLASSIFIER, or NAME==VERSION.
---@return string
local function cached(package)
  return places.cache() .. "/sources/" .. package:gsub("[:=]+", "_")
end

---Whether a package is in the cache, or was lately found not to be published.
---@param package string
---@return boolean
local function is_settled(package)
  local refused_at = lfs.attributes(cached(package) .. ".unpublished", "modification")
  return files.is_folder(cached(package))
    or refused_at ~= nil and os.time() - refused_at < SECONDS_BEFORE_RETRY
end

---@param unpacked string
---@param package string
local function keep(unpacked, package)
  files.make_folder(unpacked)
  local moved, problem = os.rename(unpacked, cached(package))
  if not moved then
    fail("cannot keep the sources of %s: %s", package, problem)
  end
end

---@param packages string[]
---@param outcome ordo.ProcessOutcome
---@return any never
local function fail_download(packages, outcome)
  local said = (outcome.output .. outcome.errors):gsub("\27%[[%d;]*m", "")
  return fail("cannot download %s, which ORDO_SOURCES=FOLDER can stand in for: %s",
    table.concat(packages, " and "), said:match "ERROR%S* ([^\n]*)" or said)
end

---Maven takes seconds to start, so it is asked for all at once. It stops at the first that is not
---published, and the caller asks again for the rest.
---@param packages string[]
---@param scratch string
local function download_from_maven(packages, scratch)
  local items = {}
  for number, package in ipairs(packages) do
    local group, artifact, version, kind, classifier = package:match(("([^:]*):"):rep(4) .. "(.*)")
    items[number] = POM_ITEM:format(group, artifact, version, kind, classifier, number)
  end
  files.write(scratch .. "/pom.xml", POM:format(table.concat(items, "\n")))
  local outcome = process.run({ "mvn", "--batch-mode", "--quiet", "dependency:unpack" }, {
    folder = scratch, install = "it downloads source text: apt install maven",
    environment = { MAVEN_OPTS = os.getenv "MAVEN_OPTS" or "-XX:TieredStopAtLevel=1" },
  })
  if outcome.ok then
    for number, package in ipairs(packages) do
      keep(scratch .. "/" .. number, package)
    end
    return
  end
  local lacking = outcome.output:match "Could not find artifact (%S+)"
    or outcome.output:match "(%S+) was not found in"
  for _, package in ipairs(packages) do
    -- Maven's messages put the version last.
    if package:gsub("^([^:]*:[^:]*)(:[^:]*)(.*)$", "%1%3%2") == lacking then
      return files.write(cached(package) .. ".unpublished", "")
    end
  end
  fail_download(packages, outcome)
end

---@param packages string[] Only the first is downloaded.
---@param scratch string
local function download_with_pip(packages, scratch)
  local package, downloads, unpacked = packages[1], scratch .. "/archive", scratch .. "/unpacked"
  local outcome = process.run({
    "python3", "-I", "-m", "pip", "download", "--quiet", "--no-deps", "--ignore-requires-python",
    "--no-binary", package:match "^[^=]*", "--dest", downloads, package,
  }, { install = "its pip downloads source text: apt install python3-pip" })
  if outcome.ok then
    local archive = downloads .. "/" .. files.list(downloads)[1]
    files.make_folder(unpacked)
    outcome = process.run(archive:find "%.zip$"
      and { "python3", "-I", "-m", "zipfile", "--extract", archive, unpacked }
      or { "tar", "--no-same-owner", "-xf", archive, "-C", unpacked })
  end
  if not outcome.ok then
    fail_download({ package }, outcome)
  end
  keep(unpacked, package)
end

---@param coordinates ordo.Coordinates
---@param version string
---@param part "program"|"tests"
---@return string package
local function package_of(coordinates, version, part)
  local library, archive = coordinates.library, coordinates.archive
  if coordinates.is_python then
    return library .. "==" .. version
  elseif part == "program" or not archive then
    local classifier = part == "tests" and "test-sources" or "sources"
    return ("%s:%s:jar:%s"):format(library, version, classifier)
  end
  local artifact, kind = archive:match "^([^:]+):([^:]+:[^:]+)$"
  return ("%s:%s:%s:%s"):format(library:match "^[^:]*", artifact or library:match "[^:]*$", version,
    kind or archive)
end

---The folders of some parts of the releases, downloaded unless the cache has them.
---@param coordinates ordo.Coordinates
---@param wanted { release: "old"|"new", part: "program"|"tests" }[]
---@return { old: string[], new: string[] }? folders Nil if one of them is not published.
function published.folders(coordinates, wanted)
  local packages = lists.map(wanted, function(each)
    return package_of(coordinates, coordinates[each.release], each.part)
  end)
  local function unsettled()
    return lists.filter(lists.distinct(packages), function(package)
      return not is_settled(package)
    end)
  end
  if unsettled()[1] then
    -- A study's workers may all want one release. The first downloads it, and the others wait.
    local _ <close> = files.lock(cached(coordinates.library) .. ".lock", true)
    local scratch = cached(coordinates.library) .. ".downloading"
    while unsettled()[1] do
      say.note("downloading the source text of %s", coordinates.library)
      files.remove(scratch)
      files.make_folder(scratch)
      local download = coordinates.is_python and download_with_pip or download_from_maven
      download(unsettled(), scratch)
    end
    files.remove(scratch)
  end
  local folders = { old = {}, new = {} }
  for position, package in ipairs(packages) do
    if not files.is_folder(cached(package)) then
      return nil
    end
    table.insert(folders[wanted[position].release], cached(package))
  end
  return { old = lists.distinct(folders.old), new = lists.distinct(folders.new) }
end

return published
