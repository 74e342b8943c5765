-- RQ2, one fault against five and ten: Figure 2 and Table 5.
local ordo = require "ordo"
local boxes = require "real_faults.report.boxes"
local effects = require "real_faults.report.effects"
local findings = require "real_faults.findings"

local PARTS = {
  { letter = "a", kind = "real", words = "real faults" },
  { letter = "b", kind = "mutant", words = "mutants" },
}

---@param rows ordo.Results Of one project and technique.
---@return table<integer, string>
local function marks(rows)
  local by_count = {}
  for _, count in ipairs { 5, 10 } do
    local same_versions = findings.reaching(rows, count)
    by_count[count] =
      findings.mark(same_versions:where { count = count }, same_versions:where { count = 1 })
  end
  return by_count
end

---Each project's mean, median and standard deviation, in the versions with ten faults.
---@param samples ordo.Results
---@return ordo.Results
local function spread(samples)
  local full = findings.reaching(samples, 10):sort "count"
  local rows = ordo.results {}
  for _, summary in ipairs { "mean", "median", "sd" } do
    rows = rows:append(full:group({ "kind", "technique", "count", "project" }, { apfd = summary })
      :with { summary = summary })
  end
  return rows:sort "-kind"
    :pivot {
      rows = { "kind", "technique" }, columns = { "summary", "count" }, value = "apfd",
      over = "projects",
    }
end

---@param found real_faults.Findings
---@return ordo.Results
local function versions_by_size(found)
  local sampled = found.scores:where { technique = "total", count = { 1, 5, 10 } }
  local having = sampled:group({ "project", "kind", "count" }, {
    versions = function(rows) return #rows:distinct "version" end,
  })
  local rows = {}
  for _, project in ipairs(found.several:distinct "project") do
    for _, part in ipairs(PARTS) do
      for _, count in ipairs { 1, 5, 10 } do
        local cell = { project = project, kind = part.kind, count = count }
        table.insert(rows, having:find(cell) or cell)
        rows[#rows].versions = rows[#rows].versions or 0
      end
    end
  end
  return ordo.results(rows)
    :pivot { rows = "project", columns = { "kind", "count" }, value = "versions" }
end

---@param report ordo.Report
---@param found real_faults.Findings
return function(report, found)
  if #found.several == 0 then
    return
  end
  report:section "RQ2: one fault against five and ten"
  report:text [[Each size is drawn from the versions that have enough faults for it, which the next
    table counts. The figures' marks and the claims compare sizes on the same versions. APFD is a
    mean over faults, so drawing more from one pool cannot move its expected value. It narrows the
    spread, which draws the median to the mean.]]
  report:table("versions-by-size", versions_by_size(found),
    { caption = "How many versions have enough faults of each kind for a sample of each size." })
  for _, part in ipairs(PARTS) do
    local samples = found.several:where { kind = part.kind }
    if #samples > 0 then
      boxes(report, "figure2" .. part.letter, samples:sort "count", {
        projects_on_a_page = 3, series = "count", mark = marks,
        caption = ("APFD for 1, 5 and 10 %s, as in the paper's Figure 2%s. The marks compare each "
          .. "number with one."):format(part.words, part.letter),
      })
      local pooled = findings.effects_over_baseline(samples, { "project" })
      report:table("table5" .. part.letter, effects.table(pooled, { kind = part.kind }, "count"), {
        caption = ("For %s, beside the paper's Table 5%s. %s")
          :format(part.words, part.letter, effects.LEGEND),
      })
    end
  end
  local summaries = spread(found.several)
  if #summaries > 0 then
    report:table("several", summaries, {
      caption = "The mean, median and standard deviation of APFD by the number of faults, averaged "
        .. "over the projects, in the versions that have ten.",
    })
  end
end
