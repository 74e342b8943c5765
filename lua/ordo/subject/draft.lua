---A subject while it is being made: each kind checks its field, and joins it to the tests.
local fail = require "ordo.util".fail
local join = require "ordo.data".join
local kind = require "ordo.subject.kind"
local lists = require "ordo.util".lists
local matrix = require "ordo.data".matrix
local options = require "ordo.util".options
local parts = require "ordo.subject.parts"
local text = require "ordo.util".text

---@class ordo.SubjectFields
---@field project? string
---@field version? string
---@field tests? string[] The suite; by default the tests of the first coverage matrix.
---@field release? "old"|"new" Whose dynamic coverage orders the tests; "new" by default.

---@class ordo.SubjectDraft
---@field header ordo.SubjectHeader
---@field tests string[]
---@field held table<string, any> The parts, by key.
local Draft = {}
Draft.__index = Draft

---For each test of the suite, the rows of a part that belong to it. If the two lists of tests
---differ, the counts are kept for `subject:joins()`.
---@param key string
---@param rows string[]
---@param lenient? boolean Whether to accept a part in which no row matches.
---@return integer[][] groups
function Draft:match(key, rows, lenient)
  local groups, counts = join.suite(self.tests, rows, lenient)
  if counts.missing + counts.dropped > 0 then
    self.held.joins[key] = counts
  end
  return groups
end

---Adds a part to the subject. A matrix gets the suite's rows, matched by name, or by position if it
---has no names.
---@param key string
---@param part any
---@return any part As it is held.
function Draft:hold(key, part)
  if self.held[key] then
    fail("the subject is given %s twice", key)
  elseif options.kind(part) == "matrix" then
    if not matrix.names(part) and part:size() ~= #self.tests then
      fail("%s has %s without names, but the suite has %s", key, text.count(part:size(), "row"),
        text.count(#self.tests, "test"))
    end
    part = matrix.group_tests(part, self:match(key, matrix.names(part) or self.tests), self.tests)
  end
  self.held[key] = part
  return part
end

---@param fields table
---@return string[]
local function tests_of(fields)
  local tests = fields.tests and lists.copy(fields.tests) --[[@as string[]? ]]
  for _, each in ipairs(kind.all) do
    if not tests and each.tests and fields[each.name] then
      tests = each.tests(fields[each.name])
    end
  end
  if not tests then
    return fail "a subject needs coverage, or a list of tests"
  end
  for _, name in ipairs(tests) do
    options.expect(name, "string", "a test's name")
  end
  return tests
end

---@param fields ordo.SubjectFields
---@return ordo.Parts
return function(fields)
  ---@type table<string, ordo.Rule>
  local rules = {
    project = "string", version = "string|number", tests = "table", release = { "old", "new" },
  }
  for _, each in ipairs(kind.all) do
    rules[each.name] = true
  end
  fields = options.check(fields, rules)
  local tests = tests_of(fields)
  local header = {
    project = fields.project or "project", version = tostring(fields.version or 1),
    release = fields.release or "new", derived = {},
  }
  local held = { tests = tests, joins = {} }
  local draft = setmetatable({ header = header, tests = tests, held = held }, Draft)
  for _, each in ipairs(kind.all) do
    local given = fields[each.name]
    if given ~= nil and each.add then
      each.add(draft, given)
    elseif given ~= nil then
      draft:hold(each.name, each.check and each.check(given, tests) or given)
    end
  end
  local keys = lists.set(lists.sorted_keys(held))
  return parts.new { header = header, keys = keys, load = function(key) return held[key] end }
end
