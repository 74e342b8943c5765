---@alias ordo.Verdict "pass"|"fail"|"skip"|"linkage"|"timeout"|"exit"|"crash"

---A run with a row for each of a subject's tests.
---@class ordo.SubjectRun
---@field tests string[]
---@field verdicts (ordo.Verdict|false)[] False for a test that was not in the run.
---@field durations (number|false)[] In seconds.
---@field traces table<integer, string> Of the tests that failed.

---A group fails if any member does, and is skipped only if all are.
local MILDNESS = { [false] = 3, skip = 2, pass = 1 }

---The run with a row for each group of its rows.
---@param run { verdicts: table?, durations: table?, traces: table? }
---@param groups integer[][]
---@param tests string[] The groups' names.
---@return ordo.SubjectRun
return function(run, groups, tests)
  local verdicts, durations, traces = run.verdicts or {}, run.durations or {}, run.traces or {}
  local result = { tests = tests, verdicts = {}, durations = {}, traces = {} }
  for test, group in ipairs(groups) do
    ---@type any, any, string?
    local verdict, duration, trace = false, false, nil
    for _, row in ipairs(group) do
      if (MILDNESS[verdicts[row] or false] or 0) < (MILDNESS[verdict] or 0) then
        verdict = verdicts[row]
      end
      if durations[row] and durations[row] >= 0 then
        duration = (duration or 0) + durations[row]
      end
      trace = trace and traces[row] and trace .. "\n" .. traces[row] or trace or traces[row] or nil
    end
    result.verdicts[test], result.durations[test], result.traces[test] = verdict, duration, trace
  end
  return result
end
