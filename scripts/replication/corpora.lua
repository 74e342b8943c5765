-- The corpora that a script was given, sorted into bodies of evidence that are never pooled.
local ordo = require "ordo"

local corpora = {}

---The bundled pairs of releases whose faults are regressions. The faults of java-fixes were fixed
---by the new release, so they are not in the code that is inspected.
corpora.RELEASES = { "java-releases", "java-wide", "python-releases" }

---The bundled corpora in which each subject is one curated bug.
corpora.BUGS = { "java-regressions", "defects4j" }

---The share of the regressions that no test could find when they were made.
corpora.LATE_TRIGGERS = "triggers written later"

---Subjects whose scores may be averaged together.
---@class replication.Body
---@field name string
---@field corpus ordo.Corpus Its corpora, opened as one.
---@field has_single_bugs boolean Each subject is one curated bug.
---@field suffix string Ends the names of its studies, tables and figures. The first body has none.

---A pair that two corpora hold is one piece of evidence, so only the first has it.
---@param names string[]
---@return ordo.Corpus
function corpora.open(names)
  local corpus = ordo.corpus(#names == 1 and names[1] or names)
  for i = #corpus, 2, -1 do
    if corpus[i].name == corpus[i - 1].name then
      table.remove(corpus, i)
    end
  end
  return corpus
end

---Each corpus of curated bugs is a body of its own, and all other corpora together are one.
---@param names string[] Of bundled corpora or folders.
---@return replication.Body[]
function corpora.bodies(names)
  local is_bugs, is_releases = ordo.lists.set(corpora.BUGS), ordo.lists.set(corpora.RELEASES)
  local groups, keys = ordo.lists.groups(names, function(name)
    local folder = name:match "([^/]*)/*$"
    return is_bugs[folder] and folder or "other"
  end)
  local bodies = {}
  for i, group in ipairs(groups) do
    local own = ordo.lists.map(group, function(position) return names[position] end)
    local opened = corpora.open(own)
    local releases = ordo.lists.filter(own, function(name) return is_releases[name] end)
    local name = #own > 1 and #releases == #own and "release pairs" or opened.name
    bodies[i] = {
      name = name, corpus = opened, has_single_bugs = is_bugs[keys[i]] or false,
      suffix = i > 1 and "-" .. keys[i] or "",
    }
  end
  return bodies
end

---The share of its body that a subject is also judged in, apart from the rest. That is its corpus,
---unless the corpus tells which triggers were written after the commit that they find broken.
---@param subject ordo.Subject
---@return string
local function share_of(subject)
  local late = subject:facts().late_triggers
  if not late then
    return subject.corpus
  end
  local is_late, tests = ordo.lists.set(late), subject:tests()
  for _, trigger in ipairs(subject:faults():column(1)) do
    if not is_late[tests[trigger]] then
      return "a trigger existed"
    end
  end
  return corpora.LATE_TRIGGERS
end

---@param subjects ordo.Subject[]
---@return ordo.Results origins Each subject's `project`, `version` and `corpus`, and the `share` of
---the body that it belongs to.
function corpora.origins(subjects)
  return ordo.results(ordo.lists.map(subjects, function(subject)
    local share = share_of(subject)
    subject:release()
    return {
      project = subject.project, version = subject.version, corpus = subject.corpus, share = share,
    }
  end))
end

---@param body replication.Body
---@param origins ordo.Results
---@return string[] shares With corpora in the order in which they were given.
function corpora.shares(body, origins)
  return origins:group("share", {
    position = function(_, key) return (body.corpus.name:find(key.share, 1, true)) end,
  }):sort { "position", "share" }:column "share"
end

return corpora
