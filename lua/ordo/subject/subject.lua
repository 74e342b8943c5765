local chosen = require "ordo.subject.chosen"
local draft = require "ordo.subject.draft"
local escape = require "ordo.util".escape
local fail = require "ordo.util".fail
local host = require "ordo.core.host"
local kind = require "ordo.subject.kind"
local lists = require "ordo.util".lists
local options = require "ordo.util".options
local stored = require "ordo.subject.stored"
local text = require "ordo.util".text
local views = require "ordo.subject.views"

local subject = { chosen = chosen }

---One version of a program: its suite, coverage, faults and whatever else was measured.
---Each part loads at first use. The tables that its methods return are shared: do not change them.
---@class ordo.Subject
---@field project string
---@field version string
---@field name string The project and the version.
---@field corpus? string The name of the corpus that it was opened from.
local Subject = {}
subject.methods = Subject
local metatable = { __name = "ordo.Subject", __index = Subject }

local VIEW_RULES = {
  tests = { "all", "regression", also = "table|order|function" },
  by = { "method", "class" }, release = { "old", "new" },
}

---@class ordo.SubjectState
---@field parts ordo.Parts
---@field whole ordo.Subject The subject that this is a view of, or itself.
---@field views? ordo.ViewOptions[] The calls of `view` that lead here from `whole`. Absent once the
---subject has been blinded.

---Kept out of the subject, so that a technique cannot reach past its view.
---@type table<ordo.Subject, ordo.SubjectState>
local states = setmetatable({}, { __mode = "k" })

---@param self any
---@return ordo.SubjectState
local function state_of(self)
  return states[self] or fail("expected a subject, found %s (methods are called with a colon)",
    host.describe(self))
end

---@param contents ordo.Parts
---@param whole? ordo.Subject
---@param views_taken? ordo.ViewOptions[]
---@return ordo.Subject
local function wrap(contents, whole, views_taken)
  local project, version = contents.header.project, contents.header.version
  local self = { project = project, version = version, name = project .. " " .. version }
  self.corpus = whole and whole.corpus
  if whole then
    states[self] = { parts = contents, whole = whole, views = views_taken }
  else
    states[self] = { parts = contents, whole = self, views = {} }
  end
  return setmetatable(self, metatable)
end
subject.of_parts = wrap

---Makes a subject from matrices and readers' output, all joined to its tests by name.
---@param fields ordo.SubjectFields
---@return ordo.Subject
function subject.new(fields)
  return wrap(draft(fields))
end

---@param path string A stored subject.
---@return ordo.Subject
function subject.open(path)
  return wrap(stored.open(path))
end

---@param value any
---@return boolean
function subject.is(value)
  return states[value] ~= nil
end

---@param self ordo.Subject
---@return ordo.Parts
function subject.parts(self)
  return state_of(self).parts
end

---The subject that this is a view of, or itself.
---@param self ordo.Subject
---@return ordo.Subject
function subject.whole(self)
  return state_of(self).whole
end

---The calls of `view` that lead to this subject from the whole one.
---@param self ordo.Subject
---@return ordo.ViewOptions[]? views Nil for a blinded subject.
function subject.views_taken(self)
  return state_of(self).views
end

---A part, or an error that says what is missing.
---@param self ordo.Subject
---@param key string
---@param what string
---@return any
function subject.needed(self, key, what)
  return state_of(self).parts:get(key) or fail("%s has no %s", self.name, what)
end

---The names of the tests, in input order.
---@return string[]
function Subject:tests()
  return lists.copy(subject.needed(self, "tests", "tests"))
end

---The data of a kind that `ordo.kind` added.
---@param name string
---@return any
function Subject:get(name)
  options.expect(name, "string", "the kind's name")
  return subject.needed(self, name, name .. ", or it is hidden from a technique")
end

---The result of `compute(subject, argument)`, worked out once for each function and argument.
---@generic T
---@param compute fun(subject: ordo.Subject, argument: any): T
---@param argument? any Such as a coverage matrix.
---@return T result Shared, so not to be changed.
function Subject:remember(compute, argument)
  options.expect(compute, "function", "what to compute")
  local results = state_of(self).parts:remember(compute, function() return {} end)
  local key = argument == nil and self or argument
  -- The result is wrapped in a table so that nil and false are remembered too.
  results[key] = results[key] or { compute(self, argument) }
  return results[key][1]
end

---For each part whose tests were not exactly the suite's, how many matched.
---@return table<string, ordo.SuiteMatch>
function Subject:joins()
  return state_of(self).parts:get "joins" or {}
end

