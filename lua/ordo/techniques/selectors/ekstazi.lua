---Ekstazi's rule (Gligoric, Eloussi and Marinov, ISSTA 2015): a test class runs again if it is new,
---or if any class that it used has changed, its own included.
local ordo = require "ordo.primitives"

local lists, names = ordo.lists, ordo.names

---@type ordo.TechniqueFields
return {
  name = "ekstazi",
  summary = "test classes that ran a changed class, and new or edited ones",
  needs = { "coverage", "change" },
  options = { by = { "class", "method" } },
  select = function(subject, given, coverage)
    local in_changed_class = coverage:within { classes = subject:changed_classes() }
    local changed_units = coverage * in_changed_class
    local is_edited, is_affected = lists.set(subject:edited_tests()), {}
    local function group_of(test)
      return given.by == "method" and test or (names.split_test(test))
    end
    for number, test in ipairs(subject:tests()) do
      if changed_units[number] > 0 or is_edited[test] then
        is_affected[group_of(test)] = true
      end
    end
    return function(test) return is_affected[group_of(test)] end
  end,
}
