-- Which versions of a corpus are studied, and where their coverage, real faults and mutants are.
local ordo = require "ordo"
local defects4j = require "replication.defects4j"
local earlier_faults = require "real_faults.earlier_faults"
local published = require "real_faults.published"
local repeated_faults = require "replication.repeated_faults"

---The detected faults of one kind.
---@class real_faults.Pool
---@field kind "real"|"mutant"
---@field matrix ordo.Matrix
---@field count integer
---@field unmatched integer Tests of a kill map that are not in the suite.
---@field others? ordo.Matrix Other bugs of the project, which join this version's own in a sample.

---@class real_faults.Plan
---@field body replication.Body
---@field versions ordo.Subject[]
---@field budget_versions ordo.Subject[] Those on which the budgets of the searches are compared.
---@field files string[] What is read besides the corpus.
---@field is_defects4j_m boolean
---@field repeated_faults integer How many faults were left out, because they count elsewhere.
---@field is_extra fun(subject: ordo.Subject): boolean It is a bug of defects4j from a project that
---the paper has no results for, and the corpus also has projects that it does.
---@field coverage fun(subject: ordo.Subject): ordo.Matrix
---@field faults fun(subject: ordo.Subject): real_faults.Pool[]
---@field draws fun(subject: ordo.Subject): integer How many samples of each kind and size it gives.
---@field sizes fun(subject: ordo.Subject): ordo.Row[]

---The real faults that count in a version.
---@class real_faults.Real
---@field kind string
---@field columns integer[]

-- A pair of releases can have two kinds. Those that the new suite finds are like Defects4J's.
local REAL_KINDS = { "real", "fixed", "regression" }

---@param subject ordo.Subject
---@param kind string
---@return boolean
local function detects(subject, kind)
  if not subject:has("faults", kind) then
    return false
  end
  local _, _, detections = subject:faults(kind):size()
  return detections > 0
end

---@param corpus ordo.Corpus
---@return table<ordo.Subject, real_faults.Real> real For the subjects that have any.
---@return integer repeated
local function choose_real_faults(corpus)
  local real, repeats = {}, repeated_faults()
  for _, subject in ipairs(corpus) do
    local kind = ordo.lists.filter(REAL_KINDS, function(each) return detects(subject, each) end)[1]
    if kind then
      real[subject] = { kind = kind, columns = repeats:first_met(subject, kind) }
    end
    subject:release()
  end
  return real, repeats.count
end

---Regression faults break old tests, so the suite is the old one. Other faults come with their own.
---@param subject ordo.Subject
---@param real? real_faults.Real
---@return ordo.Subject
local function suite_of(subject, real)
  return real and real.kind == "regression" and subject:view { tests = "regression" } or subject
end

---The old suite is ordered by what it covered before the regression, and any other by what it
---covers in the new release. For a curated bug that is the buggy version, and the old is the fixed.
---@param subject ordo.Subject
---@param real? real_faults.Real
---@param version "buggy"|"fixed"
---@return ordo.Matrix
local function coverage_of(subject, real, version)
  if real and real.kind == "regression" then
    return suite_of(subject, real):coverage()
  elseif real and real.kind == "real" and version == "fixed" then
    return subject:coverage { source = "dynamic", release = "old" }
  end
  local new = { source = "dynamic", release = "new" }
  return subject:coverage(subject:has("coverage", new) and new or nil)
end

---@param subject ordo.Subject
---@param real? real_faults.Real
---@param folders { mutants: string?, traces: string? }
---@return real_faults.Pool[]
local function pools_of(subject, real, folders)
  local suite = suite_of(subject, real)
  local mutants, others
  if defects4j.is(subject) then
    local kill_map = defects4j.entry(folders.mutants, subject.project, subject.version)
    mutants = kill_map and ordo.read(kill_map, { format = "major-kills" }):align(subject:faults())
    others = earlier_faults.of(subject, folders.traces)
  else
    mutants = suite:has("faults", "mutant") and suite:faults "mutant" or nil
    others = suite:has("faults", "other-real") and suite:faults "other-real" or nil
  end

  local pools = {}
  local function add(pool, faults)
    pool.matrix, pool.unmatched = ordo.sample.killed(faults), faults:about().dropped or 0
    local _, count = pool.matrix:size()
    pool.count = count
    if pool.count > 0 then
      table.insert(pools, pool)
    end
  end
  if real then
    add({ kind = "real", others = others }, suite:faults(real.kind):select { units = real.columns })
  end
  if mutants then
    add({ kind = "mutant" }, mutants)
  end
  return pools
end

