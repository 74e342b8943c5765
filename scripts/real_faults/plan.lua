-- Which versions of a corpus are studied, and where their coverage, real faults and mutants are.
local ordo = require "ordo"
local defects4j = require "replication.defects4j"
local earlier_faults = require "real_faults.earlier_faults"

---The detected faults of one kind.
---@class real_faults.Pool
---@field kind "real"|"mutant"
---@field matrix ordo.Matrix
---@field count integer
---@field unmatched integer Tests of a kill map that are not in the suite.
---@field earlier? ordo.Matrix Faults of earlier versions that this version's suite would detect.

---@class real_faults.Plan
---@field corpus ordo.Corpus
---@field versions ordo.Subject[]
---@field files string[] What is read besides the corpus.
---@field is_defects4j boolean
---@field coverage fun(subject: ordo.Subject): ordo.Matrix
---@field faults fun(subject: ordo.Subject): real_faults.Pool[]
---@field draws fun(subject: ordo.Subject): integer How many samples of each kind and size it gives.
---@field sizes fun(subject: ordo.Subject): ordo.Row[]

-- A pair of releases can have two kinds. Those that the new suite finds are like Defects4J's.
local REAL_KINDS = { "real", "fixed", "regression" }

---@param subject ordo.Subject
---@param kinds string[]
---@return ordo.Matrix? faults The first of the kinds with a fault that some test detects.
---@return string? kind
local function first_detected(subject, kinds)
  for _, kind in ipairs(kinds) do
    if subject:has("faults", kind) and select(3, subject:faults(kind):size()) > 0 then
      return subject:faults(kind), kind
    end
  end
end

---Regression faults break old tests, so the suite is the old one, with what it covered before.
---Fixed faults come with the new suite, and what that covers.
---@param subject ordo.Subject
---@return { suite: ordo.Subject, coverage: ordo.Matrix }
local function what_is_ordered(subject)
  local _, kind = first_detected(subject, REAL_KINDS)
  if kind == "regression" then
    local suite = subject:view { tests = "regression" }
    return { suite = suite, coverage = suite:coverage() }
  end
  local new = { source = "dynamic", release = "new" }
  local wanted = subject:has("coverage", new) and new or nil
  return { suite = subject, coverage = subject:coverage(wanted) }
end

---@param subject ordo.Subject
---@return ordo.Matrix
local function coverage_of(subject)
  return subject:remember(what_is_ordered).coverage
end

---@param subject ordo.Subject
---@param folders { mutants: string?, traces: string? }
---@return real_faults.Pool[]
local function pools_of(subject, folders)
  local pools = {}
  local function add(kind, faults, earlier)
    local matrix = faults and ordo.sample.killed(faults)
    local count = matrix and select(2, matrix:size()) or 0
    if count > 0 then
      pools[#pools + 1] = {
        kind = kind, matrix = matrix, count = count, earlier = earlier,
        unmatched = faults:about().dropped or 0,
      }
    end
  end
  if defects4j.is(subject) then
    local kill_map = defects4j.entry(folders.mutants, subject.project, subject.version)
    add("real", subject:faults(), earlier_faults.of(subject, folders.traces))
    local kills = kill_map and ordo.read(kill_map, { format = "major-kills" })
    add("mutant", kills and kills:align(subject:faults()))
  else
    local suite = subject:remember(what_is_ordered).suite
    add("real", (first_detected(suite, REAL_KINDS)))
    add("mutant", (first_detected(suite, { "mutant" })))
  end
  return pools
end

---Samples each project's versions, those with mutants first, and keeps them in the corpus's order.
---@param corpus ordo.Corpus
---@param options table<string, any>
---@param has_mutants fun(subject: ordo.Subject): any
---@return ordo.Subject[]
local function sample_versions(corpus, options, has_mutants)
  local shuffled = ordo.rng(options.seed, "versions"):shuffled(corpus)
  local taken, chosen, versions = {}, {}, {}
  for _, needs_mutants in ipairs { true, false } do
    for _, subject in ipairs(shuffled) do
      local count = taken[subject.project] or 0
      if count < options.versions and not chosen[subject] and subject:has "coverage"
        and (has_mutants(subject) or not needs_mutants and first_detected(subject, REAL_KINDS)) then
        chosen[subject], taken[subject.project] = true, count + 1
      end
      subject:release()
    end
  end
  for _, subject in ipairs(corpus) do
    versions[#versions + 1] = chosen[subject] and subject or nil
  end
  return versions
end

---Each version gets a sample for each real fault, up to the number wanted of a project. A project
---with fewer than that gets a multiple.
---@param versions ordo.Subject[]
---@param wanted integer
---@return fun(subject: ordo.Subject): integer
local function share_of_samples(versions, wanted)
  local own, of_project = {}, {}
  for _, subject in ipairs(versions) do
    local real = first_detected(subject, REAL_KINDS)
    own[subject] = real and math.min(wanted, (select(2, ordo.sample.killed(real):size()))) or 1
    of_project[subject.project] = (of_project[subject.project] or 0) + own[subject]
    subject:release()
  end
  return function(subject) return own[subject] * math.ceil(wanted / of_project[subject.project]) end
end

---For each kind of fault, the figures behind Table 2 and the count of trigger tests.
---@param subject ordo.Subject
---@param pools real_faults.Pool[]
---@return ordo.Row[]
local function sizes_of(subject, pools)
  local coverage, rows = coverage_of(subject), {}
  local tests, units = coverage:size()
  for i, pool in ipairs(pools) do
    rows[i] = {
      kind = pool.kind, tests = tests, units = units, faults = pool.count,
      unmatched = pool.unmatched,
      coverage = coverage:about().source .. " " .. coverage:about().unit,
      triggers = ordo.stats.mean(pool.matrix:column_counts()),
    }
  end
  return rows
end

---@param corpus ordo.Corpus
---@param options table<string, any>
---@return real_faults.Plan
return function(corpus, options)
  local folders = {
    mutants = defects4j.folder(corpus, "defects4j-mutants", options.mutants),
    traces = defects4j.folder(corpus, "defects4j-traces", options.traces),
  }
  local function kill_map(subject)
    return defects4j.is(subject)
      and defects4j.entry(folders.mutants, subject.project, subject.version)
  end
  local plan = { corpus = corpus, coverage = coverage_of, files = {}, is_defects4j = false }
  plan.versions = sample_versions(corpus, options, function(subject)
    return kill_map(subject) or first_detected(subject, { "mutant" })
  end)
  if #plan.versions == 0 then
    ordo.fail("no subject of %s has both coverage and a fault that its tests detect", corpus.name)
  end
  for _, subject in ipairs(plan.versions) do
    if defects4j.is(subject) then
      plan.is_defects4j = true
      local traces = defects4j.entry(folders.traces, subject.project, subject.version)
      plan.files[#plan.files + 1] = traces
      for _, name in ipairs { "killMap.csv", "killMap.csv.gz" } do
        plan.files[#plan.files + 1] = kill_map(subject) and kill_map(subject) .. "/" .. name or nil
      end
    end
  end
  plan.draws = share_of_samples(plan.versions, options.samples)
  function plan.faults(subject) return pools_of(subject, folders) end
  function plan.sizes(subject) return sizes_of(subject, pools_of(subject, folders)) end
  return plan
end
