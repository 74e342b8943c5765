---Splits a `ctest` command into its options. A command with any option that is not listed here is
---left alone: some of the others run a script, a build or a dashboard.
local files = require "ordo.util".files
local lists = require "ordo.util".lists

local command = {}

local SWITCHES = lists.set {
  "--extra-verbose", "--force-new-ctest-process", "--no-compress-output", "--no-label-summary",
  "--no-subproject-summary", "--output-on-failure", "--progress", "--quiet", "--rerun-failed",
  "--schedule-random", "--stop-on-failure", "--verbose",
}
local WITH_VALUES = lists.set {
  "--build-config", "--exclude-from-file", "--exclude-regex", "--fixture-exclude-any",
  "--fixture-exclude-cleanup", "--fixture-exclude-setup", "--interactive-debug-mode",
  "--label-exclude", "--label-regex", "--max-width", "--no-tests", "--output-junit",
  "--output-log", "--preset", "--repeat", "--repeat-until-fail", "--resource-spec-file",
  "--schedule-random-seed", "--stop-time", "--test-dir", "--test-load",
  "--test-output-size-failed", "--test-output-size-passed", "--test-output-truncation",
  "--tests-from-file", "--tests-information", "--tests-regex", "--timeout",
}
-- Whether these take a value depends on CTest's version.
local WITH_OPTIONAL_VALUES = lists.set { "--parallel", "--union" }
local LONG_NAMES = {
  ["-C"] = "--build-config", ["-E"] = "--exclude-regex", ["-FA"] = "--fixture-exclude-any",
  ["-FC"] = "--fixture-exclude-cleanup", ["-FS"] = "--fixture-exclude-setup",
  ["-I"] = "--tests-information", ["-L"] = "--label-regex", ["-LE"] = "--label-exclude",
  ["-O"] = "--output-log", ["-Q"] = "--quiet", ["-R"] = "--tests-regex", ["-U"] = "--union",
  ["-V"] = "--verbose", ["-VV"] = "--extra-verbose", ["-W"] = "--max-width", ["-j"] = "--parallel",
}
-- CTest looks for these files from the folder that it tests.
local WITH_PATHS = lists.set {
  "--exclude-from-file", "--output-junit", "--resource-spec-file", "--tests-from-file",
}

---@class ordo.CTestOption
---@field name string The long one.
---@field value? string
---@field words string[] As typed.

---@class ordo.CTestCommand
---@field program string
---@field options ordo.CTestOption[]
---@field given table<string, string> The last value of each option, by its long name, or "".
local Command = {}
Command.__index = Command

---@param words string[]
---@return boolean
function command.is_ctest(words)
  return files.name(words[1]):find "^ctest%d*$" ~= nil
end

---@param word string
---@param following? string
---@return ordo.CTestOption?
local function read_option(word, following)
  local name, value = word:match "^(%-%-[^=]+)=(.*)"
  if not name then
    name, value = word:match "^(%-j)(%d+)$"
  end
  name = LONG_NAMES[name or word] or name or word
  if not (SWITCHES[name] or WITH_VALUES[name] or WITH_OPTIONAL_VALUES[name]) then
    return nil
  elseif value or SWITCHES[name] then
    return { name = name, value = value, words = { word } }
  elseif following and (WITH_VALUES[name] or not following:find "^%-") then
    return { name = name, value = following, words = { word, following } }
  elseif WITH_OPTIONAL_VALUES[name] then
    return { name = name, words = { word } }
  end
end

---@param words string[]
---@return ordo.CTestCommand?
---@return string? why Why the command is left alone.
function command.read(words)
  if not command.is_ctest(words) then
    return nil, "the command does not start with `ctest`"
  end
  local options, given, at = {}, {}, 2
  while words[at] do
    local option = read_option(words[at], words[at + 1])
    if not option then
      return nil, ("CTest's option %s is not known to be safe"):format(words[at]:match "^[^=]*")
    end
    options[#options + 1], given[option.name] = option, option.value or ""
    at = at + #option.words
  end
  return setmetatable({ program = words[1], options = options, given = given }, Command), nil
end

---The command's words, with each file named so that CTest finds it from any folder.
---@param build? string The folder that the project was built in, once it is known.
---@param dropped? table<string, true> The long names of options to leave out.
---@return string[]
function Command:words(build, dropped)
  local words = { self.program }
  for _, option in ipairs(self.options) do
    local own = option.words
    if dropped and dropped[option.name] then
      own = {}
    elseif build and WITH_PATHS[option.name] and not option.value:find "^/" then
      own = { option.name, build .. "/" .. option.value }
    end
    lists.extend(words, own)
  end
  return words
end

return command
