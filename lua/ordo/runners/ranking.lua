---Ranks a runner's tests, the most urgent first: by a technique, or by a file of the user's.
local changes = require "ordo.runners.changes"
local coverage = require "ordo.runners.coverage"
local fail = require "ordo.util".fail
local join = require "ordo.data".join
local lists = require "ordo.util".lists
local names = require "ordo.data".names
local techniques = require "ordo.techniques"
local tiers = require "ordo.order".combinators.tiers
local upcoming = require "ordo.subject".upcoming

local ranking = {}

---A technique that goes by coverage would put last the tests that nothing has measured yet, though
---they are probably new. With this it puts them first, and last those that are probably gone.
---@param technique ordo.Technique
---@param subject ordo.Subject
---@return ordo.Technique
function ranking.with_new_tests_first(technique, subject)
  local knows_new_tests = lists.positions(technique.uses)["new_tests"]
  if knows_new_tests then
    return technique
  end
  local first = subject:has "coverage" and { "new" } or {}
  return tiers { first = first, last = { "former" }, within = technique }
end

---@param technique ordo.Technique
---@return boolean
local function looks_at_coverage(technique)
  return lists.positions(technique.needs)["coverage"] ~= nil
    or lists.positions(technique.uses)["coverage"] ~= nil
end

---@param session ordo.Session
---@param plan ordo.Plan
---@return ordo.Matrix?
function ranking.coverage_of_change(session, plan)
  if not plan.changed[1] then
    return nil
  elseif plan.listing.reached_by then
    return coverage.of_dependencies(plan.listing, plan.changed)
  end
  return plan.recordings[1]
    and coverage.of_change(session:known(), plan.recordings, plan.listing.tests, plan.changed)
end

---What a technique sees of the run that is about to start.
---@param session ordo.Session
---@param plan ordo.Plan
---@return ordo.Subject
function ranking.subject(session, plan)
  local technique, tests = session.options.technique, plan.listing.tests
  local fields = { tests = tests, history = plan.past }
  fields.change = plan.changed[1] and changes.for_subject(plan.changed)
  if not technique or technique == techniques.soonest or not plan.recordings[1] then
    fields.coverage = ranking.coverage_of_change(session, plan)
  elseif looks_at_coverage(technique) then
    fields.coverage = coverage.whole(session.suite, plan.recordings, tests, session:known().now)
  end
  return upcoming(fields)
end

---@param session ordo.Session
---@param subject ordo.Subject
---@param levels string[][] What stays together.
---@return integer[]? order Nil if the technique lacks something that it needs.
---@return (fun(): string[])? explain
function ranking.by_technique(session, subject, levels)
  local technique = session.options.technique or techniques.soonest
  local given = { together = levels[1] and levels, seed = math.floor(session.started) }
  local lack = technique:lacks(subject, given)
  if lack then
    session:note("the technique '%s' needs %s, so the tests keep %s's order", technique.name, lack,
      session.runner.name)
    return nil
  end
  technique = ranking.with_new_tests_first(technique, subject)
  local order = technique(subject, given)
  return order:list(), function() return technique:reasons(subject, given, order) end
end

---For each test, the first line that names it, or else its class or its file.
---@param listing ordo.Listing
---@param lines string[]
---@return table<integer, integer> line_of
local function lines_of_tests(listing, lines)
  local line_of, classes = {}, lists.map(listing.tests, names.test_class)
  for _, named in ipairs { listing.tests, classes, listing.groups } do
    local members, distinct = lists.groups(named, tostring)
    for i, found in ipairs((join.tests(distinct, lines))) do
      for _, test in ipairs(members[i]) do
        line_of[test] = line_of[test] or found[1]
      end
    end
  end
  return line_of
end

---The tests that the file does not name come first, since nothing is known of them.
---@param listing ordo.Listing
---@param file { path: string, tests: string[] }
---@return integer[] order
---@return fun(): string[] explain
function ranking.by_file(listing, file)
  local line_of, order = lines_of_tests(listing, file.tests), lists.range(#listing.tests)
  if not next(line_of) and not listing.module and order[1] then
    fail("%s names none of the tests: it has names like '%s', and the runner '%s'", file.path,
      file.tests[1], listing.tests[1])
  end
  table.sort(order, function(left, right)
    local first, second = line_of[left] or 0, line_of[right] or 0
    return first < second or first == second and left < right
  end)
  return order, function()
    return lists.map(lists.range(#order), function(test)
      return line_of[test] and ("name %d of %s"):format(line_of[test], file.path)
        or ("%s does not name it"):format(file.path)
    end)
  end
end

return ranking