---Whether the method of this name has something to give: `subject:has("faults", "mutant")`.
---@param name string
---@param argument? any What the method would be given.
---@return boolean
function Subject:has(name, argument)
  local contents = state_of(self).parts
  local function getter_of(each) return each.getter or each.name end
  local asked = lists.find(kind.all, function(each) return getter_of(each) == name end)
  if not asked then
    local getters = lists.map(kind.all, getter_of)
    table.sort(getters)
    return fail(text.unknown("input", name, getters))
  elseif asked.has then
    return asked.has(self, argument) and true or false
  elseif contents:has(asked.name) then
    return true
  elseif argument then
    return contents:has(asked.name .. "/" .. tostring(argument))
  end
  return #contents:under(asked.name .. "/") > 0
end

---@class ordo.ViewOptions
---@field tests? "all"|"regression"|ordo.Chosen Whether new tests stay in, as they do by default, or
---which tests do: a selection, a list or a predicate. They keep their input order.
---@field by? "method"|"class" Whether tests are merged into their classes.
---@field release? "old"|"new" Whose dynamic coverage techniques see; the corpus has a default.

---@param state ordo.SubjectState
---@param wanted ordo.ViewOptions With `tests` and `by`, and with `release` only if that changes.
---@param left_out string[]
---@return ordo.Subject
local function new_view(state, wanted, left_out)
  local contents = state.parts
  if wanted.release then
    contents = views.with_release(contents, wanted.release)
  end
  if wanted.tests ~= "all" or wanted.by ~= "method" then
    contents = views.regrouped(contents, lists.set(left_out), wanted.by == "class")
  end
  return wrap(contents, state.whole, state.views and lists.joined(state.views, { wanted }))
end

---The subject with only some of its tests, with its tests merged into classes, or with the
---other release's coverage.
---@param wanted ordo.ViewOptions
---@return ordo.Subject
function Subject:view(wanted)
  wanted = options.check(wanted, VIEW_RULES)
  local state = state_of(self)
  local tests = wanted.tests == "regression" and self:has "new_tests" and "regression" or "all"
  local by = wanted.by or "method"
  local release = wanted.release ~= state.parts.header.release and wanted.release or nil
  if wanted.tests and type(wanted.tests) ~= "string" then
    local all = self:tests()
    local kept = lists.pick(all, chosen(all, wanted.tests --[[@as ordo.Chosen]]))
    local is_kept = lists.set(kept)
    return new_view(state, { tests = kept, by = by, release = release },
      lists.filter(all, function(test) return not is_kept[test] end))
  elseif tests == "all" and by == "method" and not release then
    return self
  end
  return state.parts:remember(("view/%s/%s/%s"):format(tests, by, release), function()
    local left_out = tests == "regression" and self:new_tests() or {}
    return new_view(state, { tests = tests, by = by, release = release }, left_out)
  end)
end

---The subject as a technique sees it: without faults, facts, label columns, or the verdicts,
---durations and coverage of the run being ordered.
---@param allowed? { change: boolean? } Whether the change stays visible.
---@return ordo.Subject
function Subject:blind(allowed)
  local knows_change = options.check(allowed, { change = "boolean" }).change == true
  local state = state_of(self)
  return state.parts:remember("blind/" .. tostring(knows_change), function()
    return wrap(views.blinded(state.parts, { change = knows_change }), state.whole)
  end)
end

---Sixteen hexadecimal digits that change whenever the contents do.
---@return string
function Subject:checksum()
  local contents = state_of(self).parts
  return contents:remember("checksum", function() return stored.checksum(contents) end)
end

---Frees what has been loaded. It loads again when it is needed.
function Subject:release()
  state_of(self).parts:release()
  state_of(state_of(self).whole).parts:release()
end

---The file that holds a subject in a corpus.
---@param self ordo.Subject
---@param folder string
---@return string path
function subject.path_in(self, folder)
  local function escaped(name)
    return escape.percent(name, "[^%w._+-]")
  end
  return ("%s/%s@%s.ordo"):format(options.expect(folder, "string", "the folder"),
    escaped(self.project):gsub("^%.", "%%2E"), escaped(self.version))
end

---Stores the subject in a corpus, in the place of any with the same project and version.
---@param folder string Made if need be.
---@param wanted? { compact: boolean? } A compact file is smaller, and slower to write.
---@return string path
function Subject:save(folder, wanted)
  local contents, path = state_of(self).parts, subject.path_in(self, folder)
  stored.write(contents, path, options.check(wanted, { compact = "boolean" }).compact)
  return path
end

---@param self ordo.Subject
---@return string
function metatable.__tostring(self)
  local lines = { ("subject %s: %s"):format(self.name, text.count(#self:tests(), "test")) }
  for _, each in ipairs(kind.all) do
    local description = each.describe and each.describe(self)
    if description then
      lines[#lines + 1] = ("  %s: %s"):format(each.name, description)
    end
  end
  return table.concat(lines, "\n")
end

return subject
