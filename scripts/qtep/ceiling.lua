-- A control that the paper lacks: what the weights gain when the suspects are the faulty code
-- itself, and how that fades as clean code is mixed in. It uses the answer, so it is only a bound.
local ordo = require "ordo"
local code = require "qtep.code"
local faulty_code = require "replication.faulty_code"

-- Clean suspects for each faulty one. The last flags everything.
local DILUTIONS = { 0, 1, 2, 4, 9, 19, 49, 99, 1000000 }
local BASELINES = { "JMT", "DMT" }
local INSPECTIONS = { "BF", "BF2017", "DP" }

---The faulty classes and methods, and clean ones drawn at random, as far as there are any.
---@param program qtep.Code
---@param faulty qtep.Choice
---@param dilution integer
---@param rng ordo.Rng
---@return qtep.Choice
local function mix(program, faulty, dilution, rng)
  local choice = {}
  for _, level in ipairs(code.LEVELS) do
    local chosen, clean, count = {}, {}, 0
    for _, name in ipairs(program[level].names) do
      if faulty[level][name] then
        chosen[name], count = true, count + 1
      else
        table.insert(clean, name)
      end
    end
    for _, name in ipairs(rng:sample(clean, math.min(#clean, dilution * count))) do
      chosen[name] = true
    end
    choice[level] = chosen
  end
  return choice
end

---@param subject ordo.Subject
---@param trial qtep.Trial M-R.
---@param draws integer Of each mixture.
---@param rng ordo.Rng
---@return ordo.Row[]? rows Each set of suspects' `precision` and `recall` of classes, and `gain`.
---@return string? reason
return function(subject, trial, draws, rng)
  local program, faulty = code.of_subject(subject), faulty_code(subject)
  -- A fault is named after a top-level class, but a nested one has its own weight.
  for method in pairs(faulty.method) do
    faulty.class[method:match "^[^#]*"] = true
  end
  local classes = program.class.names
  if code.count(classes, faulty.class) == 0 then
    return nil, "the ceiling needs to know which code is faulty"
  end
  local rows = {}
  local function score(suspects, dilution, choice)
    local found = code.count(classes, choice.class, faulty.class)
    local flagged = code.count(classes, choice.class)
    for _, baseline in ipairs(BASELINES) do
      local wanted = { source = ordo.variant.parse(baseline).source, unit = "method" }
      if subject:has("coverage", wanted) then
        local coverage = trial.suite:coverage(wanted)
        local weighted = ordo.total(coverage, { weights = code.weigh(coverage, choice) })
        table.insert(rows, {
          baseline = baseline, suspects = suspects, dilution = dilution,
          precision = flagged > 0 and found / flagged or nil,
          recall = found / code.count(classes, faulty.class),
          gain = ordo.apfd(weighted, trial.faults) - ordo.apfd(ordo.total(coverage), trial.faults),
        })
      end
    end
  end
  for _, dilution in ipairs(DILUTIONS) do
    for _ = 1, draws do
      score("mixed", dilution, mix(program, faulty, dilution, rng))
    end
  end
  for _, inspection in ipairs(INSPECTIONS) do
    if subject:has("suspects", inspection) then
      score(inspection, nil, code.flagged(subject, inspection))
    end
  end
  return rows
end
