-- RQ1 to RQ3 (sections 5.1 and 5.2): Figures 3 and 4, Tables 4 to 6 and the Wilcoxon tests.
local ordo = require "ordo"
local published = require "qtep.published"

local SIGNIFICANCE = 0.05
local KINDS = { random = "random", none = "baseline", DP = "with DP", BF = "with BF" }
local SOURCES = {
  { name = "static", figure = 3, by_project = "table4", means = 5 },
  { name = "dynamic", figure = 4, by_project = "table4-dynamic", means = 6 },
}

---Wilcoxon's test of two variants on the rows that agree in pair and scenario.
---@param scores ordo.Results
---@param first string
---@param second string
---@return number p
local function paired_p(scores, first, second)
  local keys = { "project", "version", "scenario" }
  local others = scores:where { variant = second }:group(keys, { other = { "mean", "apfd" } })
  local both = scores:where { variant = first }:join(others, { on = keys })
  return #both > 0 and ordo.stats.wilcoxon(both:column "apfd", both:column "other").p or 0 / 0
end

---Laid out as the paper's Table 4: a score, and in brackets its gain where that shows.
---@param scores ordo.Results
---@return ordo.Results
local function by_project(scores)
  local means = scores:group({ "project", "scenario", "variant" }, { apfd = "mean" })
  local mean_of = {}
  for _, row in ipairs(means) do
    mean_of[table.concat({ row.project, row.scenario, row.variant }, "\n")] = row.apfd
  end
  return means:with {
    cell = function(row)
      local baseline = ordo.variant.baseline(row.variant)
      local plain = mean_of[table.concat({ row.project, row.scenario, baseline }, "\n")]
      local gain = ("%+.2f"):format(row.apfd - plain)
      return ("%.2f%s"):format(row.apfd, tonumber(gain) ~= 0 and " (" .. gain .. ")" or "")
    end,
  }:pivot { rows = { "project", "scenario" }, columns = "variant", value = "cell" }
end

---Laid out as Tables 5 and 6, with the better of DP and BF marked where the test tells them apart.
---@param found qtep.Findings
---@param source string
---@return ordo.Results
local function means_beside_published(found, source)
  local rows, scopes = ordo.results {}, { table.unpack(found.scopes) }
  if #found.shares > 1 then
    for _, share in ipairs(found.shares) do
      table.insert(scopes, { words = share, scores = found.all.scores:where { share = share } })
    end
  end
  for _, scope in ipairs(scopes) do
    local scores = scope.scores:where { source = source, inspection = { "DP", "BF" } }
    rows = rows:append(scores:group({ "scenario", "variant" }, function(own, key)
      local rival = key.variant:sub(1, 4) .. (key.variant:find "DP" and "BF" or "DP")
      local scenario, apfd = scores:where { scenario = key.scenario }, own:mean "apfd"
      local better = apfd > (scenario:where { variant = rival }:mean "apfd" or 1)
      return {
        data = scope.words, apfd = apfd,
        marked = better and paired_p(scenario, key.variant, rival) < SIGNIFICANCE,
      }
    end))
  end
  return rows:append(published.means:where { source = source }:with { data = "published" })
    :pivot { rows = { "data", "scenario" }, columns = "variant", value = "apfd", bold = "marked" }
end

---@param found qtep.Findings
---@param scope qtep.Scope
---@return ordo.Results
local function wilcoxon_tests(found, scope)
  local in_paper = ordo.lists.set(published.significant)
  return scope.scores:where { inspection = { "DP", "BF" } }:group("variant", function(_, key)
    local gain = assert(found:gain(scope.scores, key))
    return {
      pairs = gain.n, gain = gain.estimate, low = gain.low, high = gain.high, p = gain.p,
      ["p, pooled"] = paired_p(scope.scores, key.variant, ordo.variant.baseline(key.variant)),
      ["significantly better"] = gain.p < SIGNIFICANCE and gain.estimate > 0,
      ["in the paper"] = in_paper[key.variant] or false,
    }
  end)
end

---@param report ordo.Report
---@param found qtep.Findings
---@param scope qtep.Scope
local function add_wilcoxon_tests(report, found, scope)
  local tests = wilcoxon_tests(found, scope)
  local columns = { "variant", "pairs", "gain", "low", "high", "p", "p, pooled" }
  if #tests > 0 then
    report:table("wilcoxon" .. scope.suffix, ordo.results(tests, columns), {
      digits = { gain = "+", low = "+", high = "+", p = "p", ["p, pooled"] = "p" },
      caption = ("Each variant's gain over its baseline (%s), with a 95%% interval and Wilcoxon's "
        .. "test at 0.05. A pair's scenarios are averaged first; the pooled test counts each as a "
        .. "sample."):format(scope.words),
    })
  end
end

---@param report ordo.Report
---@param scope qtep.Scope
---@param source { name: string, figure: integer, by_project: string }
local function add_distribution_and_projects(report, scope, source)
  local scores = scope.scores:where { source = source.name, inspection = { "none", "DP", "BF" } }
  if #scores == 0 then
    return
  end
  local drawn = scope.scores:where { variant = "RT" }
    :join(scores:group({ "project", "version" }, {})):append(scores)
    :with { kind = function(row) return KINDS[row.inspection] end }
  report:figure("figure" .. source.figure .. scope.suffix, ordo.plot.box(drawn, {
    x = "variant", value = "apfd", color = "kind", panel = "scenario", range = { 0, 1 },
    y_label = "APFD",
  }), { caption = ("APFD of each pair with %s coverage (%s), as in the paper's Figure %d.")
    :format(source.name, scope.words, source.figure) })
  report:table(source.by_project .. scope.suffix, by_project(scores), {
    caption = ("Mean APFD with %s coverage (%s), laid out as the paper's Table 4. In brackets is "
      .. "the gain over the baseline."):format(source.name, scope.words),
  })
end

---@param report ordo.Report
---@param found qtep.Findings
return function(report, found)
  report:section "RQ1 and RQ2: QTEP against its baselines"
  for _, scope in ipairs(found.scopes) do
    for _, source in ipairs(SOURCES) do
      add_distribution_and_projects(report, scope, source)
    end
    add_wilcoxon_tests(report, found, scope)
  end
  if found.plan.body.suffix == "" and found.all.scores:find { source = "static" } then
    report:table("table4-published", by_project(published.by_project),
      { caption = "The paper's Table 4, on its own programs and faults." })
  end

  report:section "RQ3: the bug finder against defect prediction"
  for _, source in ipairs(SOURCES) do
    if found.all.scores:find { source = source.name, inspection = { "DP", "BF" } } then
      report:table("table" .. source.means, means_beside_published(found, source.name), {
        digits = 2,
        caption = ("Mean APFD over the pairs with %s coverage, beside the paper's Table %d. Of DP "
          .. "and BF, the better is marked where Wilcoxon's p is under 0.05.")
          :format(source.name, source.means),
      })
    end
  end
end
