---The tests behind coverage.py's contexts, which are spelt `[STATIC|]TEST[@GROUP][|PHASE]`.
local names = require "ordo.data".names

local PHASES = { setup = true, run = true, teardown = true }

---@param contexts string[]
---@return table<string, string> tests By context. A context that names no test is absent.
return function(contexts)
  local tests, is_static = {}, { [""] = true }
  for _, context in ipairs(contexts) do
    local test, phase = context:match "^(.*)|(%l+)$"
    test = PHASES[phase] and test or context
    -- A bar further on belongs to a parameter.
    local static = test:match "^[^[]*":gsub("::.*", ""):match "^(.*)|"
    if static then
      is_static[static], test = true, test:sub(#static + 2)
    end
    tests[context] = test ~= "" and names.without_group(test) or nil
  end
  for static in pairs(is_static) do
    tests[static] = nil
  end
  return tests
end
