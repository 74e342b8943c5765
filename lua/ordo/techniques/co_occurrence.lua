local ordo = require "ordo.primitives"

---@param counts table<string, table<string, integer>> By file, then test.
---@param past ordo.History
local function count_build(counts, past)
  local failures = past:failures(#past)
  if not failures[1] then
    return
  end
  for _, file in ipairs(past:build(#past).changed or {}) do
    local of_file = counts[file] or {}
    for _, test in ipairs(failures) do
      of_file[test] = (of_file[test] or 0) + 1
    end
    counts[file] = of_file
  end
end

---For each test, its failures in the builds that changed a file, summed over today's changed files.
---@param subject ordo.Subject
---@return integer[]
local function failures_with_change(subject)
  local counts, sums = subject:history():fold(count_build), {}
  for _, file in ipairs(subject:change().classes or {}) do
    for test, count in pairs(counts[file] or {}) do
      sums[test] = (sums[test] or 0) + count
    end
  end
  return ordo.lists.map(subject:tests(), function(test) return sums[test] or 0 end)
end

local co_occurrence = ordo.technique {
  name = "co-occurrence",
  summary = "tests that failed most often when the same files changed go first",
  needs = { "history", "change" },
  score = failures_with_change,
  explain = function(subject)
    return ordo.reasons.format("failed with %d earlier changes to these files",
      failures_with_change(subject))
  end,
}

return { co_occurrence, ordo.per_cost(co_occurrence) }
