-- The paper's own version pairs, where the corpus has them, row by row beside its tables.
local ordo = require "ordo"
local published = require "qtep.published"

local COUNTS = { "RTC", "RTM", "RF", "NTC", "NTM" }

---@param own ordo.Results The published rows of the pairs that the corpus has.
---@param found qtep.Findings
---@return ordo.Results
local function sizes(own, found)
  local ours = own:select { "pair", "project", "version" }:join(found.sizes):with { data = "ours" }
  return ours:append(own:with { data = "published" })
    :join(own:select "pair":with { place = function(row) return tonumber(row.pair:sub(2)) end })
    :sort "place":select { "pair", "project", "version", "data", table.unpack(COUNTS) }
end

---The paper gives only each project's mean, so its row follows ours and says which pairs it covers.
---@param own ordo.Results
---@param found qtep.Findings
---@return ordo.Results
local function scores(own, found)
  local rows = ordo.results {}
  local static = found.all.scores:where { source = "static", inspection = { "none", "DP", "BF" } }
  for key, pairs_of_project in own:groups { "name", "covers" } do
    local ours = pairs_of_project:select { "pair", "name", "project", "version" }:join(static)
    for _, scenario in ipairs(ours:distinct "scenario") do
      local measured = ours:where { scenario = scenario }
      rows = rows:append(measured:with { data = function(row) return "ours, " .. row.pair end })
      if #measured:distinct "pair" > 1 then
        rows = rows:append(measured:with { data = "ours, mean" })
      end
      rows = rows:append(published.by_project:where { project = key.name, scenario = scenario }
        :with { name = key.name, data = "published, " .. key.covers })
    end
  end
  return rows
end

---@param report ordo.Report
---@param found qtep.Findings
return function(report, found)
  local own = published.pairs:join(found.sizes:select { "project", "version" })
  if #own == 0 then
    return
  end
  report:section "Our control: the paper's own pairs"
  report:text([[This corpus has %d of the paper's 20 pairs, as far as its version labels can be
    read. The paper does not say which tests it ran, or how failures became faults.]], #own)
  report:table("own-pairs", sizes(own, found),
    { caption = "Regression test classes, methods and faults, and new test classes and methods, "
      .. "beside the paper's Table 1." })
  local rows = scores(own, found)
  if #rows > 0 then
    report:table("own-pairs-apfd", rows
      :group({ "name", "scenario", "data", "variant" }, { apfd = "mean" })
      :rename { name = "project" }
      :pivot { rows = { "project", "scenario", "data" }, columns = "variant", value = "apfd" }, {
      digits = 2,
      caption = "APFD under the tuned weights, beside the paper's Table 4. A project's first pair "
        .. "in the corpus is scored under weights that were tuned on it.",
    })
  end
end
