---Reads what host/python/collect_plugin.py recorded.
local tools = require "ordo.collect.python.tools"

---@class ordo.collect.PytestRecord
---@field found string[]? Absent if pytest did not get as far.
---@field problems { node: string, trace: string }[] Files and folders that could not be searched.
---@field results table<string, ordo.collect.Result>
---@field running string? The test that never ended.

local journal = {}

---@param trace string
---@return string trace Without the frames of pytest itself.
local function shortened(trace)
  local lines, in_pytest = {}, false
  for line in trace:gmatch "[^\n]*" do
    if not line:find "^    " then
      in_pytest = (line:find '^  File ".*/_pytest/' or line:find '^  File ".*/pluggy/') ~= nil
    end
    if not in_pytest then lines[#lines + 1] = line end
  end
  return table.concat(lines, "\n")
end

---@param trace string
---@return string trace Only the frames, and the type of each exception, which follows its frames.
function journal.without_messages(trace)
  local lines, after_frame = {}, false
  for line in trace:gmatch "[^\n]+" do
    if line:find '^  File "' then
      lines[#lines + 1], after_frame = line, true
    elseif after_frame and line:find "^%S" then
      lines[#lines + 1], after_frame = line:match "^[%w_.]*", false
    end
  end
  return table.concat(lines, "\n")
end

---A test fails if any phase of any case does, and is skipped if no case passed.
---@param result ordo.collect.Result
---@param phase { phase: string, outcome: string, seconds: number, trace: string? }
local function add_phase(result, phase)
  result.seconds = result.seconds + phase.seconds
  if phase.outcome == "failed" and result.verdict ~= "fail" then
    result.verdict, result.trace = "fail", shortened(phase.trace)
  elseif phase.outcome == "passed" and phase.phase == "call" and result.verdict == "skip" then
    result.verdict = "pass"
  end
end

---@param lines fun(): string? Each with its line break, which a dying Python may not get to write.
---@return ordo.collect.PytestRecord
function journal.read(lines)
  local record = { problems = {}, results = {} }
  for line in lines do
    local entry = line:find "\n$" and tools.decode(line) or {}
    if entry.event == "searched" and entry.trace then
      table.insert(record.problems, { node = entry.node, trace = shortened(entry.trace) })
    elseif entry.event == "found" then
      record.found = entry.tests
    elseif entry.event == "start" then
      record.running = entry.test
      record.results[entry.test] = record.results[entry.test] or { verdict = "skip", seconds = 0 }
    elseif entry.event == "phase" and record.running then
      add_phase(record.results[record.running], entry)
    elseif entry.event == "end" then
      record.running = nil
    end
  end
  return record
end

return journal
