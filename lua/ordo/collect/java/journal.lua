---Reads what host/jvm/collect/tests/Journal.java recorded.
local lists = require "ordo.util".lists

---@class ordo.collect.Result
---@field rows integer[]? The rows of recorded coverage that belong to the test.
---@field setup number? Seconds that its class took before its first test.

---@class ordo.collect.BatchRecord
---@field results table<string, ordo.collect.Result>
---@field found { name: string, address: string, groups: string }[]
---@field setup { seconds: number, row: integer? }? What came before the first test.
---@field problem string? A failure outside any test.
---@field running string? The test that never ended.

---@class ordo.collect.TrialRecord
---@field batches ordo.collect.BatchRecord[]
---@field ending "finished"|"timeout"|"exit"|"crash"

local journal = {}

-- These names are looked for in the whole trace, since tests and frameworks wrap or quote
-- what they catch.
local LINKAGE_ERRORS = {
  "AbstractMethodError", "ClassCircularityError", "ClassFormatError", "IllegalAccessError",
  "IncompatibleClassChangeError", "InstantiationError", "LinkageError", "NoClassDefFoundError",
  "NoSuchFieldError", "NoSuchMethodError", "TypeNotPresentException", "UnsatisfiedLinkError",
  "UnsupportedClassVersionError", "VerifyError",
}

---@param trace string As the journal has it.
---@return ordo.collect.Result
function journal.failure(trace)
  local verdict = "fail"
  for _, name in ipairs(LINKAGE_ERRORS) do
    if trace:find("java.lang." .. name, 1, true) then verdict = "linkage" end
  end
  return { verdict = verdict, seconds = 0, trace = trace:gsub("\31", "\n"), rows = {} }
end

---@param trace string
---@return string trace Only the types of the exception and its causes, and their frames.
function journal.without_messages(trace)
  local lines = { trace:match "^[%w_$.]*" }
  for line in trace:gmatch "\n([^\n]*)" do
    local kept = line:match "^%s+at %S+%([^()]*%)$" or line:match "^Caused by: [%w_$.]+"
    if kept then table.insert(lines, kept) end
  end
  return table.concat(lines, "\n") .. "\n"
end

local SEVERITY = { skip = 0, pass = 1, linkage = 2, fail = 3, timeout = 4, exit = 4, crash = 4 }

---Counts another invocation of a test, which fails if any invocation does.
---@param results table<string, ordo.collect.Result>
---@param name string
---@param result ordo.collect.Result
function journal.merge(results, name, result)
  local earlier = results[name]
  if not earlier then
    results[name] = result
    return
  end
  earlier.seconds = earlier.seconds + result.seconds
  lists.extend(earlier.rows, result.rows)
  if SEVERITY[result.verdict] > SEVERITY[earlier.verdict] then
    earlier.verdict, earlier.trace = result.verdict, result.trace
  end
end

---@type table<string, fun(batch: ordo.collect.BatchRecord, fields: string)>
local BATCH_EVENTS = {
  found = function(batch, fields)
    local name, address, groups = fields:match "^(.-)\t(.*)\t(.*)$"
    batch.found[#batch.found + 1] = { name = name, address = address, groups = groups }
  end,
  setup = function(batch, fields)
    local nanoseconds, row = fields:match "^(%d+)\t(.*)$"
    batch.setup = { seconds = tonumber(nanoseconds) / 1e9, row = tonumber(row) }
  end,
  start = function(batch, name) batch.running = name end,
  problem = function(batch, trace) batch.problem = batch.problem or trace end,
  ["end"] = function(batch, fields)
    local verdict, nanoseconds, trace, row = fields:match "^(%l+)\t(%d+)\t([^\t]*)\t(.*)$"
    local result = verdict == "fail" and journal.failure(trace) or { verdict = verdict }
    result.seconds, result.rows = tonumber(nanoseconds) / 1e9, { tonumber(row) }
    journal.merge(batch.results, batch.running, result)
    batch.running = nil
  end,
}

---@param lines fun(): string? Each with its line break, which a dying JVM may not get to write.
---@return ordo.collect.TrialRecord[] trials Those that began.
function journal.read(lines)
  local trials = {}
  local trial ---@type ordo.collect.TrialRecord?
  for line in lines do
    local event, fields = line:match "^(%l+)\t?(.*)\n$"
    if event == "trial" then
      trial = { batches = {}, ending = "crash" }
      trials[#trials + 1] = trial
    elseif trial and (event == "finished" or event == "aborted") then
      trial.ending = event == "aborted" and fields or "finished"
      trial = nil
    elseif trial and event == "class" then
      trial.batches[#trial.batches + 1] = { results = {}, found = {} }
    elseif trial and event then
      BATCH_EVENTS[event](trial.batches[#trial.batches], fields)
    end
  end
  return trials
end

return journal
