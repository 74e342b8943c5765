-- Which of the paper's variants and scenarios a corpus can run, and what it lacks for the rest.
local ordo = require "ordo"
local defects4j = require "replication.defects4j"
local repeated_faults = require "replication.repeated_faults"

local filter = ordo.lists.filter

local VARIANTS =
  ordo.variant.list { inspection = { "none", "DP", "BF", "union", "intersection", "BF2017" } }
local PARTS_OF = {}
for _, name in ipairs(VARIANTS) do
  PARTS_OF[name] = ordo.variant.parse(name)
end

---@class qtep.Plan
---@field body replication.Body
---@field pairs ordo.Subject[] Those with a fault to find.
---@field first_pairs ordo.Subject[] One for each project, whose best weights serve the project.
---@field tuning_pairs ordo.Subject[] Those, or with --tune-all every pair.
---@field weighting "tuned"|"default" The weights that the tables and the verdicts use.
---@field control_draws integer Of random suspects.
---@field has_controls fun(subject: ordo.Subject): boolean
---@field repeated_faults integer How many faults were left out, because they count elsewhere.
---@field scenarios string[]
---@field suites ("regression"|"all")[]
---@field missing string[] What cannot be run, in words.
---@field trace_files string[]
---@field faults fun(subject: ordo.Subject): ordo.Matrix The detected faults, of the kind in use.
---@field failure_traces fun(subject: ordo.Subject): string[]
---@field sizes fun(subject: ordo.Subject): ordo.Row
---@field variants_of fun(subject: ordo.Subject): string[]
---@field variants_to_tune fun(subject: ordo.Subject): string[]
---@field mutants_of_new_tests fun(subject: ordo.Subject, needed: integer): ordo.Matrix?, string?

---The variants that a subject has the inputs for, baselines included.
---@param subject ordo.Subject
---@param has_controls boolean The variants with only the rules of 2017 are among our controls.
---@return string[]
local function variants_of(subject, has_controls)
  return filter(VARIANTS, function(name)
    local variant = PARTS_OF[name]
    return subject:has("coverage", { source = variant.source, unit = variant.unit })
      and subject:has("suspects", variant.inspection)
      and (has_controls or variant.inspection ~= "BF2017")
  end)
end

---@param plan qtep.Plan
---@param subject ordo.Subject
---@param is_first boolean
---@return string[]
local function variants_to_tune(plan, subject, is_first)
  return filter(plan.variants_of(subject), function(name)
    local inspection = PARTS_OF[name].inspection
    if plan.weighting == "default" then
      -- Only our control is tuned, which shows what the paper's tuning would have given.
      return name == "JMT-BF"
    elseif is_first then
      return inspection ~= "none"
    end
    -- A later pair is tuned only for Figure 2, which has the paper's 16 variants.
    return inspection == "DP" or inspection == "BF"
  end)
end

---@param faults ordo.Matrix
---@return integer
local function count_of(faults)
  local _, count = faults:size()
  return count
end

---@param subject ordo.Subject
---@param needed integer
---@return ordo.Matrix? mutants
---@return string? reason
local function mutants_of_new_tests(subject, needed)
  local kind = subject:has("faults", "new-mutant") and "new-mutant" or "mutant"
  if not subject:has "new_tests" or not subject:has("faults", kind) then
    return nil, "no new tests, or no mutants"
  end
  local mutants = ordo.sample.killed_only_by(subject:faults(kind), subject:new_tests())
  if count_of(mutants) < needed then
    return nil, "fewer mutants that only new tests kill than regression faults"
  end
  return mutants
end

---@param subject ordo.Subject
---@param kind string
---@param columns integer[]
---@return boolean
local function is_found_by_old_test(subject, kind, columns)
  local is_new, tests = ordo.lists.set(subject:new_tests()), subject:tests()
  for _, column in ipairs(columns) do
    for _, trigger in ipairs(subject:faults(kind):column(column)) do
      if not is_new[tests[trigger]] then
        return true
      end
    end
  end
  return false
end

---@class qtep.ChosenFaults
---@field subjects ordo.Subject[] Those with a fault that a regression test finds.
---@field kinds table<string, string> By the subject's name.
---@field columns table<string, integer[]> The faults of that kind which count.
---@field repeated integer

