local bytes = require "ordo.core.bytes"
local defects4j = require "ordo.subject.defects4j"
local exported = require "ordo.subject.exported"
local fail = require "ordo.util".fail
local files = require "ordo.util".files
local lists = require "ordo.util".lists
local lookup = require "ordo.data".lookup
local matrix = require "ordo.data".matrix
local openers = require "ordo.read".openers
local options = require "ordo.util".options
local places = require "ordo.util".places
local published = require "ordo.subject.published"
local say = require "ordo.util".say
local sources = require "ordo.subject.sources"
local subject = require "ordo.subject.subject"
local text = require "ordo.util".text

local corpus = {
  ---@type table<string, string> By the name that it was opened under, each corpus's path.
  opened = {},
  ---@type table<string, string> Where to find corpora that are not where their names say.
  moved = {},
  ---@type table<ordo.Subject, string> The name that each subject's corpus was opened under.
  opened_as = setmetatable({}, { __mode = "k" }),
}

local MOST_PROJECTS_SHOWN, MOST_VERSIONS_SHOWN = 30, 4

---A list of subjects, by project and then by version. `corpus["Lang 1"]` gives one by name.
---@class ordo.Corpus
---@field [integer] ordo.Subject
---@field name string
---@field path? string Absent for a list of corpora.
---@field skipped { name: string, reason: string }[] The versions that cannot be used.
local Corpus = {}
local metatable = { __name = "ordo.Corpus", __methods = Corpus }

---A key with a space in it is a subject's name, since no field or method has one.
---@param self ordo.Corpus
---@param key any
---@return any
function metatable.__index(self, key)
  if type(key) == "string" and key:find " " then
    return Corpus.find(self, key)
  end
  return Corpus[key]
end

---@class ordo.CorpusOptions
---@field sources? string A folder with each subject's source text under PROJECT/VERSION.

---A way in which a file or folder can hold subjects.
---@class ordo.CorpusLayout
---@field expected string What such a place holds, for the message if no layout fits.
---@field open fun(path: string): ordo.Subject[]?, table[]? The subjects, or none if the layout
---does not fit; then the versions that cannot be used, as `{ name, reason }`.

---@param path string
---@return ordo.Subject[]
local function stored_subjects(path)
  if files.is_file(path) then
    return { subject.open(path) }
  end
  local found = lists.filter(files.list(path), function(name)
    return name:find "^[^.].*%.ordo$"
  end)
  return lists.map(found, function(name) return subject.open(path .. "/" .. name) end)
end