---Samples each project's versions, those with mutants first, and keeps them in the corpus's order.
---@param corpus ordo.Subject[]
---@param most integer Of a project.
---@param seed integer
---@param has_real fun(subject: ordo.Subject): any
---@param has_mutants fun(subject: ordo.Subject): any
---@return ordo.Subject[]
local function sample_versions(corpus, most, seed, has_real, has_mutants)
  local shuffled = ordo.rng(seed, "versions"):shuffled(corpus)
  local taken, chosen = {}, {}
  for _, is_wanted in ipairs { has_mutants, has_real } do
    for _, subject in ipairs(shuffled) do
      local count = taken[subject.project] or 0
      if count < most and not chosen[subject] and subject:has "coverage"
        and is_wanted(subject) then
        chosen[subject], taken[subject.project] = true, count + 1
      end
      subject:release()
    end
  end
  return ordo.lists.filter(corpus, function(subject) return chosen[subject] end)
end

---Each version gets a sample for each real fault, up to the number wanted of a project. A project
---with fewer real faults than that gets a multiple.
---@param versions ordo.Subject[]
---@param real table<ordo.Subject, real_faults.Real>
---@param wanted integer
---@return fun(subject: ordo.Subject): integer
local function share_of_samples(versions, real, wanted)
  local own, of_project = {}, {}
  for _, subject in ipairs(versions) do
    local faults = real[subject] and #real[subject].columns or 0
    own[subject] = math.max(1, math.min(wanted, faults))
    of_project[subject.project] = (of_project[subject.project] or 0) + own[subject]
  end
  return function(subject) return own[subject] * math.ceil(wanted / of_project[subject.project]) end
end

---For each kind of fault, the figures behind Table 2 and the count of trigger tests.
---@param coverage ordo.Matrix
---@param pools real_faults.Pool[]
---@return ordo.Row[]
local function sizes_of(coverage, pools)
  local tests, units = coverage:size()
  return ordo.lists.map(pools, function(pool)
    return {
      kind = pool.kind, tests = tests, units = units, faults = pool.count,
      unmatched = pool.unmatched,
      coverage = coverage:about().source .. " " .. coverage:about().unit,
      triggers = ordo.stats.mean(pool.matrix:column_counts()),
    }
  end)
end

---The files beside Defects4J+M that a study of these versions reads.
---@param versions ordo.Subject[]
---@param folders { mutants: string?, traces: string? }
---@return string[]
local function files_beside(versions, folders)
  local paths = {}
  for _, subject in ipairs(versions) do
    local traces = defects4j.entry(folders.traces, subject.project, subject.version)
    if traces then
      table.insert(paths, traces)
    end
    local kill_map = defects4j.entry(folders.mutants, subject.project, subject.version)
    if kill_map then
      table.insert(paths, kill_map .. "/killMap.csv")
      table.insert(paths, kill_map .. "/killMap.csv.gz")
    end
  end
  return paths
end

---@param body replication.Body
---@param options table<string, any>
---@return real_faults.Plan
return function(body, options)
  local corpus = body.corpus
  local folders = {
    mutants = defects4j.folder(corpus, "defects4j-mutants", options.mutants),
    traces = defects4j.folder(corpus, "defects4j-traces", options.traces),
  }
  local real, repeated = choose_real_faults(corpus)
  local function has_real(subject)
    return real[subject] and real[subject].columns[1]
  end
  local function has_mutants(subject)
    if defects4j.is(subject) then
      return defects4j.entry(folders.mutants, subject.project, subject.version)
    end
    return detects(subject, "mutant")
  end
  local versions = sample_versions(corpus, options.versions, options.seed, has_real, has_mutants)
  if #versions == 0 then
    ordo.fail("no subject of %s has both coverage and a fault that its tests detect", corpus.name)
  end

  local of_defects4j_m = ordo.lists.filter(versions, defects4j.is)
  local plan = {
    body = body, versions = versions, repeated_faults = repeated,
    is_defects4j_m = #of_defects4j_m > 0, files = files_beside(of_defects4j_m, folders),
    draws = share_of_samples(versions, real, options.samples),
  }
  local has_results = ordo.lists.set(published.table3:column "project")
  local in_tables = ordo.lists.filter(versions, function(each) return has_results[each.project] end)
  function plan.is_extra(subject)
    return body.has_single_bugs and #in_tables > 0 and not has_results[subject.project]
  end
  plan.budget_versions = sample_versions(
    ordo.lists.filter(versions, function(subject) return not plan.is_extra(subject) end),
    options.budget_versions, options.seed, has_real, has_mutants)
  function plan.coverage(subject) return coverage_of(subject, real[subject], options.coverage) end
  function plan.faults(subject) return pools_of(subject, real[subject], folders) end
  function plan.sizes(subject) return sizes_of(plan.coverage(subject), plan.faults(subject)) end
  return plan
end
