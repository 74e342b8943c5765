---The default: each test's chance of being the one that fails, over its cost.
---
---A signal is one reason for which tests fail. It shares at most 1 among the tests that it points
---to, so tests that would fail together count as one. A test's chance is the weighted sum of its
---shares, and a signal whose input is missing adds nothing.
local ordo = require "ordo.primitives"

local lists, names = ordo.lists, ordo.names

-- Each signal's name, weight and reason. scripts/tune_soonest.lua fits the weights.
local SIGNALS = {
  { "any", 0.034, "any test may fail" },
  { "failing", 3.6, "it failed in its last few runs" },
  { "failed", 0.019, "it has failed often of late" },
  { "broke_lately", 1.7, "it went from passing to failing not long ago" },
  { "broke", 0.039, "it has gone from passing to failing before" },
  { "stands_for", 0.039, "it would have shown earlier failures soonest" },
  { "new", 0.26, "it is new" },
  { "young", 0.081, "it has seldom run" },
  { "missed", 0.039, "it was not in the last run" },
  { "edited", 0.094, "its own file changed" },
  { "named", 0.072, "it is named after a changed file" },
  { "words", 0.17, "its name shares words with the change" },
  { "package", 0.074, "it is in a changed package" },
  { "named_lately", 0.024, "it is named after a file that changed not long ago" },
  { "failed_with", 0.14, "it has failed when these files changed" },
  { "edited_with", 0.17, "it has been edited together with these files" },
  { "changed_code", 0.22, "it runs changed code" },
  { "changed_file", 0.2, "it runs a changed class or file" },
  { "own_file", 0.17, "it runs the changed class or file that it is named after" },
  { "covers_change", 0.2, "it is the quickest way to reach some changed code" },
  { "changed_paths", 0.23, "it takes rare paths through the change" },
  { "paths", 0.21, "it takes paths that few other tests take" },
  { "suspects", 0.19, "it runs fault-prone code" },
}
local IS_SIGNAL = lists.set(lists.map(SIGNALS, function(signal) return signal[1] end))

-- What a test counts for if it was skipped, or if its coverage does not reach the change.
local UNLIKELY = 1 / 64
-- Warnings and metrics say much less of a failure than a change does.
local SUSPECTS_SHARE = 0.1
-- What a runner spends on a test beside its own time, in seconds.
local OVERHEAD = 0.0002
-- A larger change, such as a merge, says little about what goes with what, and nor do old failures.
local MOST_FILES, MOST_FAILURES, BREAKS_KEPT = 50, 200, 30
local KINDS_OF_TEST = lists.set { "case", "it", "unit", "integration", "suite" }

---@alias ordo.Signals table<string, number[]|nil> By name, then test.
---@alias ordo.Named { stem: string, topic: string, words: string[], package: string, test: any }

---@param known table<string, ordo.Named>
---@param name string A class or a file.
---@return ordo.Named
local function named(known, name)
  if not known[name] then
    local stem, words = names.stem(name), names.topic(name)
    local is_test, last = #words < #names.words(stem) and stem:lower():find "test", #words
    while last > 1 and KINDS_OF_TEST[words[last]] do
      last = last - 1
    end
    local owner = name:match "^(.-)::" or name
    known[name] = {
      stem = stem, test = is_test, topic = table.concat(words, "", 1, last),
      words = lists.map(words, function(word) return word:match "^(...+)s$" or word end),
      package = ((owner:match "^(.*)/" or owner:match "^(.*)%." or ""):gsub("/", ".")),
    }
  end
  return known[name]
end

