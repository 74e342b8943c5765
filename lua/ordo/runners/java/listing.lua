---The tests of one execution of Surefire or Failsafe. Surefire knows only the classes before they
---run, so their methods come from the class files and from earlier runs.
local files = require "ordo.util".files
local lists = require "ordo.util".lists
local names = require "ordo.data".names
local program = require "ordo.read".program

local listing = {}

local SORTED_RUN_ORDERS = {
  alphabetical = function(left, right) return left < right end,
  reversealphabetical = function(left, right) return left > right end,
}

---A class's group is the outermost class around it that Surefire found, or else the class itself.
---Running that class may run those inside it, so they cannot be parted.
---@param class string
---@param is_scanned table<string, any>
---@return string? group Nil if Surefire found none of them.
function listing.group_of(class, is_scanned)
  local group
  while class do
    if is_scanned[class] then
      group = class
    end
    class = class:match "^(.+)%$"
  end
  return group
end

---@param tests string[]
---@param is_scanned table<string, true>
---@return table<string, string[]>
local function by_group(tests, is_scanned)
  local found = {}
  for _, test in ipairs(tests) do
    local group = listing.group_of(test:match "^[^#]*", is_scanned)
    if group then
      found[group] = found[group] or {}
      table.insert(found[group], test)
    end
  end
  return found
end

---The tests that the class files show. They may inherit some from the tests of sibling modules.
---Reading every library for the same purpose would be slow.
---@param question ordo.AgentFields
---@return string[]
local function compiled_tests(question)
  local folder = question.test_folder[1]
  local siblings = lists.filter(question.class_path, function(entry)
    local has_tests = entry:find "test%-classes$" or entry:find "%-tests%.jar$"
    return has_tests and entry ~= folder and (files.is_folder(entry) or files.is_file(entry))
  end)
  local is_readable, tests = pcall(program.tests_in, folder, siblings)
  return is_readable and tests or {}
end

---@class ordo.JavaPast
---@field recorded table<string, string[]> The tests of each group that have ever run.
---@field last_run table<string, integer> For each of them, the number of the last run that had it.
---@field is_edited table<string, true> By simple name, the classes that have changed since.

---@param known ordo.Known
---@param is_scanned table<string, true>
---@return ordo.JavaPast
local function read_past(known, is_scanned)
  local tests = lists.filter(known.history:tests(), function(test)
    return listing.group_of(test:match "^[^#]*", is_scanned)
  end)
  local history, last_run, is_edited = known.history:select(tests), {}, {}
  for i, run in ipairs(history:latest "ran") do
    last_run[tests[i]] = run
  end
  for _, file in ipairs((known:untested_changes(history))) do
    is_edited[file.path:match "([^/.]*)[^/]*$"] = true
  end
  return { recorded = by_group(tests, is_scanned), last_run = last_run, is_edited = is_edited }
end

---The tests that a group is expected to have.
---@param group string
---@param compiled string[]
---@param past ordo.JavaPast
---@return string[]
local function tests_of(group, compiled, past)
  local recorded, newest = past.recorded[group] or {}, 0
  local is_edited = past.is_edited[names.simple_class(names.outer_class(group))]
  for _, test in ipairs(recorded) do
    newest = math.max(newest, past.last_run[test])
  end
  -- Class files do not show the tests of every engine, so the group's last run counts too.
  local is_compiled = lists.set(compiled)
  local tests = lists.filter(recorded, function(test)
    return is_compiled[test] or past.last_run[test] == newest and not (is_edited and compiled[1])
  end)
  -- Unless the class is new or edited, a test that has never run is one that the build leaves out.
  if is_edited or not tests[1] then
    return lists.distinct(lists.joined(tests, compiled))
  end
  return tests
end

---@param text string
---@return integer hash What Java's String.hashCode gives, for a name in ASCII.
local function java_hash(text)
  local hash = 0
  for i = 1, #text do
    hash = (hash * 31 + text:byte(i)) & 0xffffffff
  end
  return hash < 1 << 31 and hash or hash - (1 << 32)
end

---By default JUnit runs a class's methods by the hashes of their names, and then its nested
---classes. This is a guess where methods are inherited, or the project declares an order.
---@param tests string[]
---@return string[]
local function in_junit_order(tests)
  local keys = lists.map(tests, function(test)
    local class, method = test:match "^([^#]*)#?(.*)"
    return { test = test, class = class, hash = java_hash(method) }
  end)
  table.sort(keys, function(left, right)
    if left.class ~= right.class then
      return left.class < right.class
    end
    return left.hash < right.hash or left.hash == right.hash and left.test < right.test
  end)
  return lists.map(keys, function(key) return key.test end)
end

---@param question ordo.AgentFields
---@return string run_order Surefire's setting of that name.
function listing.run_order(question)
  return (question.run_order[1] or "filesystem"):lower()
end

---@param known ordo.Known
---@param question ordo.AgentFields
---@return ordo.Listing
function listing.of(known, question)
  local run_order = listing.run_order(question)
  local is_scanned = lists.set(question.class)
  local scanned_groups = lists.distinct(lists.map(question.class, function(class)
    return listing.group_of(class, is_scanned)
  end))
  if SORTED_RUN_ORDERS[run_order] then
    table.sort(scanned_groups, SORTED_RUN_ORDERS[run_order])
  end
  local compiled = by_group(compiled_tests(question), is_scanned)
  local past = read_past(known, is_scanned)

  local tests, groups, classes, phases, unlikely = {}, {}, {}, {}, {}
  for place, group in ipairs(scanned_groups) do
    local own = in_junit_order(tests_of(group, compiled[group] or {}, past))
    if not own[1] then
      -- A class in which Ordo sees no test may still be a suite, or a test of another engine.
      own, unlikely[#tests + 1] = { group }, true
    end
    for _, test in ipairs(own) do
      local at = #tests + 1
      tests[at], groups[at], classes[at] = test, group, test:match "^[^#]*"
      -- Surefire sorts the classes again by any other runOrder, so only their methods can move.
      if run_order ~= "filesystem" then
        phases[at] = place
      end
    end
  end
  return {
    tests = tests, groups = groups, classes = classes, phases = phases, unlikely = unlikely,
    module = ("%s %s@%s"):format(question.module[1], question.goal[1], question.execution[1]),
    whole_groups = true, workers = math.max(math.tointeger(tonumber(question.forks[1])) or 1, 1),
  }
end

return listing
