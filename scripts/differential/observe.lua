---What a test command did, as its user would find it out: nothing here asks `ordo run`.
local ordo = require "ordo"
local shell = require "differential.shell"

local observe = {}

---@class differential.Observation: differential.Timed
---@field verdicts table<string, string>
---@field coverage? string
---@field paths table<string, true> Every file of the work tree, the ignored ones too.
---@field tracked string A checksum of how the tracked files differ from the commit.

---@param folder string
---@param reports string A pattern for the shell.
---@return table<string, string>
local function reported_verdicts(folder, reports)
  local verdicts = {}
  for _, path in ipairs(shell.lines(folder, ("ls -d %s 2>/dev/null; true"):format(reports))) do
    local is_read, run = pcall(ordo.read, path:find "^/" and path or folder .. "/" .. path)
    if is_read then
      for row, test in ipairs(run.tests) do
        if verdicts[test] ~= "fail" then
          verdicts[test] = run.verdicts[row] or "unreadable"
        end
      end
    else
      verdicts[path] = "unreadable"
    end
  end
  return verdicts
end

---The verdicts of Go's packages and, under -v, of their tests. The last word on each counts.
---@param lines string[]
---@return table<string, string>
local function printed_verdicts(lines)
  local verdicts, tests = {}, {}
  for _, line in ipairs(lines) do
    local verdict, test = line:match "^%s*%-%-%- (%u+): (%S+)"
    local word, package = line:match "^(%S+) *\t(%S+)%s"
    if test then
      tests[test] = verdict
    elseif word == "ok" or word == "FAIL" then
      verdicts[package] = word
      for name, each in pairs(tests) do
        verdicts[package .. " " .. name] = each
      end
      tests = {}
    end
  end
  return verdicts
end

---@param settings table The script's arguments.
---@param command string
---@param most_seconds number
---@return differential.Observation
function observe.run(settings, command, most_seconds)
  local folder = settings.project
  if settings.reports then
    shell.run(folder, "rm -f " .. settings.reports)
  end
  local seen = shell.timed(folder, command, most_seconds) --[[@as differential.Observation]]
  seen.verdicts = settings.reports and reported_verdicts(folder, settings.reports)
    or printed_verdicts(seen.lines)
  seen.coverage =
    settings.coverage and shell.run(folder, settings.coverage .. "; true"):match "^%s*(.-)%s*$"
  seen.paths = ordo.lists.set(shell.lines(folder, "find . -name .git -prune -o -type f -print"))
  for _, path in ipairs { ".ordo/store.sqlite", ".ordo/.gitignore",
    table.unpack(settings.ignore) } do
    seen.paths["./" .. path] = nil
  end
  seen.tracked = shell.run(folder, "git diff HEAD | cksum")
  return seen
end

---@class differential.Difference
---@field about string The same for the same difference in another step.
---@field text string

---@param plain differential.Observation
---@param other differential.Observation
---@param stops_early? boolean Whether each run stops at its first failure, and so has other tests.
---@return differential.Difference[]
function observe.differences(plain, other, stops_early)
  local found = {}
  local function compare(about, one, two, name)
    if one ~= two then
      found[#found + 1] =
        { about = about, text = ("%s: %s, against %s"):format(name or about, two, one) }
    end
  end
  compare("exit status", plain.code, other.code)
  compare("tracked files", plain.tracked, other.tracked)
  for _, path in ipairs(ordo.lists.sorted_keys(other.paths)) do
    compare("files in " .. path:match "^(.*)/", plain.paths[path] and "there"
      or "absent", "there", path)
  end
  if not stops_early or plain.code == 0 then
    compare("coverage", plain.coverage, other.coverage)
    local tests = {}
    for _, seen in ipairs { plain, other } do
      for test in pairs(seen.verdicts) do
        tests[test] = true
      end
    end
    for _, test in ipairs(ordo.lists.sorted_keys(tests)) do
      compare(test, plain.verdicts[test] or "no verdict", other.verdicts[test] or "no verdict")
    end
  end
  return found
end

return observe
