---The subject of a run that is about to start. `ordo run`, `replay` and `prioritize` all make
---theirs here, so that one history gives one order.
local history = require "ordo.data".history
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
  if fields.new_tests or not fields.history or #fields.history == 0 then
    return subject.new(fields)
  end
  -- A history with other spellings of the names has to be joined to the tests first.
  local past = fields.history --[[@as ordo.History]]
  if not (history.is(past) and history.is_selected(past, fields.tests)) then
    past = subject.new(fields):history()
  end
  local marked = { new_tests = never_seen(past, fields.tests) }
  for name, value in pairs(fields) do
    marked[name] = marked[name] or value
  end
  return subject.new(marked)
end
