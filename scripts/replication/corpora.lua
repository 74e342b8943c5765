-- The corpora that a script was given: pooled, and known apart.
local ordo = require "ordo"

local corpora = {}

---The bundled corpora whose faults are regressions. Those of java-fixes were fixed, not made, by
---the new release, so they are not in the code that is inspected.
corpora.REGRESSIONS = { "java-releases", "java-wide", "python-releases" }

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

---@param subjects ordo.Subject[]
---@return ordo.Results origins Each subject's `project`, `version` and `corpus`.
function corpora.origins(subjects)
  local rows = {}
  for i, subject in ipairs(subjects) do
    rows[i] = { project = subject.project, version = subject.version, corpus = subject.corpus }
  end
  return ordo.results(rows)
end

---@param corpus ordo.Corpus Is named after its parts.
---@param origins ordo.Results
---@return string[] names Of the parts that some subject comes from, in the order given.
function corpora.names(corpus, origins)
  return origins:group("corpus", function(_, key)
    return { position = (corpus.name:find(key.corpus, 1, true)) }
  end):sort "position":column "corpus"
end

return corpora
