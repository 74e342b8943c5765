---Asks CTest what a command would run, and finds what would make another order unsafe.
local files = require "ordo.util".files
local json = require "cjson"
local lists = require "ordo.util".lists
local process = require "ordo.util".process

local project = {}

-- While CTest only lists tests, these would hide the list or empty the user's reports.
local NOT_FOR_LISTS = lists.set {
  "--extra-verbose", "--output-junit", "--output-log", "--quiet", "--verbose",
}
-- The fields of a preset that name a file or choose the order. CTest does not show which preset
-- has them, so any mention counts.
local UNSAFE_IN_PRESETS = {
  "enableFailover", "outputJUnitFile", "outputLogFile", "resourceSpecFile", "scheduleRandom",
  "showOnly",
}

---@class ordo.CTestProject
---@field build string The folder that CTest tests.
---@field tests table[] As CTest's JSON has them, in the order of their numbers.
---@field numbers integer[] The number that CTest gives to each.
---@field description string The whole JSON.

---@param command ordo.CTestCommand
---@param build? string
---@param more string[]
---@return string output Empty if CTest failed.
local function ask(command, build, more)
  local listed = process.run(lists.joined(command:words(build, NOT_FOR_LISTS), more))
  return listed.ok and listed.output or ""
end

---The folder that CTest would test, and the numbers of the tests that it would run.
---@param command ordo.CTestCommand
---@param build? string
---@param more string[] Options to add.
---@return string? folder
---@return integer[] numbers
function project.numbers(command, build, more)
  local output, numbers = ask(command, build, lists.joined(more, { "-N" })), {}
  for number in output:gmatch "\n *Test +#(%d+): " do
    numbers[#numbers + 1] = tonumber(number)
  end
  local folder = ("\n" .. output):match "\nTest project ([^\n]*)"
  return folder and files.absolute(folder), numbers
end

---All that CTest knows of the tests that it would run, as JSON.
---@param command ordo.CTestCommand
---@param build string
---@param more string[] Options to add.
---@return string?
function project.description(command, build, more)
  return ask(command, build, lists.joined(more, { "--show-only=json-v1" })):match "{\n.*"
end

---The commands that a project has CTest run before and after its tests expect the build folder,
---and some versions of CTest run them even when they only list tests.
---@param build string
---@return string? why
local function why_it_may_run_commands(build)
  for _, name in ipairs { "CTestCustom.cmake", "CTestCustom.ctest" } do
    local path = build .. "/" .. name
    local text = files.is_file(path) and files.read(path) or ""
    if text:find "_PRE_TEST" or text:find "_POST_TEST" or text:lower():find "include%s*%(" then
      return name .. " may run commands around the tests"
    end
  end
end

---@param command ordo.CTestCommand
---@return ordo.CTestProject?
---@return string? why Why the command is left alone.
function project.read(command)
  local why = why_it_may_run_commands(command.given["--test-dir"] or ".")
  if why then
    return nil, why
  end
  -- A preset, or the folder's own settings, may have sent CTest elsewhere.
  local build, numbers = project.numbers(command, nil, {})
  why = build and why_it_may_run_commands(build)
  if why then
    return nil, why
  end
  local description = build and project.description(command, build, {})
  local is_json, decoded = pcall(json.decode, description)
  if not is_json or not numbers[1] or #decoded.tests ~= #numbers then
    return nil, "CTest lists no tests"
  end
  return { build = build, tests = decoded.tests, numbers = numbers, description = description }
end

---@param path string
---@param seen table<string, true>
---@return string? field The first that is unsafe, in this file or in one that it includes.
local function unsafe_field_in(path, seen)
  if seen[files.absolute(path)] then
    return nil
  end
  seen[files.absolute(path)] = true
  local is_json, presets = pcall(function() return json.decode(files.read(path)) end)
  if not is_json then
    return "a file that Ordo cannot read"
  end
  local text = json.encode(presets.testPresets or {})
  local field = lists.find(UNSAFE_IN_PRESETS, function(name) return text:find(name) end)
  for _, included in ipairs(presets.include or {}) do
    local from_here = included:find "^/" and included or files.parent(path) .. "/" .. included
    field = field or unsafe_field_in(from_here, seen)
  end
  return field
end

---@return string? why Why a command with `--preset` is left alone.
function project.why_presets_are_unsafe()
  for _, path in ipairs { "./CMakePresets.json", "./CMakeUserPresets.json" } do
    local field = files.is_file(path) and unsafe_field_in(path, {})
    if field then
      return ("the presets use %s"):format(field)
    end
  end
end

---@param test table
---@param name string
---@return any
function project.property(test, name)
  for _, property in ipairs(test.properties or {}) do
    if property.name == name then
      return property.value
    end
  end
end

---Ordo can order CTest only from another folder, where a relative path means something else.
---@param found ordo.CTestProject
---@return string? why
function project.why_it_needs_its_folder(found)
  for _, test in ipairs(found.tests) do
    if not (project.property(test, "WORKING_DIRECTORY") or "/"):find "^/" then
      return ("the WORKING_DIRECTORY of %s is a relative path"):format(test.name)
    end
  end
end

return project
