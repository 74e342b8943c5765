local core = require "ordo.core.techniques"
local fail = require "ordo.util".fail
local inputs = require "ordo.order.inputs"
local lists = require "ordo.util".lists
local options = require "ordo.util".options
local order = require "ordo.order.greedy"
local rng = require "ordo.util".rng
local text = require "ordo.util".text

local technique = {}

---@alias ordo.Need
---| "coverage"
---| "durations"
---| "history"
---| "inspection"
---| "proneness"
---| "change"
---| "kills"
---| "faults"

---@class ordo.TechniqueFields
---@field name string
---@field summary? string One line.
---@field needs? ordo.Need[] Only one that needs the "change" sees it, and likewise the "faults".
---@field random? boolean Whether the order depends on the seed even when ties do not.
---@field options? table<string, ordo.Rule> Its own options and their types, such as "number".
---@field order? fun(subject: ordo.Subject, options: table): ordo.AnyOrder
---@field score? fun(subject: ordo.Subject, options: table): number[] Instead of `order`: a number
---for each test. Higher runs earlier, and tests with none run last.

---@class ordo.TechniqueOptions: ordo.RandomOptions
---@field source? "static"|"dynamic" Which coverage to use, as for `subject:coverage`.
---@field unit? string
---@field release? "old"|"new"
---@field ties? string|ordo.Technique|ordo.Order "first" (the default), or the technique or order
---that breaks ties.
---@field [string] any The technique's own options.

---A way to order any subject's tests. Call it: `technique(subject, options)` gives an order.
---@class ordo.Technique: ordo.TechniqueFields
---@field needs ordo.Need[]
---@field change_aware boolean Whether it sees the change.
---@field bound boolean Whether it sees the faults, so that no real technique can be held to it.
---@overload fun(subject: ordo.Subject, options?: ordo.TechniqueOptions): ordo.Order
local Technique = { __name = "ordo.Technique" }
Technique.__index = Technique

local FIELD_RULES = {
  name = "string", summary = "string", needs = "table", random = "boolean", options = "table",
  order = "function", score = "function",
}
local COMMON_RULES = {
  source = "string", unit = "string", release = "string", ties = "string|table|order",
  rng = "rng", seed = "integer",
}

---Makes a technique, to be used like those in `ordo.techniques`. Its function gets the subject
---without the answer, and options in which `rng` is a generator and `ties` is an order or nil.
---@param fields ordo.TechniqueFields
---@return ordo.Technique
function technique.new(fields)
  options.check(options.expect(fields, "table", "the technique"), FIELD_RULES)
  options.expect(fields.name, "string", "the technique's name")
  if (fields.order == nil) == (fields.score == nil) then
    fail("the technique '%s' must have one function: either `order` or `score`", fields.name)
  end
  local needs, rules = lists.copy(fields.needs or {}), {}
  for _, need in ipairs(needs) do
    options.expect(need, lists.sorted_keys(inputs.NEEDS), "need")
  end
  for _, set in ipairs { COMMON_RULES, fields.options or {} } do
    for name, rule in pairs(set) do
      rules[name] = rule
    end
  end
  ---@type table<string, true>
  local needed = lists.set(needs)
  return setmetatable({
    name = fields.name, summary = fields.summary or "", needs = needs, options = rules,
    random = fields.random or false, order = fields.order, score = fields.score,
    change_aware = needed.change or false, bound = needed.faults or false,
  }, Technique --[[@as table]])
end

---The built-in technique of a name. An unknown name is an error that lists the known ones.
---@param name string
---@return ordo.Technique
function technique.named(name)
  local all = require "ordo.techniques"
  return all[name] or fail(text.unknown("technique", name, lists.sorted_keys(all)))
end

---@param self ordo.Technique
---@param subject ordo.Subject
---@return ordo.Subject
local function seen_by(self, subject)
  return self.bound and subject or subject:blind { change = self.change_aware }
end

---What the technique needs and the subject does not have.
---@param subject ordo.Subject
---@param given? ordo.TechniqueOptions
---@return string? lack In words; nil if the technique can run.
function Technique:lacks(subject, given)
  for _, name in ipairs(self.needs) do
    if not inputs.NEEDS[name].met(seen_by(self, subject), given or {}) then
      return inputs.NEEDS[name].words
    end
  end
  return nil
end

---Whether the technique's score on this subject is only a bound: it sees the faults, or a change
---that is the fix itself.
---@param subject ordo.Subject
---@return boolean
function Technique:is_bound(subject)
  local sees_change = self.change_aware and subject:has "change"
  return self.bound or sees_change and subject:change().bound == true
end

---@param subject ordo.Subject
---@param given table With its generator.
---@return ordo.Order?
local function tie_order(subject, given)
  local ties = given.ties
  if ties == nil or ties == "first" then
    return nil
  elseif type(ties) ~= "string" and getmetatable(ties) ~= Technique then
    return order.new(ties, inputs.suite(subject:blind()))
  end
  local breaker, shared = type(ties) == "string" and technique.named(ties) or ties, {}
  for name, value in pairs(given) do
    shared[name] = name ~= "ties" and breaker.options[name] and value or nil
  end
  return breaker(subject, shared)
end

---@param subject ordo.Subject
---@param given? ordo.TechniqueOptions
---@return ordo.Order
function Technique:__call(subject, given)
  if not require "ordo.subject".subject.is(subject) then
    fail("'%s' orders a subject, found %s (ordo.subject makes one from matrices)", self.name,
      require "ordo.core.host".describe(subject))
  end
  local resolved = {}
  for name, value in pairs(options.check(given, self.options)) do
    resolved[name] = value
  end
  local lack = self:lacks(subject, resolved)
  if lack then
    fail("the technique '%s' needs %s", self.name, lack)
  end
  resolved.rng = rng.of(resolved)
  resolved.ties = tie_order(subject, resolved)

  local seen = self.bound and subject or subject:blind { change = self.change_aware }
  if self.score then
    return core.rank(inputs.suite(seen), self.score(seen, resolved), resolved.ties)
  end
  return order.new(self.order(seen, resolved), inputs.suite(seen))
end

---@return string
function Technique:__tostring()
  return ("technique %s: %s"):format(self.name, self.summary)
end

return technique
