local labels = require "ordo.data".labels
local lists = require "ordo.util".lists
local matrix = require "ordo.data".matrix
local names = require "ordo.data".names
local parts = require "ordo.subject.parts"
local runs = require "ordo.subject.runs"

---Parts that show other parts regrouped, or with the answers hidden.
local views = {}

---@param source ordo.Parts
---@param wanted ordo.ViewOptions
---@return { groups: integer[][], tests: string[], new_tests: string[] }
local function grouping(source, wanted)
  local all, is_new = source:get "tests", lists.set(source:get "new_tests" or {})
  local kept = lists.filter(lists.range(#all), function(test)
    return wanted.tests ~= "regression" or not is_new[all[test]]
  end)
  local groups = lists.groups(kept, function(test)
    return wanted.by == "class" and names.test_class(all[test]) or test
  end)

  local result = { groups = {}, tests = {}, new_tests = {} }
  for i, positions in ipairs(groups) do
    local members = lists.pick(kept, positions)
    local name = wanted.by == "class" and names.test_class(all[members[1]]) or all[members[1]]
    result.groups[i], result.tests[i] = members, name
    if #lists.filter(members, function(test) return is_new[all[test]] end) == #members then
      table.insert(result.new_tests, name)
    end
  end
  return result
end

---Some of the tests, or their classes.
---@param source ordo.Parts
---@param wanted ordo.ViewOptions
---@return ordo.Parts
function views.regrouped(source, wanted)
  local rows = grouping(source, wanted)
  local function regroup(run) return runs.regroup(run, rows.groups, rows.tests) end
  local function load(key)
    local part = source:get(key)
    if key == "tests" or key == "new_tests" then
      return rows[key]
    elseif parts.is_matrix(key) then
      return matrix.group_tests(part, rows.groups, rows.tests)
    end
    return key == "history" and lists.map(part, regroup)
      or key:find "^runs/" and regroup(part)
      or part
  end
  return parts.new { header = source.header, keys = source.keys, load = load }
end

local ALWAYS_VISIBLE = lists.set {
  "tests", "new_tests", "warnings", "history", "earlier_faults", "shares", "shares/columns",
  "metrics/class", "metrics/method",
}

---What a technique may know. The run on the other release is the one being ordered, or else the
---one that shows the faults, so its coverage is hidden along with its verdicts.
---@param source ordo.Parts
---@param knows_change boolean
---@return ordo.Parts
function views.blinded(source, knows_change)
  local release = source.header.release
  local function is_visible(key)
    return ALWAYS_VISIBLE[key] or key:find "^coverage/static/" ~= nil
      or key:match "^coverage/dynamic/%w+/(%w+)$" == release
      or key == "change" and knows_change
      or key == "runs/old" and release == "old"
  end
  local keys = {}
  for _, listed in ipairs { source.keys, source.header.derived } do
    for key in pairs(listed) do
      keys[key] = is_visible(key) or nil
    end
  end
  local function load(key)
    return key:find "^metrics/" and labels.hidden(source:get(key)) or source:get(key)
  end
  local header = source.header
  header = { project = header.project, version = header.version, release = release, derived = {} }
  return parts.new { header = header, keys = keys, load = load }
end

return views
