---Asks go which packages a command tests, and what each of them imports.
local events = require "ordo.runners.tools.go.events"
local files = require "ordo.util".files
local lists = require "ordo.util".lists
local process = require "ordo.util".process

local packages = {}

-- The flags that decide which files a package has, and so what it imports.
local SELECTING_FILES = { "asan", "mod", "modfile", "msan", "overlay", "race", "tags" }
local MODULE_FILES = lists.set { "go.mod", "go.sum", "go.work", "go.work.sum", "modules.txt" }
local IMPORTS_TEMPLATE = '{{if not .Standard}}{{.ImportPath}}\t{{.Dir}}\t{{join .Deps "\t"}}{{end}}'

---With -n, go reads the command as it always does, but only prints what it would run.
---@param command ordo.GoCommand
---@return string[]? names The import paths, in go's order. Nil if go cannot load the packages.
---@return table<integer, true>? without_tests The positions of those that have no tests.
function packages.tested(command)
  local listed = process.run(lists.joined(
    command.program, { "test", "-n" }, command.before, command.patterns, command.after,
    -- Even with -n, go would empty the coverage profile.
    { "-json", "-coverprofile=", "-cover=false" }, command.rest))
  local names, without_tests = {}, {}
  for line in listed.output:gmatch "[^\n]+" do
    local name, verdict = events.ending_in_json(line)
    if name then
      names[#names + 1] = name
      without_tests[#names] = verdict == "skip" or nil
    end
  end
  if not listed.ok or not names[1] then
    return nil, nil
  end
  return names, without_tests
end

---@class ordo.GoImports
---@field package_in table<string, string> The import path of the package in each folder.
---@field importers table<string, string[]> For each package, those whose code or tests import it,
---directly or not.

---@param command ordo.GoCommand
---@return ordo.GoImports
local function read_imports(command)
  local words = lists.joined(command.program,
    { "list", "-e", "-deps", "-test", "-f", IMPORTS_TEMPLATE })
  for _, flag in ipairs(SELECTING_FILES) do
    if command.flags[flag] then
      words[#words + 1] = ("-%s=%s"):format(flag, command.flags[flag])
    end
  end
  local package_in, importers = {}, {}
  local listed = process.run(lists.joined(words, command.patterns))
  -- A package that is compiled again for a test is listed as `name [tested.test]`.
  local lines = listed.output:gsub(" %b[]", "")
  for name, folder, imports in lines:gmatch "([^\t\n]+)\t([^\t\n]+)\t([^\n]*)" do
    -- Go lists a package before its tests, which it names `name_test` and `name.test`.
    local real_folder = files.absolute(folder)
    package_in[real_folder] = package_in[real_folder] or name
    for imported in imports:gmatch "[^\t]+" do
      importers[imported] = importers[imported] or {}
      table.insert(importers[imported], package_in[real_folder])
    end
  end
  return { package_in = package_in, importers = importers }
end

---The packages whose tests a file can affect. It belongs to the nearest package above it.
---@param imports ordo.GoImports
---@param path string Absolute.
---@return string[]
local function affected_by(imports, path)
  local folder = path:match "^(.*)/"
  while folder and not imports.package_in[folder] do
    folder = folder:match "^(.*)/"
  end
  if not folder then
    return {}
  end
  local owner, below = imports.package_in[folder], path:sub(#folder + 1)
  -- No other package imports a package's tests or their data.
  if below:find "_test%.go$" or below:find "/testdata/" then
    return { owner }
  end
  return lists.joined({ owner }, imports.importers[owner] or {})
end

---Makes a listing's `reached_by`, which gives the packages that a changed file can affect. Asking
---go for the imports is slow, so it waits for the first such file.
---@param command ordo.GoCommand
---@param names string[]
---@param root string
---@return fun(path: string): integer[]
function packages.reached_by(command, names, root)
  local imports
  return function(path)
    if MODULE_FILES[files.name(path)] then
      return lists.range(#names)
    end
    imports = imports or read_imports(command)
    local is_affected = lists.set(affected_by(imports, root .. "/" .. path))
    return lists.filter(lists.range(#names), function(test) return is_affected[names[test]] end)
  end
end

return packages
