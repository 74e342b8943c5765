local defects4j = require "replication.defects4j"

---The code known to hold a fault. The classes are those that a Defects4J fix changed, or those to
---which `ordo collect` traced a regression and after which it named it. The methods are those that
---changed in them, or in the classes nested in them.
---@param subject ordo.Subject
---@return qtep.Choice
return function(subject)
  local change, classes, methods = subject:has "change" and subject:change() or {}, {}, {}
  for _, class in ipairs(defects4j.is(subject) and change.classes or {}) do
    classes[class] = true
  end
  for fault, grouping in pairs((subject:facts().regression or {}).grouping or {}) do
    for class in (grouping ~= "test class" and fault or ""):gmatch "%S+" do
      classes[class] = true
    end
  end
  for _, method in ipairs(change.methods or {}) do
    methods[method] = classes[method:match "^[^#$]*"]
  end
  return { class = classes, method = methods }
end
