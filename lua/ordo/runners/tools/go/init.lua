---`go test`. It starts packages in the order given, so each package counts as one test. Go has no
---way to order the tests inside a package.
local commands = require "ordo.runners.tools.go.command"
local events = require "ordo.runners.tools.go.events"
local lists = require "ordo.util".lists
local packages = require "ordo.runners.tools.go.packages"
local process = require "ordo.util".process
local run = require "ordo.data".run

-- Go's test cache already leaves out the packages that a change cannot affect.
local go = { name = "go", recognises = commands.is_go_test, selects_by_itself = true }

-- With these, go does something other than run the tests.
local OTHER_MODES = { "c", "fuzz", "list", "n" }
-- With these, go writes files that a run of only a few packages would overwrite.
local WRITING_FILES = {
  "artifacts", "blockprofile", "coverprofile", "cpuprofile", "memprofile", "mutexprofile", "o",
  "trace",
}
-- As arguments these mean sets of packages, though a module may have such a name too.
local RESERVED_NAMES = lists.set { "all", "cmd", "std", "tool", "work" }

---The flags that are in force: those of the command, over those of GOFLAGS.
---@param command ordo.GoCommand
---@return table<string, string>
local function flags_in_force(command)
  local flags = {}
  local defaults = process.run(lists.joined(command.program, { "env", "GOFLAGS" })).output
  for name, value in (" " .. defaults):gmatch "%s['\"]?%-%-?([%w.]+)=?(%S*)" do
    flags[name:gsub("^test%.", "")] = value
  end
  for name, value in pairs(command.flags) do
    flags[name] = value
  end
  return flags
end

---@param flags table<string, string>
---@param names string[]
---@return string? name
local function first_given(flags, names)
  return lists.find(names, function(name) return flags[name] end)
end

---Go prints verdicts and writes no report, so Ordo reads its output as it passes.
---@param session ordo.Session
---@return fun(chunk: string)
local function output_reader(session)
  local found, unfinished_line = {}, {}
  session.package_endings = found
  return function(chunk)
    for piece, newline in chunk:gmatch "([^\n]*)(\n?)" do
      table.insert(unfinished_line, piece)
      if newline ~= "" then
        local package, verdict, seconds = events.ending(table.concat(unfinished_line))
        unfinished_line = {}
        -- A test may print such a line too, but go's own comes last.
        if package then
          found[package] = { verdict = verdict, seconds = seconds }
        end
      end
    end
  end
end

function go.launch(session)
  local command, why = commands.read(session.words)
  if not command then
    return nil, why
  end
  local flags = flags_in_force(command)
  local mode = first_given(flags, OTHER_MODES)
  if mode then
    return nil, ("`go test -%s` does not run a suite"):format(mode)
  end
  local names, without_tests = packages.tested(command)
  if not names then
    return nil, "go cannot load the packages"
  end
  for _, name in ipairs(names) do
    -- Outside a module and GOPATH, go makes up an import path that starts with an underscore.
    if RESERVED_NAMES[name] or name:find "^_/" then
      return nil, ("go does not take '%s' as the name of one package"):format(name)
    end
  end

  local plan = session:plan {
    tests = names, groups = names, unlikely = without_tests,
    workers = math.tointeger(tonumber(flags.p)),
    can_recheck = not first_given(flags, WRITING_FILES),
    reached_by = packages.reached_by(command, names, session.root),
  }
  local words = session.words
  if plan.reordered or not plan.is_whole then
    words = lists.joined(command.program, { "test" }, command.before,
      lists.pick(names, plan.order), command.after, command.rest)
  end
  return { words = words, on_output = output_reader(session) }
end

function go.results(session)
  local plan, results = session.plans[1], run.new()
  for test, package in ipairs(plan.listing.tests) do
    local ending = session.package_endings[package]
    if ending then
      -- A cached result or a failed build says nothing new about the time.
      run.add(results, package, ending.verdict, ending.seconds or plan.seconds[test])
    end
  end
  return results
end

return go --[[@as ordo.Runner]]
