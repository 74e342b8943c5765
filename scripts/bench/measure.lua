local native = require "bench_native"
local ordo = require "ordo"

---Times two things side by side, and words the outcome.
---@class bench.measure
local measure = {}

local SHORTEST_SAMPLE, SECONDS_EACH, MOST_SAMPLES = 2e-4, 0.15, 25

---@class bench.Task
---@field run fun(input: any)
---@field setup? fun(): any Makes the input of one run, outside the timing.

---The CPU seconds of one run, from `count` of them in a row.
---@param task bench.Task
---@param count integer
---@return number
local function sample(task, count)
  local inputs = {}
  if task.setup then
    for i = 1, count do
      inputs[i] = task.setup()
    end
  end
  local run, start = task.run, native.cpu_seconds()
  for i = 1, count do
    run(inputs[i])
  end
  return (native.cpu_seconds() - start) / count
end

---The least CPU seconds that each task takes. They take turns, so that both meet the same noise.
---@param ... bench.Task|fun()
---@return number ...
function measure.best(...)
  local tasks, best, spent = { ... }, {}, {}
  collectgarbage()
  for turn = 1, MOST_SAMPLES do
    for i, given in ipairs(tasks) do
      if (spent[i] or 0) < SECONDS_EACH or turn <= 3 and best[i] < 1 then
        local count = math.ceil(SHORTEST_SAMPLE / (best[i] or 1))
        local seconds = sample(type(given) == "table" and given or { run = given }, count)
        best[i], spent[i] = math.min(best[i] or seconds, seconds), (spent[i] or 0) + seconds * count
      end
    end
  end
  return table.unpack(best)
end

---@return number bytes A second that one core reads, from far more than any cache holds.
function measure.bandwidth()
  local bytes = ("x"):rep(1 << 10):rep(1 << 19)
  return #bytes / measure.best(function() native.sum_words(bytes) end)
end

---@param value number
---@return string
function measure.figure(value)
  if value < 9.95 then
    return ("%.1f"):format(value)
  end
  return (("%.0f"):format(value):reverse():gsub("%d%d%d", "%0,"):reverse():gsub("^,", ""))
end

---@param seconds number
---@return string
function measure.duration(seconds)
  local scale, unit = 1, "s"
  if seconds < 1 then
    scale, unit = seconds < 1e-3 and 1e6 or 1e3, seconds < 1e-3 and "µs" or "ms"
  end
  return measure.figure(seconds * scale) .. " " .. unit
end

---Prints a line of detail on standard error.
---@param format string
---@param ... any
function measure.note(format, ...)
  io.stderr:write("  ", format:format(...), "\n")
end

---How many times as fast as a baseline Ordo is, over some inputs.
---@generic T
---@param inputs T[] Each has a `name`.
---@param time fun(input: T): number, number The baseline's seconds, then Ordo's.
---@return string ratios Their geometric mean, and in brackets the least and the greatest.
function measure.ratios(inputs, time)
  local logarithms, least, most = 0, math.huge, 0
  for _, input in ipairs(inputs) do
    local theirs, ours = time(input)
    local ratio = theirs / ours
    measure.note("%-28s baseline %10s  Ordo %10s  %7s times", input.name, measure.duration(theirs),
      measure.duration(ours), measure.figure(ratio))
    logarithms = logarithms + math.log(ratio)
    least, most = math.min(least, ratio), math.max(most, ratio)
  end
  local mean, figure = math.exp(logarithms / #inputs), measure.figure
  return ("%s times (%s to %s)"):format(figure(mean), figure(least), figure(most))
end

---A word as the shell must be given it.
---@param word string|integer
---@return string
function measure.quoted(word)
  return "'" .. tostring(word):gsub("'", [['\'']]) .. "'"
end

---Runs a program and returns what it prints, or nil if it fails.
---@param ... string|integer The program and its arguments.
---@return string?
function measure.output(...)
  local pipe = assert(io.popen(table.concat(ordo.lists.map({ ... }, measure.quoted), " ")))
  local printed = pipe:read "a"
  return pipe:close() and printed or nil
end

---@class bench.Usage
---@field cpu_seconds number Of all its processes.
---@field seconds number By the clock.
---@field bytes number The peak memory of its largest process.

---What a shell command costs. It must succeed, and its output is shown only if it does not.
---@param command string
---@param settings bench.Settings
---@return bench.Usage
function measure.usage(command, settings)
  local log = os.tmpname()
  local printed = measure.output(settings.ordo, settings.folder .. "cost.lua", settings.native,
    ("(%s) >/dev/null 2>%s"):format(command, log))
  local messages <close> = assert(io.open(log))
  os.remove(log)
  if not printed then
    error(("%s failed:\n%s"):format(command, messages:read "a"), 0)
  end
  local cpu_seconds, seconds, bytes = printed:match "(%S+)%s(%S+)%s(%S+)"
  return {
    cpu_seconds = tonumber(cpu_seconds), seconds = tonumber(seconds), bytes = tonumber(bytes),
  }
end

return measure
