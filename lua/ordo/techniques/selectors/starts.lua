---The static class firewall, as in STARTS (Legunsen, Shi and Marinov, ASE 2017): a test class runs
---again if it can reach a changed class through the classes that each one names. It needs no run of
---the tests, and does not see reflection.
local ordo = require "ordo.primitives"

local lists, names = ordo.lists, ordo.names

---@param subject ordo.Subject
---@return table<string, true> firewall The changed classes, and all that depend on them.
local function firewall_of(subject)
  local dependencies, dependants = subject:class_dependencies(), {}
  local classes = lists.sorted_keys(dependencies)
  for _, class in ipairs(classes) do
    for _, named in ipairs(dependencies[class]) do
      dependants[named] = dependants[named] or {}
      table.insert(dependants[named], class)
    end
  end
  local waiting, firewall = subject:changed_among(classes), {}
  while waiting[1] do
    local class = table.remove(waiting)
    if not firewall[class] then
      firewall[class] = true
      local more = dependants[class] or {}
      table.move(more, 1, #more, #waiting + 1, waiting)
    end
  end
  return firewall
end

---@type ordo.TechniqueFields
return {
  name = "starts",
  summary = "test classes that depend on a changed class in their compiled code, and new ones",
  needs = { "class_dependencies", "change" },
  select = function(subject)
    local is_affected, dependencies = firewall_of(subject), subject:class_dependencies()
    for _, test in ipairs(subject:new_tests()) do
      is_affected[(names.split_test(test))] = true
    end
    return function(test)
      local class = names.split_test(test)
      -- Nothing is known of a class that the analysis did not see.
      return is_affected[class] or not dependencies[class]
    end
  end,
}
