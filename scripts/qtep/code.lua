-- The classes and methods behind a coverage matrix, and which of them an inspection flags.
local ordo = require "ordo"
local published = require "qtep.published"

local code = {}

---@alias qtep.Level "class"|"method"
---@alias qtep.Choice table<qtep.Level, table<string, true>> Some classes, and some methods.

code.LEVELS = { "class", "method" }

---The classes, or the methods, of a program.
---@class qtep.Members
---@field names string[] In order of first appearance.
---@field sizes number[] How many units of coverage each has.
---@field place_of table<string, integer> Where each stands in `names`.
---@field places ordo.Vector For each unit of coverage, its owner's place in `names`. A unit with
---no method has the place after the last.

---@class qtep.Code
---@field coverage ordo.Matrix
---@field class qtep.Members
---@field method qtep.Members
---@field flagged table<string, table> By inspection, once worked out.

---@param coverage ordo.Matrix
---@param level qtep.Level
---@return qtep.Members
local function members(coverage, level)
  local names, places = coverage:owners(level)
  local place_of = {}
  for place, name in ipairs(names) do
    place_of[name] = place
  end
  places:nan_to_num_(#names + 1)
  return {
    names = names, place_of = place_of, places = places,
    sizes = ordo.zeros(#names + 1):index_add_(places, 1):tolist(),
  }
end

local known = setmetatable({}, { __mode = "k" })

---@param coverage ordo.Matrix
---@return qtep.Code
function code.of(coverage)
  if not known[coverage] then
    known[coverage] = {
      coverage = coverage, class = members(coverage, "class"), method = members(coverage, "method"),
      flagged = {},
    }
  end
  return known[coverage]
end

---The fullest picture of a subject's code: static coverage lists every unit of the new release.
---@param subject ordo.Subject
---@return qtep.Code
function code.of_subject(subject)
  local has_static = subject:has("coverage", { source = "static" })
  return code.of(subject:coverage { source = has_static and "static" or nil })
end

---@param owners qtep.Members
---@param units ordo.Vector A mask.
---@return table<string, true> names Of those that own one of the units.
local function owners_of(owners, units)
  local is_owner = ordo.full(#owners.names + 1, false):put_(owners.places[units], true)
  return ordo.lists.set(ordo.lists.pick(owners.names, is_owner:slice(1, #owners.names):nonzero()))
end

---The names that an inspection flags, found by weights that tell the two levels apart.
---@param subject ordo.Subject
---@param inspection ordo.Inspection
---@return qtep.Choice
function code.flagged(subject, inspection)
  local program, suspects = code.of_subject(subject), subject:suspects(inspection)
  if program.flagged[inspection] then
    return program.flagged[inspection]
  end
  local weights = ordo.qtep.weights(program.coverage, suspects, { base = 0, class = 1, method = 2 })
  program.flagged[inspection] = {
    class = owners_of(program.class, weights:eq(1) | weights:eq(3)),
    method = owners_of(program.method, weights:ge(2)),
  }
  return program.flagged[inspection]
end

---Algorithm 1 on names that are the coverage's own, and so need no joining.
---@param coverage ordo.Matrix
---@param choice qtep.Choice
---@param weights? ordo.VariantWeights The paper's means by default.
---@return ordo.Vector
function code.weigh(coverage, choice, weights)
  local program, extra = code.of(coverage), weights or published.weights[coverage:about().source]
  local function added_at(level)
    local members_at = program[level]
    local added = ordo.zeros(#members_at.names + 1)
    for name in pairs(choice[level]) do
      local place = members_at.place_of[name]
      if place then
        added[place] = extra[level]
      end
    end
    return added:take(members_at.places)
  end
  return 1 + added_at "method" + added_at "class"
end

---@param subject ordo.Subject
---@param choice qtep.Choice
---@return ordo.Suspects suspects They list every class, or a nested one would follow its outer one.
function code.as_suspects(subject, choice)
  local classes = {}
  for _, class in ipairs(code.of_subject(subject).class.names) do
    classes[class] = choice.class[class] or false
  end
  return { classes = classes, methods = choice.method }
end

---@param names string[]
---@param first table<string, true>
---@param second? table<string, true>
---@return integer count How many of the names are in the first set, and in the second if given.
function code.count(names, first, second)
  local count = 0
  for _, name in ipairs(names) do
    count = count + (first[name] and (second or first)[name] and 1 or 0)
  end
  return count
end

return code
