---Selection by methods: a test runs again if it ran a method that has changed. That is more precise
---than by classes and less safe, since a new override or a field's value affects tests that ran no
---changed method.
local ordo = require "ordo.primitives"

local lists, names = ordo.lists, ordo.names

---Where the change names none of a changed class's methods or lines, all of the class counts.
---@param subject ordo.Subject
---@param coverage ordo.Matrix
---@return boolean[] is_changed By unit.
local function changed_units(subject, coverage)
  local change = subject:change()
  local in_class, in_method = coverage:within {
    classes = subject:changed_classes(), methods = change.methods, places = change.places,
  }
  local classes, has_changed_method = lists.map(coverage:units(), names.split_unit), {}
  for unit, class in ipairs(classes) do
    if in_method[unit] then
      has_changed_method[names.outer_class(class)] = true
    end
  end
  return lists.map(lists.range(#classes), function(unit)
    local counts_whole = in_class[unit] and not has_changed_method[names.outer_class(classes[unit])]
    return in_method[unit] or counts_whole
  end)
end

---@type ordo.TechniqueFields
return {
  name = "changed-methods",
  summary = "tests that ran a changed method, and new or edited ones",
  needs = { "coverage", "change" },
  select = function(subject, _, coverage)
    local ran_change = (coverage * changed_units(subject, coverage)):gt(0)
    local is_edited = lists.set(subject:edited_tests())
    return function(test, number) return ran_change[number] or is_edited[test] end
  end,
}
