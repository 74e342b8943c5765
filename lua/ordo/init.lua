local machine = require "ordo.util".machine
local score = require "ordo.score".apfd
-- It adds the store of `ordo run` to the layouts of corpora.
require "ordo.runners"

---The public API. Whatever is here keeps working in every later release; other modules do not.
---@class ordo: ordo.primitives
local ordo = {
  version = require "ordo.core.host".version,
  clock = machine.clock,
  kernel = machine.kernel,
  kernels = machine.kernels,

  read = require "ordo.read".public,
  metrics = require "ordo.data".metrics.new,
  java = require "ordo.subject".java,
  subject = require "ordo.subject".subject.new,
  kind = require "ordo.subject".kind.new,
  corpus = require "ordo.subject".corpus.open,

  clami = require "ordo.suspects".clami,

  sweep = require "ordo.score".sweep,
  techniques = require "ordo.techniques",

  apfd = score.apfd,
  apfds = score.apfds,
  apfdc = score.apfdc,
  napfd = score.napfd,
  aplc = score.aplc,
  expected_apfd = score.expected_apfd,
  detection = score.detection,
  first_failure = score.first_failure,
  schedule = require "ordo.score".schedule,
  replay = require "ordo.score".replay,

  options = require "ordo.study".options.parse,
  study = require "ordo.study".study,
  why = require "ordo.why".why,
  variant = require "ordo.study".variant,
  sample = require "ordo.score".sample,
  results = require "ordo.results".table.new,
  stats = require "ordo.stats".public,
  plot = require "ordo.plot".public,
  report = require "ordo.report".report,
}
for name, primitive in pairs(require "ordo.primitives") do
  ordo[name] = primitive
end
ordo.help = require "ordo.help".about(ordo)

return ordo