---Products round alike on every machine, and `^` does not.
---@param base number
---@param exponent number A whole one.
---@return number
local function power(base, exponent)
  return exponent < 1 and 1 or power(base * base, exponent // 2) * (exponent % 2 == 1 and base or 1)
end

---@type fun(counts: table, key: any, amount: number)
local function add(counts, key, amount)
  counts[key] = (counts[key] or 0) + amount
end

---Takes a build into the memory. Its failures share 1, and so do those that are new.
---@param memory table
---@param past ordo.History
local function remember(memory, past)
  if #past == 1 then
    memory.names, memory.tests, memory.files, memory.topics, memory.breaks = {}, {}, {}, {}, {}
  end
  local failures, changed = past:failures(#past), past:build(#past).changed or {}
  local new = failures[1] and past:new_failures(#past) or {}
  local is_new = lists.set(new)
  for i, runs in ipairs(failures[1] and past:select(failures):sum "ran" or {}) do
    local test = memory.tests[failures[i]] or { runs = 0, failing = 0, lately = 0, broke = 0 }
    local share = is_new[failures[i]] and 1 / #new or 0
    test.failing = test.failing * power(0.5, runs - test.runs) + 0.5 / #failures
    test.lately = test.lately * power(0.95, runs - test.runs) + 0.05 * share
    test.runs, test.broke, memory.tests[failures[i]] = runs, test.broke + share, test
  end
  memory.breaks[#memory.breaks + 1] = new[1] and new or nil

  changed = #changed <= MOST_FILES and changed or {}
  local edited, weight = {}, 1 / math.sqrt(#changed)
  for _, path in ipairs(changed) do
    local file = named(memory.names, path)
    memory.topics[file.topic], edited[#edited + 1] = #past, file.test and file.stem or nil
  end
  for _, path in ipairs(changed) do
    local file = memory.files[path] or { changes = 0, edits = 0.5, failed = {}, edited = {} }
    for _, test in ipairs(#failures <= MOST_FAILURES and failures or {}) do
      add(file.failed, test, weight / #failures)
    end
    for _, stem in ipairs(edited) do
      add(file.edited, stem, weight / #edited)
    end
    file.changes, file.edits = file.changes + 1, file.edits + (edited[1] and weight or 0)
    memory.files[path] = file
  end
end

---@param values number[]
---@param most? number What they may sum to; 1 by default.
---@param exactly? boolean Whether a smaller sum is raised to it.
---@return number[]? shares The same list; nil if all are 0.
local function shared(values, most, exactly)
  local sum = lists.sum(values)
  local scale = sum > 0 and (exactly or sum > (most or 1)) and (most or 1) / sum or 1
  for test = 1, scale ~= 1 and #values or 0 do
    values[test] = values[test] * scale
  end
  return sum > 0 and values or nil
end

---What the signals are worked out from.
---@class ordo.Clues
---@field subject ordo.Subject
---@field tests string[]
---@field costs number[]
---@field own number[] 1 over the tests that share a method's name, as copies and cases do.
---@field classes ordo.Named[]
---@field class_of integer[]
---@field changed string[] Classes or files.
---@field memory table

---@param values number[] By test.
---@param factors number[]
---@return number[]? shares Of exactly 1, in proportion to the products.
local function spread(values, factors)
  for test, factor in ipairs(factors) do
    values[test] = values[test] * factor
  end
  return shared(values, 1, true)
end

---Each test's gain when the units are covered as quickly as can be.
---@param units ordo.Matrix
---@param weights number[]
---@param costs number[]
---@return number[]?
local function quickest_cover(units, weights, costs)
  local order = ordo.greedy(units, { weights = weights, costs = costs, decay = 1, reset = false })
  return shared(units:gains(order, weights), 1, true)
end

---@param signals ordo.Signals
---@param known ordo.Clues
---@param likely number[]
local function from_history(signals, known, likely)
  local history, records, breaks = known.subject:history(), known.memory.tests, known.memory.breaks
  local runs, last_run = history:sum "ran", history:latest "ran"
  local failing, lately, broke, young, missed, rows = {}, {}, {}, {}, {}, {}
  for test, name in ipairs(known.tests) do
    local record = records[name]
    failing[test] = record and record.failing * power(0.5, runs[test] - record.runs) or 0
    lately[test] = record and record.lately * power(0.95, runs[test] - record.runs) or 0
    broke[test], young[test] = record and record.broke or 0, likely[test] / (runs[test] + 1)
    missed[test] = runs[test] > 0 and last_run[test] < #history and likely[test] or 0
  end
  signals.failing, signals.broke_lately = shared(failing), shared(lately)
  signals.broke, signals.young, signals.missed = shared(broke), shared(young), shared(missed)
  signals.failed = shared(history:sum("failed", 0.95), 20)

  local weights, none = {}, {}
  for age = 1, math.min(#breaks, BREAKS_KEPT) do
    weights[age] = power(0.9, age)
    for _, name in ipairs(breaks[#breaks + 1 - age]) do
      rows[name] = rows[name] or {}
      table.insert(rows[name], age)
    end
  end
  signals.stands_for = weights[1] and quickest_cover(ordo.matrix(
    lists.map(known.tests, function(name) return rows[name] or none end), { units = #weights }),
    weights, known.costs)
end

---@param signals ordo.Signals
---@param known ordo.Clues
local function from_names(signals, known)
  local memory, holders, members = known.memory, {}, {}
  for _, class in ipairs(known.classes) do
    add(members, class.package, 1)
    for _, word in ipairs(class.words) do
      add(holders, word, 1)
    end
  end
  local stems, topics, words, packages, edited_with, failed_with = {}, {}, {}, {}, {}, {}
  for _, path in ipairs(known.changed) do
    local file, past = named(memory.names, path), memory.files[path]
    stems[file.stem], topics[file.topic] = true, not file.test or topics[file.topic]
    for _, word in ipairs(file.words) do
      add(words, word, 1 / (#known.changed * #file.words * (holders[word] or 1)))
    end
    local package = file.package ---@type string?
    while package and not members[package] do
      package = package:match "%.(.*)"
    end
    add(packages, package or false, 1 / (#known.changed * (members[package] or 1)))
    for stem, count in pairs(past and past.edited or {}) do
      add(edited_with, stem, count / (past.edits * #known.changed))
    end
    for test, count in pairs(past and past.failed or {}) do
      add(failed_with, test, count / (past.changes + 1))
    end
  end

  local function by_class(value_of)
    local values = lists.map(known.classes, value_of)
    local sum, by_test = lists.sum(values), {}
    for test = 1, sum > 0 and #known.tests or 0 do
      by_test[test] = values[known.class_of[test]] * known.own[test]
    end
    return shared(by_test, math.min(sum, 1), true)
  end
  signals.edited = by_class(function(class) return stems[class.stem] and 1 or 0 end)
  signals.named = by_class(function(class) return topics[class.topic] and 1 or 0 end)
  signals.package = by_class(function(class) return packages[class.package] or 0 end)
  signals.edited_with = by_class(function(class) return edited_with[class.stem] or 0 end)
  signals.words = by_class(function(class)
    return lists.sum(lists.map(class.words, function(word) return words[word] or 0 end))
  end)
  local builds = #known.subject:history()
  signals.named_lately = by_class(function(class)
    return memory.topics[class.topic] and 0.2 * power(0.8, builds - memory.topics[class.topic]) or 0
  end)
  signals.failed_with = next(failed_with)
    and shared(lists.map(known.tests, function(test) return failed_with[test] or 0 end))
end

---@param technique string
---@param known ordo.Clues
---@param given table
---@return number[]? shares In proportion to 1 / (position + 10).
local function by_position(technique, known, given)
  local wanted, values = { source = given.source, unit = given.unit, release = given.release }, {}
  for position, test in ipairs(ordo.techniques[technique](known.subject, wanted):list()) do
    values[test] = 1 / (position + 10)
  end
  return shared(values, 1, true)
end

---Weighs the chosen units so that each method has 1 in all, to share among the tests that run it.
---@param coverage ordo.Matrix
---@param chosen boolean[]
---@return number[] weights
---@return number[] shares By test.
local function by_method(coverage, chosen)
  local counts, methods, sizes, weights, each = coverage:column_counts(), {}, {}, {}, {}
  for unit, name in ipairs(coverage:units()) do
    if chosen[unit] and counts[unit] > 0 then
      methods[unit] = select(2, names.split_unit(name)) or name
      add(sizes, methods[unit], 1)
    end
  end
  for unit, count in ipairs(counts) do
    weights[unit] = methods[unit] and 1 / sizes[methods[unit]] or 0
    each[unit] = weights[unit] / math.max(count, 1)
  end
  return weights, coverage:row_sums(each)
end

---@param signals ordo.Signals
---@param known ordo.Clues
---@param coverage ordo.Matrix
---@param given table
---@param likely number[] Is lowered for the tests that do not reach the change.
local function from_coverage(signals, known, coverage, given, likely)
  local subject, counts = known.subject, coverage:column_counts()
  if known.changed[1] then
    local change = subject:change()
    local in_class, in_method =
      coverage:within { classes = known.changed, methods = change.methods, places = change.places }
    local weights, shares = by_method(coverage, in_method)
    signals.changed_code = spread(shares, known.own)
    signals.covers_change = signals.changed_code and quickest_cover(coverage, weights, known.costs)
    signals.changed_file = spread(select(2, by_method(coverage, in_class)), known.own)
  end
  local own_file = {}
  for test, units in ipairs(signals.changed_file and coverage:row_counts() or {}) do
    local reaches = signals.changed_file[test] > 0
    likely[test] = likely[test] * (units > 0 and not reaches and UNLIKELY or 1)
    own_file[test] = reaches and signals.named and signals.named[test] or 0
  end
  signals.own_file = shared(own_file, 1, true)
  if not signals.changed_file then
    signals.paths = by_position("ordo", known, given)
  elseif subject:paths(coverage) then
    signals.changed_paths = by_position("ordo-change", known, given)
  end
  local proneness = subject:proneness(coverage, { scores = given.scores })
  for unit, count in ipairs(counts) do
    proneness[unit] = proneness[unit] / math.max(count, 1)
  end
  signals.suspects = shared(spread(coverage:row_sums(proneness), likely) or {}, SUSPECTS_SHARE)
end

---@param subject ordo.Subject
---@param overhead number
---@return number[] costs A test that never ran takes the median time.
local function costs_of(subject, overhead)
  return lists.map(subject:expected_durations(), function(each) return each + overhead end)
end

---@param subject ordo.Subject
---@param given table
---@return ordo.Clues
local function clues(subject, given)
  local history, change = subject:history(), subject:has "change" and subject:change() or {}
  local memory = #history > 0 and history:fold(remember) or { names = {}, files = {}, topics = {} }
  local changed = lists.set(change.classes or {})
  for _, method in ipairs(change.methods or {}) do
    changed[names.split_unit(method)] = true
  end
  for _, place in ipairs(change.places or {}) do
    changed[place.path] = true
  end
  local tests, methods, namesakes = subject:tests(), {}, {}
  local classes, number_of, class_of = {}, {}, {}
  for test, name in ipairs(tests) do
    local class, method = names.split_test(name)
    if not number_of[class] then
      classes[#classes + 1], number_of[class] = named(memory.names, class), #classes + 1
    end
    class_of[test], methods[test] = number_of[class], method and method:match "^[^[]*" or test
    add(namesakes, methods[test], 1)
  end
  return {
    subject = subject, tests = tests, costs = costs_of(subject, given.overhead or OVERHEAD),
    own = lists.map(methods, function(method) return 1 / namesakes[method] end), classes = classes,
    class_of = class_of, changed = lists.sorted_keys(changed), memory = memory,
  }
end

---@param known ordo.Clues
---@param given table
---@param coverage? ordo.Matrix
---@return ordo.Signals
local function signals_of(known, given, coverage)
  local subject, signals, likely = known.subject, {}, {}
  local skipped, is_new = subject:history():average("skipped", 1), lists.set(subject:new_tests())
  for test, own in ipairs(known.own) do
    likely[test] = skipped[test] == 1 and own * UNLIKELY or own
  end
  signals.new = next(is_new) and shared(lists.map(lists.range(#likely), function(test)
    return is_new[known.tests[test]] and skipped[test] ~= 1 and known.own[test] or 0
  end), 1, true)
  from_names(signals, known)
  if coverage then
    from_coverage(signals, known, coverage, given, likely)
  end
  if subject:has "history" then
    from_history(signals, known, likely)
  end
  signals.any = shared(likely, 1, true)
  return signals
end

---@param subject ordo.Subject
---@param given table
---@param coverage? ordo.Matrix
---@param reasons? string[] Is given each test's main reason.
---@return number[] chances In proportion. A test that may be gone has 0.
---@return number[] costs
local function chances_of(subject, given, coverage, reasons)
  if (given.overhead or OVERHEAD) <= 0 then
    ordo.fail("overhead must be above 0 seconds, found %s", given.overhead)
  end
  for _, name in ipairs(lists.sorted_keys(given.mix or {})) do
    if not (IS_SIGNAL[name] and math.type(given.mix[name]) and given.mix[name] >= 0) then
      ordo.fail("`mix` has %s = %s (expected 0 or more for any of %s)", name, given.mix[name],
        table.concat(lists.sorted_keys(IS_SIGNAL), ", "))
    end
  end
  local known = clues(subject, given)
  local signals, costs = signals_of(known, given, coverage), known.costs
  local chances, largest = lists.map(costs, function() return 0 end), {}
  if given.observe then
    given.observe(signals, costs)
  end
  for _, signal in ipairs(SIGNALS) do
    local weight = given.mix and given.mix[signal[1]] or signal[2]
    local shares = signals[signal[1]] or {}
    for test = 1, #shares do
      local part = weight * shares[test]
      chances[test] = chances[test] + part
      if reasons and part > (largest[test] or -1) then
        reasons[test], largest[test] = signal[3], part
      end
    end
  end
  local is_former = lists.set(subject:former_tests())
  for test, name in ipairs(known.tests) do
    if is_former[name] then
      chances[test], (reasons or {})[test] = 0, "only older reports have it"
    end
  end
  return chances, costs
end

---@type ordo.TechniqueFields
return {
  name = "soonest",
  summary = "each test's chance of failing, from whatever is known, over its cost",
  uses = { "coverage", "change", "history", "durations", "new_tests" },
  options = { overhead = "number", scores = "table", mix = "table", observe = "function" },
  order = function(subject, given, coverage)
    local chances, costs = chances_of(subject, given, coverage)
    return ordo.by_rate(subject, chances, costs, { together = given.together, ties = given.ties })
  end,
  explain = function(subject, given, coverage)
    local reasons, is_timed = {}, subject:has "durations"
    local chances, costs = chances_of(subject, given, coverage, reasons)
    local percent = 100 / math.max(lists.sum(chances), 1e-300)
    for test, reason in ipairs(reasons) do
      local cost = is_timed and ("%.4f s"):format(costs[test]) or "unknown"
      reasons[test] = ("chance %.3g%%, cost %s, mainly since %s")
        :format(percent * chances[test], cost, reason)
    end
    return reasons
  end,
}
