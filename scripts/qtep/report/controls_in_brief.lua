-- The main figure of each of our controls, in one table.
local ordo = require "ordo"
local published = require "qtep.published"
local show = require "replication.show"

local PLAIN = { variant = "JMT", weighting = "default" }

---@param found qtep.Findings
---@return ordo.Results
return function(found)
  local rows, heading = {}, "Our controls: JMT's gain in M-R with"
  local function add(words, gain)
    if gain then
      table.insert(rows, { [heading] = words, Gain = show.interval(gain), Pairs = gain.n })
    end
  end
  local in_m_r = found.scores:where { scenario = "M-R", variant = { "JMT", "JMT-BF" } }
  if found.is_tuned then
    add("BF, untuned, on first pairs too",
      found:compare(in_m_r, { variant = "JMT-BF", weighting = "default" }, PLAIN))
    add("BF, on the paper's pairs, first ones too",
      found:compare(in_m_r:join(published.pairs:select { "project", "version" }),
        { variant = "JMT-BF", weighting = "tuned" }, PLAIN))
  elseif in_m_r:find { held_out = true } then
    add("BF, tuned on a project's first bug", found:gain_over_jmt("JMT-BF", "tuned"))
  end
  add("the FindBugs rules of 2017", found:gain_over_jmt("JMT-BF2017", found.plan.weighting))
  add("BF, tuned on the pair scored", found:gain_over_jmt("JMT-BF", "own"))
  add("random suspects, tuned likewise", found:gain_over_jmt("JMT-BF", "own random"))
  add("the faulty code as the suspects", #found.ceiling > 0 and found.ceiling
    :where { baseline = "JMT", dilution = 0 }
    :interval("gain", { resamples = found.options.resamples }))
  return ordo.results(rows, { heading, "Gain", "Pairs" })
end
