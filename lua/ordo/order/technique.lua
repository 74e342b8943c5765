local fail = require "ordo.util".fail
local files = require "ordo.util".files
local host = require "ordo.core.host"
local lists = require "ordo.util".lists
local needs = require "ordo.order.needs"
local options = require "ordo.util".options
local order = require "ordo.data".order
local program = require "ordo.order.program"
local rng = require "ordo.util".rng
local seen_by = require "ordo.order.blinding"
local selection = require "ordo.order.selection"
local strategies = require "ordo.order.strategies"
local text = require "ordo.util".text
local together = require "ordo.order.together"

local technique = {}

---Every technique by name: `ordo.techniques[name](subject, options)` gives an order.
---@type table<string, ordo.Technique>
technique.all = {}

---Every technique that selects tests or minimizes a suite, by name:
---`ordo.selectors[name](subject, options)` gives a selection.
---@type table<string, ordo.Selector>
technique.selectors = {}

---@alias ordo.Need
---| "coverage"
---| "durations"
---| "history"
---| "inspection"
---| "proneness"
---| "change"
---| "class_dependencies"
---| "sources"
---| "new_tests"
---| "kills"
---| "faults"

---Gets what the technique got, and the order that it made. Gives the reasons by test.
---@alias ordo.Explain
---| fun(subject: ordo.Subject, options: table, coverage: ordo.Matrix, order: ordo.Order): string[]

---@class ordo.TechniqueFields
---@field name? string Only a `command` can do without, by describing itself.
---@field summary? string One line.
---@field needs? ordo.Need[] Only one that needs the "change" sees it, and likewise the "faults".
---@field uses? ordo.Need[] What it looks at if the subject has it, as for `needs`.
---@field random? boolean Whether the order depends on the seed even when ties do not.
---@field options? table<string, ordo.Rule> Its own options and their types, such as "number".
---@field order? fun(subject: ordo.Subject, options: table, coverage: ordo.Matrix): ordo.AnyOrder
---If it needs coverage, it gets the one that the options choose.
---@field score? fun(subject: ordo.Subject, options: table, coverage: ordo.Matrix): number[]
---Instead of `order`: a number for each test. Higher runs earlier, and tests with none run last.
---@field select? fun(subject: ordo.Subject, options: table, coverage: ordo.Matrix): ordo.Chosen
---For `ordo.selector`, instead of `order`: the tests to run.
---@field explain? ordo.Explain Why each test stands where it does. `ordo.reasons` has wording.
---@field command? string|string[] Instead of `order`: a program in any language, as a shell's line
---or a list of words. It stays alive between calls.
---@field timeout? number The seconds that the program may take over one order; 120 by default.
---@field inputs? string[] With a `command`: every file and folder that the program loads, so that a
---study can reuse its cells.

---@class ordo.TechniqueOptions: ordo.RandomOptions
---@field source? "static"|"dynamic" Which coverage to use, as for `subject:coverage`.
---@field unit? string
---@field release? "old"|"new"
---@field ties? string|ordo.Technique|ordo.Order "first" (the default), or the technique or order
---that breaks ties.
---@field together? ordo.Together What the runner keeps together, and so does the order.
---@field [string] any The technique's own options.

---A way to order any subject's tests. Call it: `technique(subject, options)` gives an order.
---@class ordo.Technique: ordo.TechniqueFields
---@field name string
---@field needs ordo.Need[]
---@field uses ordo.Need[]
---@field change_aware boolean Whether it sees the change.
---@field bound boolean Whether it sees the faults, so that no real technique can be held to it.
---@overload fun(subject: ordo.Subject, options?: ordo.TechniqueOptions): ordo.Order
local Technique = { __name = "ordo.Technique" }
Technique.__index = Technique

---A technique that leaves tests out. Call it: `selector(subject, options)` gives a selection.
---@class ordo.Selector: ordo.Technique
---@overload fun(subject: ordo.Subject, options?: ordo.TechniqueOptions): ordo.Selection

local FIELD_RULES = {
  name = "string", summary = "string", needs = "table", random = "boolean", options = "table",
  uses = "table", order = "function", score = "function", explain = "function",
  select = "function", command = "string|table", timeout = "number", inputs = "table",
}
local COMMON_RULES = {
  source = "string", unit = "string", release = "string", ties = "string|table|order",
  rng = "rng", seed = "integer", together = "string|table",
}

