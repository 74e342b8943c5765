local bytes = require "ordo.core.bytes"
local defects4j = require "ordo.subject.defects4j"
local fail = require "ordo.util".fail
local files = require "ordo.util".files
local lists = require "ordo.util".lists
local openers = require "ordo.read".openers
local options = require "ordo.util".options
local places = require "ordo.util".places
local subject = require "ordo.subject.subject"
local text = require "ordo.util".text

local corpus = {}

---A list of subjects, by project and then by version.
---@class ordo.Corpus
---@field [integer] ordo.Subject
---@field name string
---@field path string
---@field skipped { name: string, reason: string }[] The versions that cannot be used.
local Corpus = {}
local metatable = { __name = "ordo.Corpus", __index = Corpus }

---@param folder string
---@return string[] paths
local function stored_subjects(folder)
  local found = lists.filter(files.list(folder), function(name)
    return name:find "^[^.].*%.ordo$"
  end)
  return lists.map(found, function(name) return folder .. "/" .. name end)
end

---The names of the corpora that come with Ordo.
---@return string[]
function corpus.bundled()
  local folder = places.bundled() .. "/corpora"
  return lists.filter(files.is_folder(folder) and files.list(folder) or {}, function(name)
    return files.is_folder(folder .. "/" .. name)
  end)
end

---@param name string
---@return string path
local function locate(name)
  local bundled = corpus.bundled()
  if lists.set(bundled)[name] then
    return places.bundled() .. "/corpora/" .. name
  elseif not files.is_folder(name) and not files.is_file(name) then
    table.insert(bundled, "the path of a folder")
    fail(text.unknown("corpus", name, bundled))
  end
  return files.absolute(name)
end

---Opens a corpus. Its subjects load their parts only when these are used.
---@param name string A bundled corpus such as "java-releases", a folder that `ordo collect` or
---`ordo import` wrote, one subject's file, or a folder in the layout of Defects4J+M.
---@return ordo.Corpus
function corpus.open(name)
  local path = locate(options.expect(name, "string", "the corpus"))
  local paths, skipped = files.is_file(path) and { path } or stored_subjects(path), {}
  if #paths == 0 then
    paths, skipped = defects4j.converted(path)
  end
  for _, version in ipairs(skipped) do
    io.stderr:write(("ordo: skipping %s: %s\n"):format(version.name, version.reason))
  end
  if #paths == 0 then
    fail("%s holds no usable subject (expected .ordo files, or PROJECT/VERSION/TestCoverage.zip)",
      name)
  end

  local subjects = lists.map(paths, subject.open) --[[@as ordo.Corpus]]
  table.sort(subjects, function(left, right)
    if left.project ~= right.project then
      return left.project < right.project
    end
    return text.naturally_before(left.version, right.version)
  end)
  subjects.name, subjects.path, subjects.skipped = select(2, files.split(path)), path, skipped
  return setmetatable(subjects, metatable)
end

---Sixteen hexadecimal digits that change whenever a subject does.
---@return string
function Corpus:checksum()
  return bytes.checksum(table.concat(lists.map(self, function(each) return each:checksum() end)))
end

---The projects' names, in order.
---@return string[]
function Corpus:projects()
  return select(2, lists.groups(self, function(each) return each.project end))
end

---@param self ordo.Corpus
---@return string
function metatable.__tostring(self)
  local lines = { ("corpus %s: %s"):format(self.name, text.count(#self, "subject")) }
  local groups, projects = lists.groups(self, function(each) return each.project end)
  for i, group in ipairs(groups) do
    lines[i + 1] = ("  %s: %s"):format(projects[i], text.count(#group, "version"))
  end
  return table.concat(lines, "\n")
end

function openers.subject(path)
  local opened = subject.open(path)
  local facts = {
    project = opened.project, version = opened.version, tests = #opened:tests(),
    checksum = opened:checksum(),
    warnings = opened:has "warnings" and opened:warnings():count() or nil,
  }
  if opened:has "coverage" then
    local coverage = opened:coverage()
    facts.units, facts.entries = select(2, coverage:size())
    facts.unit = coverage:about().unit
  end
  for _, kind in ipairs(opened:fault_kinds()) do
    facts[kind .. " faults"] = select(2, opened:faults(kind):size())
    facts.faults = facts.faults or facts[kind .. " faults"]
  end
  return opened, facts
end

function openers.corpus(path)
  local opened = corpus.open(path)
  return opened, { subjects = #opened, projects = #opened:projects(), checksum = opened:checksum() }
end

return corpus
