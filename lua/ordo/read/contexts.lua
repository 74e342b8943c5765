---Finds the test in a context, which is coverage.py's label for what was running when a line ran.
---A context is spelt `[STATIC|]TEST[@GROUP][|PHASE]`, where STATIC is a label for the whole run.
local names = require "ordo.data".names

local PHASES = { ["|setup"] = true, ["|run"] = true, ["|teardown"] = true }

---@param context string
---@return string test Empty for code that ran outside any test. A static context with no test after
---it cannot be told from a test here, so it is returned as one.
---@return string? static
return function(context)
  local bar = context:find("|", 1, true)
  if not bar or PHASES[context:sub(bar)] then
    return names.python.without_group(context:sub(1, (bar or 0) - 1)), nil
  end
  local test, phase = context:match "^(.*)(|.*)$"
  test = PHASES[phase] and test or context
  -- A bar further on belongs to a parameter.
  local static = test:match "^[^[]*":gsub("::.*", ""):match "^(.*)|"
  return names.python.without_group(static and test:sub(#static + 2) or test), static
end
