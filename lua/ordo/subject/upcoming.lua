---The subject of a run that is about to start. `ordo run`, `replay` and `prioritize` all make
---theirs here, so that one history gives one order.
local subject = require "ordo.subject.subject"

---@param past ordo.History Selected for the tests.
---@param tests string[]
---@return string[]
local function never_seen(past, tests)
  local new = {}
  for test, was_seen in ipairs(past:average("skipped", 1)) do
    if not was_seen then
      new[#new + 1] = tests[test]
    end
  end
  return new
end

---Unless the fields say which tests are new, those are the ones that the history has never seen.
---Before the first run no test counts as new.
---@param fields ordo.SubjectFields
---@return ordo.Subject
return function(fields)
  local made = subject.new(fields)
  if fields.new_tests or not made:has "history" then
    return made
  end
  local new_tests = never_seen(made:history(), fields.tests)
  if not new_tests[1] then
    return made
  end
  local marked = { new_tests = new_tests }
  for name, value in pairs(fields) do
    marked[name] = value
  end
  return subject.new(marked)
end
