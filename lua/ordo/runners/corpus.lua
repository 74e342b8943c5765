---The store as a corpus of histories, for `ordo.corpus` and `ordo replay`.
local coverage = require "ordo.runners.coverage"
local lists = require "ordo.util".lists
local store = require "ordo.runners.store"
local subject = require "ordo.subject".subject

---A subject for each suite, with its history and its coverage.
---@type ordo.CorpusLayout
return {
  expected = "the store of `ordo run`",
  open = function(path)
    local file = store.find(path) or store.find(path .. "/" .. store.FOLDER)
    local opened <close> = file and store.open(file) or nil
    if not opened then
      return nil
    end
    return lists.map(opened:suites(), function(name)
      local suite = opened:suite(name)
      local history = suite:history()
      local tests = history:tests()
      local in_use = coverage.newest(suite, tests)
      return subject.new {
        project = name:match "^%S*", version = name, tests = tests, history = history:select(tests),
        coverage = in_use[1] and coverage.whole(suite, in_use, tests),
      }
    end)
  end,
}
