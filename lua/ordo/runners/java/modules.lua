---The tests of a Maven module. Surefire knows only its classes before they run.
local files = require "ordo.util".files
local lists = require "ordo.util".lists
local names = require "ordo.data".names
local program = require "ordo.read".program

local modules = {}

local FIRST_CLASS = 7
local SORTED = {
  alphabetical = function(left, right) return left < right end,
  reversealphabetical = function(left, right) return left > right end,
}

---The class that Surefire runs for the sake of a test's class: itself, or one around it.
---@param class string
---@param is_scanned table<string, any>
---@return string?
function modules.scanned_class(class, is_scanned)
  while class and not is_scanned[class] do
    class = class:match "^(.+)%$"
  end
  return class
end

---@param tests string[]
---@param is_scanned table<string, true>
---@return table<string, string[]>
local function by_class(tests, is_scanned)
  local found = {}
  for _, test in ipairs(tests) do
    local class = modules.scanned_class(test:match "^[^#]*", is_scanned)
    if class then
      found[class] = found[class] or {}
      table.insert(found[class], test)
    end
  end
  return found
end

---The classes that may have other tests than when they last ran, by their simple names.
---@param known ordo.Evidence
---@param classes string[]
---@param recorded table<string, string[]>
---@return table<string, true>
local function edited_classes(known, classes, recorded)
  local tests, edited = {}, {}
  for _, class in ipairs(classes) do
    table.move(recorded[class] or {}, 1, #(recorded[class] or {}), #tests + 1, tests)
  end
  for _, file in ipairs(known:untested_changes(known.history:select(tests))) do
    edited[file.path:match "([^/.]*)[^/]*$"] = true
  end
  return edited
end

---What a class ran before, less what its class file no longer has, and with what is new in it.
---Where the class is not edited, a test that never ran is one that the build leaves out.
---@param recorded string[]
---@param compiled string[]
---@param is_edited? boolean
---@return string[]
local function tests_of(recorded, compiled, is_edited)
  local is_compiled, is_recorded = lists.set(compiled), lists.set(recorded)
  local tests =
    lists.filter(recorded, function(test) return is_compiled[test] or not compiled[1] end)
  for _, test in ipairs((is_edited or not tests[1]) and compiled or {}) do
    tests[#tests + 1] = not is_recorded[test] and test or nil
  end
  return tests
end

---@param session ordo.Session
---@param lines string[] The module, its run order, its forks, how often it reruns a failure, its
---folder of test classes, its class path, and then the classes that Surefire found.
---@return ordo.Question
function modules.question(session, lines)
  local part, run_order, forks, reruns, folder, class_path = table.unpack(lines, 1, FIRST_CLASS - 1)
  local classes, known = table.move(lines, FIRST_CLASS, #lines, 1, {}), session:evidence()
  session.reruns = session.reruns or (tonumber(reruns) or 0) > 0
  if SORTED[run_order:lower()] then
    table.sort(classes, SORTED[run_order:lower()])
  end
  -- Tests may inherit from those of sibling modules. Reading every library would be slow.
  local siblings = {}
  for entry in class_path:gmatch "[^:]+" do
    local has_tests = entry:find "test%-classes$" or entry:find "%-tests%.jar$"
    siblings[#siblings + 1] = has_tests and entry ~= folder
      and (files.is_folder(entry) or files.is_file(entry)) and entry or nil
  end
  local is_scanned = lists.set(classes)
  local is_readable, found = pcall(program.tests_in, folder, siblings)
  local compiled = by_class(is_readable and found or {}, is_scanned)
  local recorded = by_class(known.history:tests(), is_scanned)
  local edited = edited_classes(known, classes, recorded)

  local tests, groups, inner, phases, unlikely = {}, {}, {}, {}, {}
  for place, class in ipairs(classes) do
    local own = tests_of(recorded[class] or {}, compiled[class] or {},
      edited[names.simple_class(names.outer_class(class))])
    -- A class in which Ordo sees no test may yet be a suite, or a test of another engine.
    unlikely[#tests + 1] = not own[1] or nil
    for _, test in ipairs(own[1] and own or { class }) do
      local at = #tests + 1
      tests[at], groups[at], inner[at] = test, class, test:match "^[^#]*"
      -- Surefire sorts the classes again by a runOrder that the project sets.
      phases[at] = run_order:lower() ~= "filesystem" and place or nil
    end
  end
  return {
    tests = tests, groups = groups, classes = inner, phases = phases, unlikely = unlikely,
    part = part, whole_groups = true, workers = math.max(math.tointeger(tonumber(forks)) or 1, 1),
  }
end

return modules