---@param fields ordo.TechniqueFields
---@return ordo.Technique
local function from_fields(fields)
  if options.check(fields, FIELD_RULES).command then
    fields = program.fields(fields)
  end
  options.expect(fields.name, "string", "the technique's name")
  local functions = lists.filter({ "order", "score", "select" }, function(name)
    return fields[name]
  end)
  if #functions ~= 1 then
    fail("the technique '%s' must have one function: either `order` or `score`, or for a selector "
      .. "`select`", fields.name)
  end
  local is_declared, rules = {}, {}
  for _, list in ipairs { fields.needs or {}, fields.uses or {} } do
    for _, need in ipairs(list) do
      is_declared[options.expect(need, lists.sorted_keys(needs), "need")] = true
    end
  end
  for _, set in ipairs { COMMON_RULES, fields.options or {} } do
    for name, rule in pairs(set) do
      rules[name] = rule
    end
  end
  return setmetatable({
    name = fields.name, summary = fields.summary or "", options = rules,
    needs = lists.copy(fields.needs or {}), uses = lists.copy(fields.uses or {}),
    random = fields.random or false, change_aware = is_declared.change or false,
    bound = is_declared.faults or false,
    order = fields.order, score = fields.score, select = fields.select, explain = fields.explain,
  }, Technique --[[@as table]])
end

---@param fields ordo.TechniqueFields|ordo.Technique
---@param selects boolean Whether a selector is wanted. One must never pass for an order.
---@return ordo.Technique
local function of_kind(fields, selects)
  local made = getmetatable(fields) == Technique and fields --[[@as ordo.Technique]]
    or from_fields(options.expect(fields, "table", "the technique"))
  if made.select and not selects then
    fail("'%s' selects tests, and a technique that orders them is wanted here", made.name)
  elseif selects and not made.select then
    fail("'%s' orders tests, and a selector is wanted here (it has a function `select`)", made.name)
  end
  return made
end

---@param path string
---@param selects boolean
---@return ordo.Technique[]
local function from_file(path, selects)
  local chunk, problem = loadfile(path, "t")
  local made = (chunk or fail(problem --[[@as string]]))()
  local is_list = type(made) == "table" and made[1] ~= nil
  return lists.map(is_list and made or { made or false }, function(each)
    if type(each) ~= "table" then
      fail("%s: the file must return one technique, as in `return ordo.technique { ... }`, or a "
        .. "list of them; found %s", path, host.describe(each or nil))
    end
    return of_kind(each --[[@as table]], selects)
  end)
end

---The techniques that a `--technique` flag names.
---@param typed string The name of a built-in technique, the path of a Lua file that returns one or
---a list of them, or a program's path or command line.
---@return ordo.Technique[]
function technique.find(typed)
  if technique.all[options.expect(typed, "string", "the technique")] then
    return { technique.all[typed] }
  elseif technique.selectors[typed] then
    return { of_kind(technique.selectors[typed], false) }
  elseif program.is_command(typed) then
    return { from_fields { command = typed } }
  elseif typed:find "%.lua$" or typed:find "/" or files.is_file(typed) then
    return from_file(typed, false)
  end
  return fail(text.unknown("technique", typed, lists.sorted_keys(technique.all)))
end

