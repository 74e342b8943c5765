---Finds where the package patterns stand in a `go test` command, so that they can be replaced.
---What the flags and patterns mean is left to go.
local files = require "ordo.util".files
local lists = require "ordo.util".lists

local command = {}

local SWITCHES = lists.set {
  "a", "artifacts", "asan", "benchmem", "buildvcs", "c", "cover", "failfast", "fullpath", "json",
  "linkshared", "modcacherw", "msan", "n", "race", "short", "trimpath", "v", "work", "x",
}
local WITH_VALUES = lists.set {
  "asmflags", "bench", "benchtime", "blockprofile", "blockprofilerate", "buildmode", "compiler",
  "count", "covermode", "coverpkg", "coverprofile", "cpu", "cpuprofile", "exec", "fuzz",
  "fuzzminimizetime", "fuzztime", "gccgoflags", "gcflags", "installsuffix", "ldflags", "list",
  "memprofile", "memprofilerate", "mod", "modfile", "mutexprofile", "mutexprofilefraction", "o",
  "outputdir", "overlay", "p", "parallel", "pgo", "pkgdir", "run", "shuffle", "skip", "tags",
  "timeout", "toolexec", "trace", "vet",
}

---@class ordo.GoCommand
---@field program string[] `go`, with `-C` and its folder if they are given.
---@field before string[] The words between `test` and the patterns.
---@field patterns string[]
---@field after string[] The words after the patterns, up to the last flag of go's own.
---@field rest string[] The words that go passes on to the tests.
---@field flags table<string, string> The values of go's own flags, by name. A switch has "true".

---The words that follow `go test`, less the `-C` that may come before or after `test`.
---@param words string[]
---@return string[]? program Nil if the command is not `go test`.
---@return string[] arguments
local function split_program(words)
  local program, rest = { words[1] }, lists.slice(words, 2)
  local at = rest[1] == "test" and 2 or 1
  if rest[at] == "-C" or rest[at] == "--C" then
    table.insert(program, table.remove(rest, at))
    table.insert(program, table.remove(rest, at))
  elseif rest[at] and rest[at]:find "^%-%-?C=" then
    table.insert(program, table.remove(rest, at))
  end
  local is_go = files.name(words[1]):find "^go[%d.]*$"
  if is_go and table.remove(rest, 1) == "test" then
    return program, rest
  end
  return nil, rest
end

---@param words string[]
---@return boolean
function command.is_go_test(words)
  return split_program(words) ~= nil
end

---Reads the flag that starts at a position.
---@param words string[]
---@param at integer
---@return string? name Nil if the word is not one of go's flags.
---@return string value
---@return integer last The position of the flag's last word.
local function read_flag(words, at)
  local name, equals, value = words[at]:match "^%-%-?([^=]*)(=?)(.*)"
  name = name and name:gsub("^test%.", "")
  if not SWITCHES[name] and not WITH_VALUES[name] then
    return nil, "", at
  elseif equals == "=" then
    return name, value, at
  elseif SWITCHES[name] then
    return name, "true", at
  end
  return name, words[at + 1] or "", math.min(at + 1, #words)
end

---@param words string[]
---@return ordo.GoCommand?
---@return string? why Why the patterns cannot be found.
function command.read(words)
  local program, arguments = split_program(words)
  if not program then
    return nil, "the command does not start with `go test`"
  end
  -- The arguments are go's flags, then the patterns, then flags of go's or of the tests' own.
  local flags, at = {}, 1
  while arguments[at] and arguments[at]:find "^%-" do
    local name, value, last = read_flag(arguments, at)
    if not name then
      return nil, ("the unknown flag %s hides which words are packages")
        :format(arguments[at]:match "^[^=]*")
    end
    flags[name], at = value, last + 1
  end
  local first_pattern = at
  while arguments[at] and not arguments[at]:find "^%-" do
    at = at + 1
  end
  local last_pattern, last_flag = at - 1, at - 1
  while arguments[at] and arguments[at] ~= "--" and not arguments[at]:find "^%-%-?args$" do
    local name, value, last = read_flag(arguments, at)
    if name then
      flags[name], last_flag = value, last
    end
    at = last + 1
  end
  return {
    program = program,
    before = lists.slice(arguments, 1, first_pattern - 1),
    patterns = lists.slice(arguments, first_pattern, last_pattern),
    after = lists.slice(arguments, last_pattern + 1, last_flag),
    rest = lists.slice(arguments, last_flag + 1),
    flags = flags,
  }
end

return command
