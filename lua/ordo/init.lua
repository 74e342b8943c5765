local deferred = require "ordo.util".deferred
local lists = require "ordo.util".lists
local machine = require "ordo.util".machine

---The public API. Whatever is here keeps working in every later release; other modules do not.
---@class ordo: ordo.primitives
local ordo = {
  version = require "ordo.core.host".version,
  clock = machine.clock,
  kernel = machine.kernel,
  kernels = machine.kernels,
}
ordo.help = require "ordo.help".about(ordo)

local function load_statistics()
  ordo.stats = require "ordo.stats".public
end

-- These primitives find the built-in techniques by name, and so have to wait for them.
local NEEDS_TECHNIQUES = lists.set {
  "find_techniques", "per_cost", "selector", "selectors", "technique", "techniques", "tiers",
}

local function load_ordering()
  for name, primitive in pairs(require "ordo.primitives") do
    if not NEEDS_TECHNIQUES[name] then
      rawset(ordo, name, primitive)
    end
  end
  ordo.metrics = require "ordo.data".metrics.new
  ordo.clami = require "ordo.suspects".clami

  local score = require "ordo.score".apfd
  ordo.apfd = score.apfd
  ordo.apfds = score.apfds
  ordo.apfdc = score.apfdc
  ordo.napfd = score.napfd
  ordo.aplc = score.aplc
  ordo.expected_apfd = score.expected_apfd
  ordo.detection = score.detection
  ordo.first_failure = score.first_failure
  ordo.schedule = require "ordo.score".schedule
  ordo.sweep = require "ordo.score".sweep
  ordo.sample = require "ordo.score".sample
end

local function load_reading()
  ordo.read = require "ordo.read".public
  -- Later layers open Ordo's own files and corpora, and are loaded once one of those is met.
  setmetatable(require "ordo.read".openers, {
    __index = function(openers, kind)
      deferred.load_all(ordo)
      return rawget(openers, kind)
    end,
  })
end

local function load_techniques()
  require "ordo.techniques"
  for name in pairs(NEEDS_TECHNIQUES) do
    rawset(ordo, name, require "ordo.primitives"[name])
  end
end

-- Whatever gives a subject belongs here, because these layers add to what a subject can do.
local function load_subjects_and_studies()
  -- It adds the store of `ordo run` to the layouts of corpora.
  require "ordo.runners"

  ordo.java = require "ordo.subject".java
  ordo.subject = require "ordo.subject".subject.new
  ordo.kind = require "ordo.subject".kind.new
  ordo.corpus = require "ordo.subject".corpus.open
  ordo.replay = require "ordo.score".replay

  ordo.options = require "ordo.study".options.parse
  ordo.study = require "ordo.study".study
  ordo.variant = require "ordo.study".variant
  ordo.why = require "ordo.why".why
  ordo.results = require "ordo.results".table.new
  ordo.plot = require "ordo.plot".public
  ordo.report = require "ordo.report".report
end

-- A script waits only for the parts up to the last one that it uses.
deferred.parts(ordo, {
  load_statistics, load_ordering, load_reading, load_techniques, load_subjects_and_studies,
})

return ordo
