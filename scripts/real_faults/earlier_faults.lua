-- A version of Defects4J+M has one real fault. Several can only be approximated, by the faults of
-- earlier versions whose trigger tests are all still in this version's suite.
local ordo = require "ordo"
local defects4j = require "replication.defects4j"

local earlier_faults = {}

-- No project of Defects4J numbers its faults beyond this.
local LAST_NUMBER = 200
-- Closure's faults from here on were added later, and are newer than its first.
local CLOSURE_SECOND_SERIES = 107

---Defects4J numbers a project's faults from the newest back.
---@param project string
---@param number integer
---@return integer age Larger for an earlier fault.
local function age(project, number)
  local is_newer_series = project == "Closure" and number >= CLOSURE_SECOND_SERIES
  return is_newer_series and number - LAST_NUMBER or number
end

local triggers_in = {}

---@param file string
---@return string[]
local function triggers(file)
  triggers_in[file] = triggers_in[file]
    or ordo.read(file, { format = "defects4j-triggers" }):tests()
  return triggers_in[file]
end

---@param subject ordo.Subject
---@param folder? string Of Defects4J's traces, a file for each fault.
---@return ordo.Matrix? faults
function earlier_faults.of(subject, folder)
  local own, tests = math.tointeger(tonumber(subject.version)), subject:tests()
  if not own then
    return nil
  end
  local rows, found_by, count = {}, {}, 0
  for test, name in ipairs(tests) do
    found_by[name] = found_by[name] or {}
    rows[test] = found_by[name]
  end
  for number = 1, LAST_NUMBER do
    local file = age(subject.project, number) > age(subject.project, own)
      and defects4j.entry(folder, subject.project, number)
    local names = file and triggers(file)
    if names and #ordo.lists.filter(names, function(name) return found_by[name] end) == #names then
      count = count + 1
      for _, name in ipairs(names) do
        table.insert(found_by[name], count)
      end
    end
  end
  return ordo.matrix(rows, { tests = tests, units = count })
end

return earlier_faults
