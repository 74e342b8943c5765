---Which units each test covers: measured or static, at any level, on either release.
local fail = require "ordo.util".fail
local kind = require "ordo.subject.kind"
local lists = require "ordo.util".lists
local matrix = require "ordo.data".matrix
local names = require "ordo.data".names
local options = require "ordo.util".options
local subject = require "ordo.subject.subject"
local text = require "ordo.util".text

---@class ordo.SubjectFields
---@field coverage? ordo.Matrix|(ordo.Matrix|ordo.CoverageField)[]

---@class ordo.Subject
local Subject = subject.methods

---@class ordo.CoverageField
---@field matrix ordo.Matrix
---@field source? "dynamic"|"static" Dynamic by default.
---@field unit? string The matrix's own, or else "statement".
---@field release? "old"|"new" The subject's by default.

local SOURCES, RELEASES = { "dynamic", "static" }, { "old", "new" }
local UNITS = { "statement", "method", "branch", "block", "class" }
local FIELD_RULES = { matrix = "matrix", source = SOURCES, unit = UNITS, release = RELEASES }
local WANTED_RULES = { source = SOURCES, unit = UNITS, release = RELEASES }

---Static coverage belongs to no run, so its key has no release.
---@param source string
---@param unit string
---@param release string
---@return string
local function key_of(source, unit, release)
  return ("coverage/%s/%s%s"):format(source, unit, source == "dynamic" and "/" .. release or "")
end

---@param given any One matrix or field, or a list of them.
---@return ordo.CoverageField[]
local function fields_of(given)
  local listed = given
  if type(given) ~= "table" or given.matrix then
    listed = { given }
  end
  if next(listed) and not listed[1] then
    fail("coverage must be a matrix, or a list of { matrix =, source =, unit = }")
  end
  return lists.map(listed, function(item)
    local field = options.check(type(item) == "table" and item or { matrix = item }, FIELD_RULES)
    options.expect(field.matrix, "matrix", "coverage")
    return field
  end)
end

---The coarser levels that the units' names allow.
---@param cells ordo.Matrix
---@param unit string
---@return string[]
local function coarser_units(cells, unit)
  local units = matrix.unit_names(cells)
  if not units then
    return {}
  elseif unit == "class" then
    return { "class" }
  end
  for _, name in ipairs(units) do
    local _, method = names.split_unit(name)
    if not method then
      return { "class" }
    end
  end
  return { "class", "method" }
end

---@param draft ordo.SubjectDraft
---@param given any
local function add(draft, given)
  local derived = draft.header.derived
  for _, field in ipairs(fields_of(given)) do
    local about, release = field.matrix:about(), field.release or draft.header.release
    local source = field.source or about.source or "dynamic"
    local unit = options.expect(field.unit or about.unit or "statement", UNITS, "unit")
    local key = key_of(source, unit, release)
    about = draft:hold(key, field.matrix):about()
    about.source, about.unit = source, unit
    for _, coarser in ipairs(coarser_units(field.matrix, unit)) do
      local coarser_key = key_of(source, coarser, release)
      derived[coarser_key] = derived[coarser_key] or key
    end
  end
  -- Coverage that was given need not be derived.
  for key in pairs(draft.held) do
    derived[key] = nil
  end
end

---@class ordo.CoverageOptions
---@field source? "dynamic"|"static" Dynamic if there is any.
---@field unit? "statement"|"method"|"branch"|"block"|"class" The first of these that there is.
---@field release? "old"|"new" The run that dynamic coverage comes from; the corpus has a default.
---For a bug and its fix, "new" is the buggy version and "old" the fixed one.

---@param self ordo.Subject
---@param wanted? ordo.CoverageOptions
---@return string? key
local function find(self, wanted)
  local contents = subject.parts(self)
  wanted = options.check(wanted, WANTED_RULES)
  for _, source in ipairs(SOURCES) do
    for _, unit in ipairs(UNITS) do
      local key = key_of(source, unit, wanted.release or contents.header.release)
      local is_wanted = (wanted.source or source) == source and (wanted.unit or unit) == unit
      if is_wanted and contents:has(key) then
        return key
      end
    end
  end
end

---@param self ordo.Subject
---@return string
local function describe(self)
  return text.list(lists.map(subject.parts(self):under "coverage/", function(key)
    return (key:gsub("/", " ", 1):gsub("/(.*)", " (%1)"))
  end), "and")
end

---A matrix of the tests by the units that they cover.
---@param wanted? ordo.CoverageOptions
---@return ordo.Matrix
function Subject:coverage(wanted)
  local key = find(self, wanted)
  if not key then
    local words = {}
    for _, option in ipairs { "release", "source", "unit" } do
      words[#words + 1] = wanted and wanted[option]
    end
    fail("%s has no %s coverage (it has %s)", self.name,
      #words > 0 and table.concat(words, " ") or "such", describe(self))
  end
  return subject.parts(self):get(key --[[@as string]])
end

kind.register {
  name = "coverage",
  add = add,
  has = find,
  describe = describe,
  tests = function(given)
    local first = fields_of(given)[1]
    return first and first.matrix:tests()
  end,
  -- Dynamic coverage of the other release is hidden. It comes from the run that is being ordered,
  -- or from the one that shows the faults.
  reveal = function(source)
    return source:loaders(function(key)
      return key:find "^coverage/static/"
        or key:match "^coverage/dynamic/%w+/(%w+)$" == source.header.release
    end)
  end,
}
