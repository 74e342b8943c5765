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
---@field size table<string, integer> How many units of coverage each has.
---@field place_of table<string, integer> Where each stands in `names`.
---@field of_unit any[] Each unit of coverage's name at this level; false if it has no method.
---@field places ordo.Vector The same as places in `names`. A unit with no name has the next place.

---@class qtep.Code
---@field coverage ordo.Matrix
---@field class qtep.Members
---@field method qtep.Members
---@field flagged table<string, table> By inspection, once worked out.

---@param owners (string|false)[]
---@return qtep.Members
local function members(owners)
  local names, size, place_of, places = {}, {}, {}, {}
  for _, name in ipairs(owners) do
    if name and not size[name] then
      table.insert(names, name)
      size[name], place_of[name] = 1, #names
    elseif name then
      size[name] = size[name] + 1
    end
  end
  for unit, name in ipairs(owners) do
    places[unit] = place_of[name] or #names + 1
  end
  return {
    names = names, size = size, place_of = place_of, of_unit = owners, places = ordo.vector(places),
  }
end

---@param units string[]
---@return string[] classes
---@return (string|false)[] methods
local function owners_of(units)
  local classes, methods, class, method, stem = {}, {}, nil, nil, nil
  for unit, name in ipairs(units) do
    -- A method's statements stand together, so most names need not be taken apart.
    if not stem or name:find(stem, 1, true) ~= 1 then
      method, class = name:match "^(([^#:]*)#?[^:/]*)"
      stem = method .. ":"
    end
    classes[unit], methods[unit] = class, method ~= class and method
  end
  return classes, methods
end

local known = setmetatable({}, { __mode = "k" })

---@param coverage ordo.Matrix
---@return qtep.Code
function code.of(coverage)
  if not known[coverage] then
    local classes, methods = owners_of(coverage:units())
    known[coverage] =
      { coverage = coverage, class = members(classes), method = members(methods), flagged = {} }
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
  local classes, methods, method_of = {}, {}, program.method.of_unit
  for unit, class in ipairs(program.class.of_unit) do
    local weight, method = weights[unit], method_of[unit]
    if weight % 2 == 1 then
      classes[class] = true
    end
    if weight >= 2 and method then
      methods[method] = true
    end
  end
  program.flagged[inspection] = { class = classes, method = methods }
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