---For a layout with a folder for each subject. One such folder alone is a corpus too.
---@param open_folder fun(folder: string): ordo.Subject?
---@return fun(path: string): ordo.Subject[]
local function by_folder(open_folder)
  return function(path)
    local found = { open_folder(path) }
    if found[1] or not files.is_folder(path) then
      return found
    end
    for _, name in ipairs(files.list(path)) do
      found[#found + 1] = open_folder(path .. "/" .. name)
    end
    return found
  end
end

---A corpus is opened by the first layout that fits it. A later layer may add its own.
---@type ordo.CorpusLayout[]
corpus.layouts = {
  { expected = ".ordo files", open = stored_subjects },
  { expected = "the subject.csv of an export", open = by_folder(exported.open) },
  { expected = "SIR's PROGRAM/lines.txt", open = by_folder(published.sir) },
  { expected = "AGA's PROGRAM/state-map.txt", open = by_folder(published.aga) },
  {
    expected = "PROJECT/VERSION/TestCoverage.zip",
    open = function(path)
      local paths, skipped = defects4j.converted(path)
      return lists.map(paths, subject.open), skipped
    end,
  },
}

---The names of the corpora that come with Ordo.
---@return string[]
function corpus.bundled()
  local folder = places.bundled() .. "/corpora"
  if not files.is_folder(folder) then
    return {}
  end
  return lists.filter(files.list(folder), function(name)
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
    if places.is_left_out(name) then
      fail("the corpus '%s' is too large for Ordo's wheel. Copy the folder corpora/%s into "
        .. "%s/corpora, from Ordo's repository or from share/ordo in its .tar.gz archive",
        name, name, places.bundled())
    end
    table.insert(bundled, "the path of a folder")
    fail(text.unknown("corpus", name, bundled))
  end
  return files.absolute(name)
end

---@param name string
---@param given ordo.CorpusOptions
---@return ordo.Corpus
local function open_one(name, given)
  local path = corpus.moved[options.expect(name, "string", "the corpus")] or locate(name)
  for _, layout in ipairs(corpus.layouts) do
    local subjects, skipped = layout.open(path)
    for _, version in ipairs(skipped or {}) do
      say.note("skipping %s: %s", version.name, version.reason)
    end
    if subjects and subjects[1] then
      local opened = lists.copy(subjects) --[[@as ordo.Corpus]]
      opened.name = files.name(corpus.moved[name] and name or path)
      opened.path, opened.skipped, corpus.opened[name] = path, skipped or {}, path
      for _, each in ipairs(opened) do
        each.corpus, corpus.opened_as[each] = opened.name, name
        sources.supply(subject.parts(each), path, given.sources)
      end
      return opened
    end
  end
  return fail("%s holds no usable subject (expected %s)", name,
    text.list(lists.map(corpus.layouts, function(layout) return layout.expected end)))
end

---@param names string[]
---@param given ordo.CorpusOptions
---@return ordo.Corpus
local function open_pooled(names, given)
  local all = lists.map(names, function(name) return open_one(name, given) end)
  local pooled = { skipped = {} }
  for _, one in ipairs(all) do
    lists.extend(pooled, one)
    lists.extend(pooled.skipped, one.skipped)
  end
  pooled.name = table.concat(lists.map(all, function(one) return one.name end), ", ")
  return pooled[1] and pooled or fail "the list of corpora is empty"
end

---Opens a corpus, or several as one. Subjects load their parts only when these are used.
---@param name string|string[] A bundled corpus such as "java-releases", a folder that Ordo wrote,
---one subject's file, an export, or a folder in the layout of Defects4J+M, SIR or AGA.
---@param given? ordo.CorpusOptions
---@return ordo.Corpus
function corpus.open(name, given)
  given = options.check(given, { sources = "string" })
  local subjects = type(name) == "table" and open_pooled(name, given)
    or open_one(name --[[@as string]], given)
  table.sort(subjects, function(left, right)
    if left.project ~= right.project then
      return left.project < right.project
    elseif left.version == right.version then
      return left.corpus < right.corpus
    end
    return text.naturally_before(left.version, right.version)
  end)
  return setmetatable(subjects, metatable)
end

---The subject of a name: `corpus:find "commons-cli 1.4-1.5.0"`.
---@param name string Its project and version, or a part of them that no other subject has.
---@return ordo.Subject
function Corpus:find(name)
  local wanted = options.expect(name, "string", "the subject's name"):gsub("@", " ")
  local names = lists.map(self, function(each) return each.name end)
  local whole = lists.find(names, function(each) return each:lower() == wanted:lower() end)
  local meant = whole or names[lookup.position(names, wanted, "subject")]
  local found = lists.filter(self, function(each) return each.name == meant end)
  if #found > 1 then
    fail("'%s' could be %s", name, text.list(lists.map(found, function(each)
      return ("%s of %s"):format(each.name, each.corpus)
    end)))
  end
  return found[1]
end

---Sixteen hexadecimal digits that change whenever a subject does.
---@return string
function Corpus:checksum()
  return bytes.checksum(table.concat(lists.map(self, function(each) return each:checksum() end)))
end

---The projects' names, in order.
---@return string[]
function Corpus:projects()
  return lists.distinct(lists.map(self, function(each) return each.project end))
end

---@param self ordo.Corpus
---@return string
function metatable.__tostring(self)
  local groups, projects = lists.groups(self, function(each) return each.project end)
  local lines = {}
  for i, group in ipairs(groups) do
    local versions = lists.map(lists.pick(self, group), function(each) return each.version end)
    lines[i] = ("%s: %s"):format(projects[i],
      table.concat(text.first_few(versions, MOST_VERSIONS_SHOWN), ", "))
  end
  return ("corpus %s: %s\n  %s"):format(self.name, text.count(#self, "subject"),
    table.concat(text.first_few(lines, MOST_PROJECTS_SHOWN), "\n  "))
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
    local _, units, entries = coverage:size()
    facts.units, facts.entries, facts.unit = units, entries, coverage:about().unit
  end
  for _, kind in ipairs(opened:fault_kinds()) do
    facts[kind .. " faults"] = matrix.unit_count(opened:faults(kind))
    facts.faults = facts.faults or facts[kind .. " faults"]
  end
  return opened, facts
end

function openers.corpus(path)
  local opened = corpus.open(path)
  return opened, { subjects = #opened, projects = #opened:projects(), checksum = opened:checksum() }
end

return corpus
