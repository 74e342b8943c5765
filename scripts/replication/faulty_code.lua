-- The code that is known to hold a subject's faults.

---@param subject ordo.Subject
---@param change ordo.SubjectChange
---@return string[] classes Those that the fix of a curated bug changed, or those to which `ordo
---collect` traced a regression and after which it named the fault.
local function faulty_classes(subject, change)
  if change.bound and subject:has("faults", "real") then
    return change.classes or {}
  end
  local classes, regression = {}, subject:facts().regression
  if regression and regression.grouping then
    for fault, grouped_by in pairs(regression.grouping) do
      if grouped_by ~= "test class" then
        for class in fault:gmatch "%S+" do
          table.insert(classes, class)
        end
      end
    end
  end
  return classes
end

---@param subject ordo.Subject
---@return qtep.Choice faulty The faulty classes, and the methods that changed in them or in the
---classes nested in them.
return function(subject)
  local change = subject:has "change" and subject:change() or {}
  local classes, methods = {}, {}
  for _, class in ipairs(faulty_classes(subject, change)) do
    classes[class] = true
  end
  if change.methods then
    for _, method in ipairs(change.methods) do
      methods[method] = classes[method:match "^[^#$]*"] or classes[method:match "^[^#]*"]
    end
  end
  return { class = classes, method = methods }
end
