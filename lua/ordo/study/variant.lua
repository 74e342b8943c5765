local check = require "ordo.util".options.check
local expect = require "ordo.util".options.expect
local fail = require "ordo.util".fail
local greedy = require "ordo.order".greedy
local marks = require "ordo.suspects".marks
local qtep = require "ordo.suspects".qtep
local sweep = require "ordo.core.sweep"

---The QTEP paper's techniques (JMT-BF) and scenarios (C-RN), by the names that it gives them.
---@class ordo.variant
local variant = {}

---@class ordo.Variant
---@field source? "static"|"dynamic" J (JUPTA) or D.
---@field unit? "method"|"statement" M or S.
---@field strategy? "total"|"additional"|"random" T or A; RT is the random baseline.
---@field inspection? string What follows the dash, such as "BF" or "DP"; "none" without one.
---@field by? "class"|"method" A scenario's C or M: what is ordered.
---@field tests? "regression"|"all" A scenario's R or RN.

local LETTERS = {
  source = { J = "static", D = "dynamic" },
  unit = { M = "method", S = "statement" },
  strategy = { T = "total", A = "additional" },
  by = { C = "class", M = "method" },
  tests = { R = "regression", RN = "all" },
}

---Reads a technique's or a scenario's name, in either letter case.
---@param name string Such as "JMT", "DSA-BF", "RT" or "C-RN".
---@return ordo.Variant parts A scenario's can be passed to `subject:view`.
function variant.parse(name)
  local upper = tostring(name):upper()
  local by, tests = upper:match "^([CM])%-(RN?)$"
  local source, unit, strategy, rest = upper:match "^([JD])([MS])([TA])(.*)$"
  if by then
    return { by = LETTERS.by[by], tests = LETTERS.tests[tests] }
  elseif upper == "RT" then
    return { strategy = "random", inspection = "none" }
  elseif not source or not (rest == "" or rest:find "^%-.") then
    fail("'%s' is neither a variant (such as JMT, DSA-BF or RT) nor a scenario (such as C-RN)",
      tostring(name))
  end
  local inspection = (rest == "-BF" or rest == "-DP") and rest:sub(2) or name:sub(5)
  return {
    source = LETTERS.source[source],
    unit = LETTERS.unit[unit],
    strategy = LETTERS.strategy[strategy],
    inspection = inspection == "" and "none" or inspection,
  }
end

---@param parts ordo.Variant
---@param field string
---@return string
local function letter(parts, field)
  local known = {}
  for code, meaning in pairs(LETTERS[field]) do
    if parts[field] == meaning then
      return code
    end
    known[#known + 1] = meaning
  end
  table.sort(known)
  return fail("a variant's %s is %s, not %s", field, table.concat(known, " or "),
    tostring(parts[field]))
end

---Spells a technique or a scenario. Other fields are ignored, so a cell or a row will do.
---@param parts ordo.Variant
---@return string name
function variant.name(parts)
  if type(parts) ~= "table" then
    fail("variant.name takes a table of parts, not a %s", type(parts))
  elseif parts.strategy == "random" then
    return "RT"
  elseif parts.strategy == nil and parts.by then
    return letter(parts, "by") .. "-" .. letter(parts, "tests")
  end
  local name = letter(parts, "source") .. letter(parts, "unit") .. letter(parts, "strategy")
  return (parts.inspection or "none") == "none" and name or name .. "-" .. parts.inspection
end

---The technique that a variant is compared with: the same, with no inspection.
---@param name string Such as "JMT-BF".
---@return string baseline Such as "JMT".
function variant.baseline(name)
  local parts = variant.parse(name)
  parts.inspection = nil
  return variant.name(parts)
end

---@param chosen string|string[]|nil
---@param default string[]
---@return string[]
local function choices(chosen, default)
  return type(chosen) == "string" and { chosen } or chosen --[[@as string[] ]] or default
end

---Lists techniques in the paper's order: by default the 8 baselines, each with its 2 variants.
---@param only? table<string, string|string[]> `source`, `unit`, `strategy` and `inspection`: the
---value or values to use.
---@return string[] names
function variant.list(only)
  local either = "string|table"
  only = check(only, { source = either, unit = either, strategy = either, inspection = either })
  local names = {}
  for _, source in ipairs(choices(only.source, { "static", "dynamic" })) do
    for _, unit in ipairs(choices(only.unit, { "method", "statement" })) do
      for _, strategy in ipairs(choices(only.strategy, { "total", "additional" })) do
        for _, inspection in ipairs(choices(only.inspection, { "none", "DP", "BF" })) do
          names[#names + 1] = variant.name {
            source = source, unit = unit, strategy = strategy, inspection = inspection,
          }
        end
      end
    end
  end
  return names
end

---The four scenarios, in the paper's order.
---@return string[] names
function variant.scenarios()
  return { "C-R", "M-R", "C-RN", "M-RN" }
end

---@param name string
---@return ordo.Variant
local function coverage_variant(name)
  local parts = variant.parse(name)
  if not parts.source then
    fail("'%s' does not order by coverage (expected a variant such as JMT or DSA-BF)", name)
  end
  return parts
end

---@class ordo.VariantWeights
---@field class? number As for `ordo.qtep.weights`; the paper's mean by default.
---@field method? number
---@field suspects? ordo.Suspects In place of those that the variant's inspection gives.

---Orders a suite by a variant's coverage, inspection and strategy.
---@param name string Such as "JMT" or "DSA-BF".
---@param suite ordo.Subject Or a scenario's view of one.
---@param given? ordo.VariantWeights From `ordo.variant.tune`, say. A baseline ignores them.
---@return ordo.Order
function variant.order(name, suite, given)
  given = check(given, { class = "number", method = "number", suspects = "table" })
  local parts, weights = coverage_variant(name), nil
  local coverage = suite:coverage { source = parts.source, unit = parts.unit }
  if parts.inspection ~= "none" then
    weights = qtep.weights(coverage, given.suspects or suite:suspects(parts.inspection),
      { class = given.class, method = given.method })
  end
  return greedy[parts.strategy](coverage, { weights = weights })
end

---Tries every pair of weights, as the paper's section 4.6 does, for the best mean APFD over some
---trials. Ties take the smallest class weight, then the smallest method weight.
---@param name string Such as "JMT-BF".
---@param trials { suite: ordo.Subject, faults: ordo.Matrix }[] Such as a pair's two levels.
---It is quickest with the largest last.
---@param given? { most?: integer, suspects?: ordo.Suspects } Weights run from 1 to `most` (100).
---@return ordo.VariantWeights best For `ordo.variant.order`.
---@return number apfd What they score on the trials.
function variant.tune(name, trials, given)
  given = check(given, { most = "integer", suspects = "table" })
  local parts, inputs = coverage_variant(name), {}
  for _, trial in ipairs(expect(trials, "table", "the trials")) do
    local suite = expect(trial.suite, "table", "a trial's suite")
    local coverage = suite:coverage { source = parts.source, unit = parts.unit }
    table.insert(inputs, coverage)
    table.insert(inputs, (marks(coverage, given.suspects or suite:suspects(parts.inspection))))
    table.insert(inputs, expect(trial.faults, "matrix", "a trial's faults"))
  end
  if #inputs == 0 then
    fail "tuning needs a list of trials, as in { { suite = subject, faults = subject:faults() } }"
  end
  local class, method, apfd =
    sweep.best(given.most or 100, parts.strategy == "additional", table.unpack(inputs))
  return { class = class, method = method, suspects = given.suspects }, apfd
end

return variant
