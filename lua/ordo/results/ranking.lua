-- Ranks the values of one column, such as the techniques, by another, such as APFD.
local check = require "ordo.util".options.check
local fail = require "ordo.util".fail
local frame = require "ordo.results.frame"
local layout = require "ordo.results.layout"
local lists = require "ordo.util".lists
local stats = require "ordo.stats".public
local observations = require "ordo.results.observations"

---@class ordo.Results
local Results = frame.Results

---@class ordo.RankOptions: ordo.NemenyiOptions
---@field by string The column of what is ranked, such as "technique".
---@field over? "projects"|"versions" What counts as one observation (default "projects").

local OPTIONS = {
  by = "string", over = observations.WITHOUT_REPEATS, best = { "highest", "lowest" },
  alpha = "number",
}

---@param results ordo.Results
---@param column string
---@param by string
---@param over "projects"|"versions"
---@return ordo.Value[] names
---@return number[][] samples For each name, its values on the subjects that all of them have.
local function matched_samples(results, column, by, over)
  local names, matched = results:distinct(by), nil
  if #names < 2 then
    fail("ranking needs two or more values in column '%s', which has %d", by, #names)
  end
  for position, name in ipairs(names) do
    local means = observations.means(results:where { [by] = name }, column, "versions")
      :rename { [column] = tostring(position) }
    matched = matched and matched:join(means) or means
  end
  return names, lists.map(lists.range(#names), function(position)
    return observations.means(matched, tostring(position), over):column(tostring(position))
  end)
end

---Ranks techniques, or the values of any column, on the subjects that all of them have.
---@param column string Such as "apfd".
---@param options ordo.RankOptions
---@return ordo.Results ranking Best first: each one's `mean`, its mean `rank`, and its `group` by
---Scott-Knott ESD. It prints with Friedman's p and Nemenyi's critical difference.
---@return ordo.Nemenyi test In the order of the ranking's rows.
function Results:rank(column, options)
  options = check(options, OPTIONS)
  local by = options.by or fail "rank needs `by`, as in rank('apfd', { by = 'technique' })"
  local over, given = options.over or "projects", { best = options.best, alpha = options.alpha }
  local names, samples = matched_samples(self, column, by, over)
  if #samples[1] < 2 then
    fail("ranking needs two or more %s that have every %s, but there are %d", over, by, #samples[1])
  end
  local ranks, order = stats.nemenyi(samples, given).ranks, lists.range(#names)
  table.sort(order, function(a, b) return ranks[a] < ranks[b] or ranks[a] == ranks[b] and a < b end)
  -- The test is run again so that its tables are in the order of the ranking.
  samples = lists.pick(samples, order)
  local test = stats.nemenyi(samples, given)
  local ranking = frame.new({ by, "mean", "rank", "group" }, {
    [by] = lists.pick(names, order), mean = lists.map(samples, stats.mean), rank = test.ranks,
    group = stats.scott_knott(samples, { best = options.best }),
  }, #names, self._about)
  ranking._note = ("Over %d %s. Friedman's %s; Nemenyi's critical difference is %.2f. Groups are "
    .. "by Scott-Knott ESD."):format(test.n, over, layout.p_value(test.friedman.p),
    test.critical_difference)
  return ranking, test
end
