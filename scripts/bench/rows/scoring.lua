-- What studies repeat most: the weight sweep, the genetic algorithm and APFD over fault samples.
local inputs = require "bench.inputs"
local measure = require "bench.measure"
local ordo = require "ordo"

---@type table<string, bench.Row>
local rows = {}

---Separate calls are timed on one cell of each class weight and of each method weight.
---@param input bench.Input
---@param strategy "total"|"additional"
---@param faults ordo.Matrix
---@return number separate_seconds
---@return number sweep_seconds
local function time_sweep(input, strategy, faults)
  local coverage, suspects = input.coverage, input.subject:suspects "DP"
  local grid, scores = {}, {}
  local order_by = strategy == "total" and ordo.total or ordo.additional
  local function method_weight(class) return class * 37 % 100 + 1 end
  local function alone(class)
    local given = { class = class, method = method_weight(class) }
    local weights = ordo.qtep.weights(coverage, suspects, given)
    return ordo.apfd(order_by(coverage, { weights = weights }), faults)
  end
  alone(1)
  local hundred_cells, whole = measure.best(function()
    for class = 1, 100 do
      scores[class] = alone(class)
    end
  end, function()
    grid = assert(ordo.sweep(coverage, suspects, faults, { strategy = strategy }))
  end)
  for class = 1, 100 do
    assert(grid[class][method_weight(class)] == scores[class], "scores differ on " .. input.name)
  end
  return hundred_cells * 100, whole
end

---@return bench.Input[]
local function with_mutants()
  local list = {}
  for _, input in ipairs(inputs.subjects()) do
    list[#list + 1] = input.subject:has("faults", "mutant") and input or nil
  end
  return list
end

function rows.sweep(report)
  for _, strategy in ipairs { "additional", "total" } do
    local function add(label, subjects, kind)
      local ratios = measure.ratios(subjects, function(input)
        return time_sweep(input, strategy, input.subject:faults(kind))
      end)
      report(("100 x 100 sweep of %s, %s"):format(strategy, label), "10,000 Ordo calls",
        ratios)
    end
    add("real faults", inputs.subjects())
    add("all mutants", with_mutants(), "mutant")
  end
end

function rows.genetic(report)
  local given = { evaluations = 5000 }
  local ratios = measure.ratios(inputs.matrices(), function(input)
    local plain, order = inputs.plain(input.coverage), ordo.search.genetic(input.coverage, given)
    plain:set_order(order)
    assert(math.abs(plain:aplc() - ordo.aplc(order, input.coverage)) < 1e-12, "APLC differs")
    local pass, search = measure.best(function() plain:aplc() end,
      function() ordo.search.genetic(input.coverage, given) end)
    return pass, search / given.evaluations
  end)
  report("An APLC evaluation in the genetic algorithm, breeding included",
    "a C pass over every entry", ratios)
end

---@param run fun()
---@return integer
local function lua_instructions(run)
  local count = 0
  debug.sethook(function() count = count + 1 end, "", 1)
  run()
  debug.sethook()
  return count
end

function rows.samples(report)
  local faults = with_mutants()[1].subject:faults "mutant"
  local rng, every_fault, drawn = ordo.rng(1), {}, {}
  local _, fault_count = faults:size()
  for fault = 1, fault_count do
    every_fault[fault] = fault
  end
  for i = 1, 10000 do
    drawn[i] = rng:sample(every_fault, 10)
  end
  local order, samples = ordo.random(faults), ordo.matrix(drawn)
  local function score() return ordo.apfds(order, faults, samples) end
  for i, apfd in ipairs(table.move(score(), 1, 100, 1, {})) do
    assert((apfd or nil) == ordo.apfd(order, faults:select { units = drawn[i] }), "APFD differs")
  end
  local instructions = lua_instructions(score)
  report("APFD of one order for 10,000 samples of 10 faults", "",
    ("%s, %d Lua instructions"):format(measure.duration((measure.best(score))), instructions))
end

function rows.kendall(report)
  local function task(pairs)
    local rng, x, y = ordo.rng(1), {}, {}
    for i = 1, pairs do
      x[i], y[i] = rng:integer(1, pairs), rng:float()
    end
    return function() ordo.stats.kendall(x, y) end
  end
  local small, large = measure.best(task(10000), task(100000))
  report("Kendall's tau of 100,000 pairs", "a tenth of them",
    ("%s, %.1f times as long"):format(measure.duration(large), large / small))
end

function rows.study(report)
  local input = inputs.largest()
  local function seconds_with(jobs)
    local start = ordo.clock()
    ordo.study {
      subjects = { input.subject }, grid = { run = 400 }, jobs = jobs,
      run = function(subject, _, rng)
        local order = ordo.additional(subject:coverage(), { ties = "random", rng = rng })
        return { apfd = ordo.apfd(order, subject:faults()) }
      end,
    }
    return ordo.clock() - start
  end
  local best = { math.huge, math.huge }
  for turn = 0, 5 do
    local jobs = turn % 2 + 1
    best[jobs] = math.min(best[jobs], seconds_with(jobs))
  end
  measure.note("%s: one core %.2f s, two %.2f s", input.name, best[1], best[2])
  report("A study of 400 cells on two cores", "one core", ("%.2f times"):format(best[1] / best[2]))
end

return rows
