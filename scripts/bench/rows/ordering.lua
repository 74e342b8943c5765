-- The additional strategy against the baselines.
local inputs = require "bench.inputs"
local measure = require "bench.measure"
local ordo = require "ordo"

---@type table<string, bench.Row>
local rows = {}

---@param plain bench.Plain
---@param order ordo.Order
---@param input bench.Input
local function check_equal(plain, order, input)
  assert(plain:has_order(order), "the orders differ on " .. input.name)
end

---@param baseline "index"|"rescan"
---@return string
local function prepared_against(baseline)
  return measure.ratios(inputs.matrices(), function(input)
    local plain, coverage = inputs.plain(input.coverage), input.coverage
    local order = ordo.additional(coverage)
    local theirs, ours = measure.best(function() plain[baseline](plain) end,
      function() ordo.additional(coverage) end)
    check_equal(plain, order, input)
    return theirs, ours
  end)
end

function rows.additional(report)
  local ratios = prepared_against "index"
  report("Additional, prepared matrix", "inverted index", ratios)
end

function rows.kernels(report)
  local usual = ordo.kernel()
  for _, kernel in ipairs(ordo.kernels()) do
    if kernel ~= usual then
      ordo.kernel(kernel)
      local ratios = prepared_against "index"
      report(("The same, %s kernel"):format(kernel), "inverted index", ratios)
    end
  end
  ordo.kernel(usual)
end

function rows.rescan(report)
  report("Additional, prepared matrix", "textbook rescan", prepared_against "rescan")
end

---QTEP's weights for a subject's predicted defects. The AGA matrices have no names, so there three
---in ten runs of 60 units count as flagged classes, and a quarter of the runs of 5 as methods.
---@param input bench.Input
---@return ordo.Weights
local function qtep_weights(input)
  if input.subject then
    return ordo.qtep.weights(input.coverage, input.subject:suspects "DP")
  end
  local rng, units, suspects = ordo.rng(1), {}, { classes = {}, methods = {} }
  local _, count = input.coverage:size()
  for unit = 1, count do
    local class = "C" .. unit // 60
    local method = ("%s#m%d()"):format(class, unit // 5)
    units[unit] = method .. ":" .. unit
    suspects.classes[class], suspects.methods[method] = rng:float() < 0.3, rng:float() < 0.25
  end
  return ordo.qtep.weights(ordo.matrix({}, { units = units }), suspects)
end

---@param input bench.Input
---@return number[]
local function arbitrary_weights(input)
  local rng, weights = ordo.rng(1), {}
  local _, count = input.coverage:size()
  for unit = 1, count do
    weights[unit] = 0.001 + rng:float()
  end
  return weights
end

---A Lua list has to be read on every call, so the baseline reads it too.
---@param weights_of fun(input: bench.Input): ordo.Weights|number[]
---@return string
local function weighted(weights_of)
  return measure.ratios(inputs.matrices(), function(input)
    local plain, given = inputs.plain(input.coverage), { weights = weights_of(input) }
    local order, is_list = ordo.additional(input.coverage, given), type(given.weights) == "table"
    plain:set_weights(given.weights)
    local theirs, ours = measure.best(function()
      if is_list then
        plain:set_weights(given.weights)
      end
      plain:weighted_index()
    end, function() ordo.additional(input.coverage, given) end)
    check_equal(plain, order, input)
    return theirs, ours
  end)
end

function rows.weights(report)
  local baseline = "weighted inverted index"
  local ratios = weighted(qtep_weights)
  report("Additional, QTEP's weights", baseline, ratios)
  ratios = weighted(arbitrary_weights)
  report("Additional, arbitrary weights", baseline, ratios)
end

function rows.first_call(report)
  local ratios = measure.ratios(inputs.matrices(), function(input)
    local plain, unprepared = inputs.plain(input.coverage), inputs.copier(input.coverage)
    local theirs, ours = measure.best(function()
      plain:build_index()
      plain:index()
    end, { setup = unprepared, run = ordo.additional })
    check_equal(plain, ordo.additional(unprepared()), input)
    return theirs, ours
  end)
  report("First call, with preparation", "inverted index, with its building", ratios)
end

---The bytes of a matrix with each row as its ids or as a bitset, whichever is smaller.
---@param coverage ordo.Matrix
---@return number
local function bytes_of(coverage)
  local _, units = coverage:size()
  local bytes = 0
  for _, count in ipairs(coverage:row_counts()) do
    bytes = bytes + math.min(4 * count, units / 8)
  end
  return bytes
end

function rows.bandwidth(report)
  local speed = measure.bandwidth()
  for _, call in ipairs { "First", "Repeated" } do
    local ratios = measure.ratios(inputs.matrices(), function(input)
      local setup = call == "First" and inputs.copier(input.coverage)
        or function() return input.coverage end
      return measure.best { setup = setup, run = ordo.additional }, bytes_of(input.coverage) / speed
    end)
    report(call .. " additional order",
      ("one pass over the matrix at %.0f GB/s"):format(speed / 1e9), ratios .. " as long")
  end
end

function rows.submodlib(report, settings)
  local work, baseline = "Additional, first pass only", "submodlib-py's lazy greedy"
  if not settings.python or not measure.output(settings.python, "-c", "import submodlib") then
    return report(work, baseline, "not run: needs `--python` with submodlib-py")
  end
  local ratios = measure.ratios(inputs.matrices(), function(input)
    local file <close> = inputs.as_id_lists(input.coverage)
    local printed = measure.output(settings.python, settings.folder .. "first_pass.py", file.path)
    local seconds, covered = assert(printed, "submodlib-py failed"):match "(%S+) (%S+)"
    -- It breaks ties its own way, so only what the pass covers can be compared.
    local units = 0
    for _, count in ipairs(input.coverage:column_counts()) do
      units = units + math.min(count, 1)
    end
    assert(tonumber(covered) == units, "submodlib-py's pass is incomplete on " .. input.name)
    local given = { reset = false }
    local ours = measure.best(function() ordo.additional(input.coverage, given) end)
    return tonumber(seconds) or 0, ours
  end)
  report(work, baseline, ratios)
end

return rows
