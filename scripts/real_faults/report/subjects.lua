-- What was studied: where the data departs from the paper's, Table 2, and the trigger tests.
local ordo = require "ordo"
local published = require "real_faults.published"

---@param found real_faults.Findings
---@return string[]
local function departures(found)
  local points, versions = {}, #found.plan.versions
  local function add(words, ...) points[#points + 1] = words:format(...) end
  for _, coverage in ipairs(found.sizes:distinct "coverage") do
    if coverage ~= "dynamic statement" then
      add("Tests are ordered by %s coverage; the paper uses dynamic statement coverage.", coverage)
    end
  end
  if found.plan.is_defects4j_m then
    add [[Only the classes that the fix changed were mutated, where the paper mutates every class.
      So the claims that set real faults against mutants are not testable.]]
    add [[A version has one real fault. Five or ten can only be approximated, by adding earlier
      faults whose trigger tests are in this version's suite. Their triggers come from the failure
      traces (--traces), and the mutants from Major's kill maps (--mutants).]]
  end
  if found.plan.repeated_faults > 0 then
    add([[Faults of a project that have the same trigger tests count once, in the first pair that
      has them. That leaves out %d.]], found.plan.repeated_faults)
  end
  if found.plan.body.name == "defects4j" then
    add([[Tests are ordered by the coverage of the %s version (--coverage). A sample of 5 or 10 real
      faults is the version's own bug and others of its project, each of which was put into that
      version alone to find its triggers. Mutants are PIT's, from all classes.]],
      found.options.coverage)
  end
  if ordo.lists.filter(found.plan.versions, found.plan.is_extra)[1] then
    add([[The paper has results for Chart, Lang, Math and Time. In the other projects each search
      runs %d times (--other-repeats), and the budgets are not compared.]],
      found.options.other_repeats)
  end
  local unmatched = found.sizes:where(function(row) return row.unmatched > 0 end)
  if #unmatched > 0 then
    add([[In %d versions the kill map names tests that have no coverage, %.0f on average. Their
      kills are left out.]], #unmatched, unmatched:mean "unmatched")
  end
  for _, kind in ipairs { "real", "mutant" } do
    local having = #found.sizes:where { kind = kind }
    local with_ten = #found.scores:where { kind = kind, count = 10 }
      :group({ "project", "version" }, {})
    if with_ten < versions then
      add("Versions with %s: %d of %d. With the ten that the largest samples need: %d.",
        kind == "real" and "real faults" or "killed mutants", having, versions, with_ten)
    end
  end
  return points
end

---@param sizes ordo.Results
---@return ordo.Results
local function projects(sizes)
  local ours = sizes:group("project", function(rows)
    local versions = rows:group("version", { tests = "first", units = "first" })
    return {
      versions = #versions, tests = versions:mean "tests", units = versions:mean "units",
      ["real faults"] = rows:where { kind = "real" }:mean "faults",
      ["killed mutants"] = rows:where { kind = "mutant" }:mean "faults",
    }
  end)
  local columns =
    { "project", "data", "versions", "tests", "units", "KLOC", "real faults", "killed mutants" }
  return ordo.results(published.beside(ours, published.table2), columns):select(columns)
end

---@param sizes ordo.Results
---@return ordo.Results
local function triggers(sizes)
  local means = sizes:group({ "project", "kind" }, { triggers = "mean" })
  return means
    :append(means:group("kind", { triggers = "mean" }):with { project = "mean of projects" })
    :append(ordo.results {
      { project = "published", kind = "real", triggers = published.triggers.real },
      { project = "published", kind = "mutant", triggers = published.triggers.mutant },
    })
    :pivot { rows = "project", columns = "kind", value = "triggers" }
end

---@param report ordo.Report
---@param found real_faults.Findings
return function(report, found)
  report:section "Subjects"
  report:text([[The protocol of Paterson, Kapfhammer, Fraser and McMinn (AST 2018).
    The baseline is a random order. As in their tool, additional does not start afresh once all is
    covered; the usual form, which does, is beside it. The genetic algorithm (GA) and random search
    maximise APLC in %d evaluations. Randomised techniques run %d times.]],
    found.options.evaluations, found.options.repeats)
  local points = departures(found)
  if points[1] then
    report:list(points)
  end
  report:table("table2", projects(found.sizes), {
    digits = 1,
    caption = "The versions studied, and their mean numbers of tests, units of coverage and "
      .. "detected faults, beside the paper's Table 2. That counts all the versions that Defects4J "
      .. "had, of which the paper studied 25 in each project.",
  })
  report:table("triggers", triggers(found.sizes),
    { digits = 2, caption = "The mean number of trigger tests for a fault." })
end
