---The tests that are new, and those that may be gone.
local fail = require "ordo.util".fail
local kind = require "ordo.subject.kind"
local lists = require "ordo.util".lists
local options = require "ordo.util".options
local subject = require "ordo.subject.subject"

---@class ordo.SubjectFields
---@field new_tests? string[] Those of the tests that the old release lacks.
---@field former_tests? string[] Those that only older reports name, and that may be gone.

---@class ordo.Subject
local Subject = subject.methods

---The names of the tests that the old release lacks. Empty if that is not known.
---@return string[]
function Subject:new_tests()
  return lists.copy(subject.parts(self):get "new_tests" or {})
end

---The names of the tests that only older reports have, and that may be gone.
---@return string[]
function Subject:former_tests()
  return lists.copy(subject.parts(self):get "former_tests" or {})
end

for _, adjective in ipairs { "new", "former" } do
  local name = adjective .. "_tests"
  kind.register {
    name = name,
    check = function(given, tests)
      local known = lists.set(tests)
      for _, test in ipairs(options.expect(given, "table", name)) do
        if not known[test] then
          fail("the %s test '%s' is not among the subject's tests", adjective, test)
        end
      end
      return lists.copy(given)
    end,
    -- A class is listed only if all its tests are.
    narrow = function(listed, groups, tests, all)
      local is_listed, kept = lists.set(listed), {}
      for i, group in ipairs(groups) do
        if #lists.filter(group, function(test) return is_listed[all[test]] end) == #group then
          kept[#kept + 1] = tests[i]
        end
      end
      return kept
    end,
    has = function(self) return (subject.parts(self):get(name) or {})[1] end,
    visible = true,
  }
end