---@param found ordo.Technique[]
---@param path string
---@return ordo.Technique
local function only(found, path)
  if found[2] then
    fail("%s: the file must return one technique, found %d", path, #found)
  end
  return found[1]
end

---Makes a technique, to be used like those in `ordo.techniques`. Its function gets the subject
---without the answer, and options in which `rng` is a generator and `ties` is an order or nil.
---@param fields ordo.TechniqueFields|string Or a name, file or program, as for `find_techniques`.
---@return ordo.Technique
function technique.new(fields)
  if type(fields) ~= "string" then
    return of_kind(fields, false)
  end
  return only(technique.find(fields), fields)
end

---Makes a selector, to be used like those in `ordo.selectors`. It is declared and blinded like a
---technique, and its function `select` gives the tests to run.
---@param fields ordo.TechniqueFields|string Or a built-in one's name, or the path of a Lua file.
---@return ordo.Selector
function technique.new_selector(fields)
  if type(fields) ~= "string" then
    return of_kind(fields, true) --[[@as ordo.Selector]]
  elseif fields:find "%.lua$" then
    return only(from_file(fields, true), fields) --[[@as ordo.Selector]]
  end
  return technique.selectors[fields]
    or fail(text.unknown("selector", fields, lists.sorted_keys(technique.selectors)))
end

---@param name string
---@return boolean
local function is_some_technique_option(name)
  for _, other in pairs(technique.all) do
    if other.options[name] then
      return true
    end
  end
  return false
end

---One table of options may be tried on every technique in turn, so any technique's will do.
---@param self ordo.Technique
---@param given? table
local function check_names(self, given)
  for name in pairs(options.expect(given or {}, "table", "the options")) do
    if not (self.options[name] or is_some_technique_option(name)) then
      fail(text.unknown("option", name, lists.sorted_keys(self.options)))
    end
  end
end

---What the technique needs and the subject does not have.
---@param subject ordo.Subject
---@param given? ordo.TechniqueOptions
---@return string? lack In words; nil if the technique can run.
function Technique:lacks(subject, given)
  check_names(self, given)
  local seen = seen_by(self, subject)
  for _, name in ipairs(self.needs) do
    if not needs[name].met(seen, given or {}) then
      return needs[name].words
    end
  end
  return nil
end

---@param ties any
---@return ordo.Technique?
local function tie_breaker(ties)
  local is_technique = type(ties) == "string" and ties ~= "first" or getmetatable(ties) == Technique
  return is_technique and technique.new(ties) or nil
end

---Whether the technique's score on this subject is only a bound: it, or what breaks its ties, sees
---the faults, or a change that is the fix itself.
---@param subject ordo.Subject
---@param given? ordo.TechniqueOptions
---@return boolean
function Technique:is_bound(subject, given)
  check_names(self, given)
  local sees_fix = self.change_aware and subject:has "change" and subject:change().bound == true
  local breaker = tie_breaker(given and given.ties)
  return self.bound or sees_fix or breaker ~= nil and breaker:is_bound(subject)
end

---@param subject ordo.Subject
---@param given table With its generator.
---@return ordo.Order?
local function tie_order(subject, given)
  local breaker, shared = tie_breaker(given.ties), {}
  if not breaker then
    local is_order = given.ties ~= nil and given.ties ~= "first"
    return is_order and order.new(given.ties, strategies.suite(subject:blind())) or nil
  end
  for name, value in pairs(given) do
    if breaker.options[name] and name ~= "ties" and name ~= "together" then
      shared[name] = value
    end
  end
  return breaker(subject, shared)
end

---What a technique's functions are called with.
---@param self ordo.Technique
---@param subject ordo.Subject
---@param given? ordo.TechniqueOptions
---@return ordo.Subject seen
---@return table resolved
---@return any coverage
local function arguments(self, subject, given)
  local seen, resolved = seen_by(self, subject), {}
  for name, value in pairs(options.check(given, self.options)) do
    resolved[name] = value
  end
  local lack = self:lacks(subject, resolved)
  if lack then
    fail("the technique '%s' needs %s", self.name, lack)
  end
  resolved.rng = rng.of(resolved)
  resolved.ties = tie_order(subject, resolved)
  local wanted = { source = resolved.source, unit = resolved.unit, release = resolved.release }
  local gets_coverage = lists.set(self.needs)["coverage"]
    or lists.set(self.uses)["coverage"] and seen:has("coverage", wanted)
  return seen, resolved, gets_coverage and seen:coverage(wanted) or nil
end

---@param subject ordo.Subject
---@param given? ordo.TechniqueOptions
---@return ordo.Order|ordo.Selection
function Technique:__call(subject, given)
  local seen, resolved, coverage = arguments(self, subject, given)
  local levels = resolved.together and together.levels(seen:tests(), resolved.together)
  resolved.together = levels
  if self.select then
    local chosen = selection.new(seen, self.select(seen, resolved, coverage))
    return levels and selection.new(seen, together.regroup(chosen:list(), levels)) or chosen
  end
  local made = self.score
    and strategies.rank(seen, self.score(seen, resolved, coverage), resolved.ties)
    or order.new(self.order(seen, resolved, coverage), strategies.suite(seen))
  return levels and order.new(together.regroup(made, levels), strategies.suite(seen)) or made
end

---Why tests stand where they do. Every built-in technique has a reason for every test.
---@param subject ordo.Subject
---@param given? ordo.TechniqueOptions
---@param made? ordo.AnyOrder The order that the technique gave, which saves making it again.
---@return table<integer, string> reasons By test. Empty if the technique has no `explain`.
function Technique:reasons(subject, given, made)
  options.check(given, self.options)
  if not self.explain then
    return {}
  end
  made = made or self(subject, given)
  local seen, resolved, coverage = arguments(self, subject, given)
  if not self.select then
    made = order.new(made, strategies.suite(seen))
  end
  return self.explain(seen, resolved, coverage, made --[[@as ordo.Order]])
end

---@return string
function Technique:__tostring()
  return ("%s %s: %s"):format(self.select and "selector" or "technique", self.name, self.summary)
end

return technique