---@param corpus ordo.Corpus
---@param wanted? string A kind of fault, or nil for each subject's default.
---@return qtep.ChosenFaults
local function choose_faults(corpus, wanted)
  local chosen, repeats = { subjects = {}, kinds = {}, columns = {} }, repeated_faults()
  for _, subject in ipairs(corpus) do
    if subject:has("faults", wanted) then
      local kind = wanted or subject:fault_kinds()[1]
      local columns = repeats:first_met(subject, kind)
      if is_found_by_old_test(subject, kind, columns) then
        table.insert(chosen.subjects, subject)
        chosen.kinds[subject.name], chosen.columns[subject.name] = kind, columns
      end
    end
    subject:release()
  end
  chosen.repeated = repeats.count
  return chosen
end

---@param subjects ordo.Subject[]
---@param most integer 0 for all.
---@return ordo.Subject[]
local function first_of_each_project(subjects, most)
  local seen = {}
  return filter(subjects, function(subject)
    seen[subject.project] = (seen[subject.project] or 0) + 1
    return most == 0 or seen[subject.project] <= most
  end)
end

---The subjects of the projects whose first pairs have the fewest tests. The corpora take turns.
---@param subjects ordo.Subject[]
---@param most integer 0 for all.
---@return ordo.Subject[]
local function smallest_projects(subjects, most)
  if most == 0 then
    return subjects
  end
  local sizes, turns = {}, {}
  for i, subject in ipairs(first_of_each_project(subjects, 1)) do
    sizes[i] = { project = subject.project, corpus = subject.corpus, tests = #subject:tests() }
  end
  local function turn(row)
    turns[row.corpus] = (turns[row.corpus] or 0) + 1
    return turns[row.corpus]
  end
  local kept = ordo.results(sizes):sort "tests":with { turn = turn }:sort { "turn", "tests" }
    :head(most)
  return filter(subjects, function(subject) return kept:find { project = subject.project } end)
end

---What each part of the protocol needs: a test of a subject, the input's name, and what is lost.
---@param trace_file table<ordo.Subject, string>
---@return [function, string, string][]
local function needs(trace_file)
  local function has(...)
    local input = { ... }
    return function(subject) return subject:has(table.unpack(input)) end
  end
  local function coverage(source, unit) return has("coverage", { source = source, unit = unit }) end
  return {
    { coverage("static", "method"), "static method coverage", "JMT, JMA and variants" },
    { coverage("static", "statement"), "static statement coverage", "JST, JSA and variants" },
    { coverage("dynamic", "method"), "dynamic method coverage", "DMT, DMA and variants" },
    { coverage("dynamic", "statement"), "dynamic statement coverage", "DST, DSA and variants" },
    { has "warnings", "warnings", "the -BF variants, union and intersection" },
    { has "metrics", "metrics", "the -DP variants, union and intersection" },
    { has("metrics", "method"), "method metrics", "defect prediction for methods" },
    { has "new_tests", "new tests", "the scenarios C-RN and M-RN" },
    { has("faults", "mutant"), "mutants", "the scenarios C-RN and M-RN" },
    {
      function(subject) return subject:has("run", "new") or trace_file[subject] end,
      "failure traces", "Table 7, Figure 5 and the correlations",
    },
    {
      function(subject) return subject:facts().inspections end,
      "record of what the inspections cost", "their times and memory in Table 8",
    },
  }
end

---@param plan qtep.Plan
---@param trace_file table<ordo.Subject, string>
---@return string[]
local function missing(plan, trace_file)
  local sentences = {}
  for _, need in ipairs(needs(trace_file)) do
    local lacking = #plan.pairs - #filter(plan.pairs, need[1])
    if lacking == #plan.pairs then
      table.insert(sentences, ("No %s, which rules out %s."):format(need[2], need[3]))
    elseif lacking > 0 then
      table.insert(sentences, ("No %s in %d of %d pairs, which rules out %s there.")
        :format(need[2], lacking, #plan.pairs, need[3]))
    end
  end
  return sentences
end

---The traces of the tests that fail because of a fault.
---@param subject ordo.Subject
---@param faults ordo.Matrix
---@param file? string Of Defects4J's traces.
---@return string[]
local function failure_traces(subject, faults, file)
  local run = file and ordo.read(file, { format = "defects4j-traces" })
    or subject:has("run", "new") and subject:run "new" or { tests = {} }
  local is_trigger, traces = {}, {}
  local names = faults:tests()
  for test, count in ipairs(faults:row_counts()) do
    is_trigger[names[test]] = is_trigger[names[test]] or count > 0
  end
  for test, name in ipairs(run.tests) do
    if is_trigger[name] and run.traces[test] then
      table.insert(traces, run.traces[test])
    end
  end
  return traces
end

---A row of Table 1, and how many warnings name a line.
---@param subject ordo.Subject
---@param faults ordo.Matrix
---@param kind string
---@return ordo.Row
local function sizes(subject, faults, kind)
  local old_methods, fault_count = faults:size()
  local mutants = mutants_of_new_tests(subject, fault_count)
  local has_spotbugs = subject:has("suspects", "BF2017")
  return {
    RTC = #subject:view { tests = "regression", by = "class" }:tests(), RTM = old_methods,
    RF = fault_count, NTC = #subject:view { by = "class" }:new_tests(), NTM = #subject:new_tests(),
    pool = mutants and count_of(mutants) or 0, kind = kind,
    python = subject:facts().python,
    warnings = has_spotbugs and #subject:suspects "BF".places or nil,
    old_warnings = has_spotbugs and #subject:suspects "BF2017".places or nil,
  }
end

---@param body replication.Body
---@param options table<string, any>
---@return qtep.Plan
return function(body, options)
  local corpus = body.corpus
  local chosen = choose_faults(corpus)
  if #chosen.subjects == 0 then
    chosen = choose_faults(corpus, "mutant")
  end
  if #chosen.subjects == 0 then
    ordo.fail("no subject of %s has a fault that its regression tests detect", corpus.name)
  end
  local subjects = smallest_projects(chosen.subjects, options.projects)
  local plan = {
    body = body, repeated_faults = chosen.repeated,
    pairs = first_of_each_project(subjects, options.versions),
    first_pairs = first_of_each_project(subjects, 1),
    -- Weights tuned on one bug would only fit that bug. The paper's means come from other programs.
    weighting = body.has_single_bugs and "default" or "tuned",
    -- Curated bugs are many, so the luck of one draw evens out among them.
    control_draws = body.has_single_bugs and 1 or options.control_draws,
    mutants_of_new_tests = mutants_of_new_tests,
  }
  plan.tuning_pairs = options.tune_all and plan.pairs or plan.first_pairs
  local controlled = {}
  local most_controlled = body.has_single_bugs and options.control_bugs or 0
  for _, subject in ipairs(first_of_each_project(plan.pairs, most_controlled)) do
    controlled[subject.name] = true
  end
  function plan.has_controls(subject) return controlled[subject.name] or false end
  function plan.variants_of(subject) return variants_of(subject, plan.has_controls(subject)) end
  local is_first = ordo.lists.set(plan.first_pairs)
  function plan.variants_to_tune(subject)
    return variants_to_tune(plan, subject, is_first[subject])
  end

  local has_new_tests = filter(plan.pairs, function(subject)
    return subject:has "new_tests"
      and (subject:has("faults", "mutant") or subject:has("faults", "new-mutant"))
  end)[1]
  plan.suites = has_new_tests and { "regression", "all" } or { "regression" }
  plan.scenarios = has_new_tests and ordo.variant.scenarios() or { "C-R", "M-R" }

  local folder = defects4j.folder(corpus, "defects4j-traces", options.traces)
  local trace_file = {}
  plan.trace_files = {}
  for _, subject in ipairs(filter(plan.pairs, defects4j.is)) do
    trace_file[subject] = defects4j.entry(folder, subject.project, subject.version)
    plan.trace_files[#plan.trace_files + 1] = trace_file[subject]
  end

  function plan.faults(subject)
    local faults = subject:faults(chosen.kinds[subject.name])
    return ordo.sample.killed(faults:select { units = chosen.columns[subject.name] })
  end
  local function regression_faults(subject)
    return plan.faults(subject:view { tests = "regression" })
  end
  function plan.failure_traces(subject)
    return failure_traces(subject, regression_faults(subject), trace_file[subject])
  end
  function plan.sizes(subject)
    return sizes(subject, regression_faults(subject), chosen.kinds[subject.name])
  end
  plan.missing = missing(plan, trace_file)
  return plan
end
