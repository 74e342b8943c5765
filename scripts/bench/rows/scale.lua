-- Synthetic suites of growing size. Each is ordered in a process of its own, for its peak memory.
local inputs = require "bench.inputs"
local measure = require "bench.measure"
local native = require "bench_native"
local ordo = require "ordo"

---@type table<string, bench.Row>
local rows = {}

---@param tests integer
---@return bench.ScratchFile
local function synthetic(tests)
  return inputs.scratch_file(function(file) native.write_synthetic(file, tests) end)
end

---@class bench.Cost
---@field cpu_seconds number Of the first call, with preparation.
---@field seconds number The same, by the clock.
---@field bytes number At the peak, reading included, over those of the idle process.
---@field entries integer
---@field hash integer Of the order.

---@param path string
---@param cores integer
---@param turns integer
---@param settings bench.Settings
---@return bench.Cost
local function cost_of(path, cores, turns, settings)
  local cost = { cpu_seconds = math.huge, seconds = math.huge }
  for _ = 1, turns do
    local printed = measure.output("taskset", "-c", "0-" .. cores - 1, settings.ordo,
      settings.folder .. "order_once.lua", path)
    local fields = { assert(printed, "ordering failed"):match(("(%S+)%s"):rep(5)) }
    local cpu_seconds, seconds, bytes, entries, hash =
      table.unpack(ordo.lists.map(fields, tonumber))
    cost.cpu_seconds = math.min(cost.cpu_seconds, cpu_seconds)
    cost.seconds = math.min(cost.seconds, seconds)
    cost.bytes, cost.entries, cost.hash = bytes, entries, hash
  end
  measure.note("%s entries, cores: %d; %s, %s MB", measure.figure(cost.entries), cores,
    measure.duration(cost.seconds), measure.figure(cost.bytes / 1e6))
  return cost
end

---@param path string Of a suite with so many tests.
---@param tests integer
---@param report bench.Report
---@param settings bench.Settings
---@return bench.Cost on_one_core
local function report_growth(path, tests, report, settings)
  local tenth <close> = synthetic(tests // 10)
  local small, large = cost_of(tenth.path, 1, 5, settings), cost_of(path, 1, 2, settings)
  local time, memory = large.cpu_seconds / small.cpu_seconds, large.bytes / small.bytes
  report(("Synthetic, %s tests and units"):format(measure.figure(tests)), "a tenth of both",
    ("%.1f times the time, %.1f times the memory"):format(time, memory))
  return large
end

function rows.growth(report, settings)
  local file <close> = synthetic(100000)
  report_growth(file.path, 100000, report, settings)
end

function rows.million(report, settings)
  local file <close> = synthetic(1000000)
  local one = report_growth(file.path, 1000000, report, settings)
  local two = cost_of(file.path, 2, 2, settings)
  assert(one.hash == two.hash, "the orders differ")
  local ratio = one.seconds / two.seconds
  report(("The same, %.0f million entries, on two cores"):format(two.entries / 1e6), "one core",
    ("%s, %.2f times; %.2f GB"):format(measure.duration(two.seconds), ratio, two.bytes / 1e9))
end

function rows.large_index(report, settings)
  local file <close> = synthetic(settings.index_tests)
  local coverage = ordo.read(file.path, { format = "lists" }) --[[@as ordo.Matrix]]
  local plain, start = inputs.plain(coverage), native.cpu_seconds()
  plain:build_index()
  plain:index()
  local middle = native.cpu_seconds()
  local order = ordo.additional(coverage)
  local theirs, ours = middle - start, native.cpu_seconds() - middle
  assert(plain:has_order(order), "the orders differ")
  report(("Synthetic, %s tests and units, first call"):format(measure.figure(settings.index_tests)),
    "inverted index, with its building", ("%s times (%s against %s)"):format(
      measure.figure(theirs / ours), measure.duration(ours), measure.duration(theirs)))
end

return rows
