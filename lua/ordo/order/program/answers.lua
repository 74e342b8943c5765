---Checks a program's answer, in the program's own terms: positions count from 0.
local host = require "ordo.core.host"
local json = require "ordo.util".json
local lists = require "ordo.util".lists

local answers = {}

---@param value any
---@return string
local function shown(value)
  local whole = math.type(value) and math.tointeger(value)
  return value == json.null and "null" or host.describe(whole or value)
end

---@param listed any
---@param tests string[]
---@param field string
---@return string? problem
local function wrong_length(listed, tests, field)
  if type(listed) ~= "table" or next(listed) and #listed == 0 then
    return ('answered with %s as "%s" (expected a list)'):format(shown(listed), field)
  elseif #listed ~= #tests then
    return ('answered with "%s" of %d items for %d tests'):format(field, #listed, #tests)
  end
end

---@param listed any Positions or names.
---@param tests string[]
---@return integer[]? order
---@return string? problem
function answers.order(listed, tests)
  local problem = wrong_length(listed, tests, "order")
  if problem then
    return nil, problem
  end
  -- Several tests may have one name.
  local groups, names = lists.groups(tests, tostring)
  local group_of, order, placed = lists.positions(names), {}, {}
  for position, item in ipairs(listed) do
    local test
    if group_of[item] then
      local group = groups[group_of[item]]
      test = #group > 1 and table.remove(group, 1) or group[1]
    elseif type(item) == "number" then
      test = math.tointeger(item + 1)
    end
    if not tests[test] then
      return nil, ("ordered %s, which is no test (expected a name, or a position from 0 to %d)")
        :format(shown(item), #tests - 1)
    elseif placed[test] then
      return nil, ("ordered the test '%s' twice"):format(tests[test])
    end
    order[position], placed[test] = test, true
  end
  return order
end

---@param listed any
---@param tests string[]
---@return number[]? scores With a hole for each null.
---@return string? problem
function answers.scores(listed, tests)
  local problem, scores = wrong_length(listed, tests, "scores"), {}
  if problem then
    return nil, problem
  end
  for test, score in ipairs(listed) do
    if type(score) == "number" and score == score then
      scores[test] = score
    elseif score ~= json.null then
      return nil, ("scored the test '%s' as %s (expected a number or null)")
        :format(tests[test], shown(score))
    end
  end
  return scores
end

return answers
