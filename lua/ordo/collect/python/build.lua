---One version of a Python project, taken apart so that its tests can run on another version's code.
local cjson = require "cjson"
local escape = require "ordo.util".escape
local fail = require "ordo.util".fail
local files = require "ordo.util".files
local lists = require "ordo.util".lists
local options = require "ordo.util".options
local tools = require "ordo.collect.python.tools"

---@class ordo.collect.PythonBuild: ordo.collect.Build
---@field code string The project as pip installs it, less any tests.
---@field tests string The source tree, less that code.
---@field dependencies string What the code and the tests need, as pip installs it.
---@field root string Where the code belongs in the tree: "" or a folder, such as "src/".
---@field modules string[] The Python files in `code`, sorted.
---@field installed string[] The dependencies, each as NAME-VERSION.

local build = {}

-- The keys that a source of Python projects adds to a recipe.
build.OPTIONS = { python = "string", with = "table" }

-- The extras in which projects name what their tests need. pip passes over those that are absent.
local TEST_EXTRAS = "[test,tests,testing]"

---@param wanted ordo.collect.Request
function build.check(wanted)
  wanted.language, wanted.with = "python", wanted.with or {}
  for _, requirement in ipairs(wanted.with) do
    if options.expect(requirement, "string", "a requirement"):find "^%s*%-" then
      fail("'%s' is not a requirement, such as pytest-mock or pytz==2024.1", requirement)
    end
  end
  if wanted.mutants then fail "Ordo makes no mutants of Python: leave out the number of mutants" end
  if wanted.jdk then fail "a Python project needs no JDK: leave out 'jdk'" end
end

---Keeps links, modes and times, so that compiled modules stay valid.
---@param job ordo.collect.Job
---@param from string
---@param to string Made if need be.
function build.copy(job, from, to)
  files.make_folder(to)
  tools.run(job, "copy " .. from, { "cp", "-a", "--remove-destination", from .. "/.", to })
end

---Picks out the tests and their helpers among a package's files. A folder named `test` counts only
---if it has a test file, since `django/test` is code.
---@param paths string[]
---@return table<string, true> tests
function build.tests_among(paths)
  local patterns, tests = { "/tests/", "/test_[^/]*%.py$", "_test%.py$", "/conftest%.py$" }, {}
  for _, path in ipairs(paths) do
    local folder = ("/" .. path):match "^(.*/test/)test_[^/]*%.py$"
    if folder then table.insert(patterns, "^" .. folder:gsub("%p", "%%%0")) end
  end
  for _, path in ipairs(paths) do
    for _, pattern in ipairs(patterns) do
      if ("/" .. path):find(pattern) then tests[path] = true end
    end
  end
  return tests
end

---Removes a file, and the folders that it leaves empty, which Python would take for packages.
---@param top string
---@param path string Below `top`.
local function prune(top, path)
  while path ~= "." and os.remove(top .. "/" .. path) do path = files.parent(path) end
end

---@param folder string A .dist-info folder.
---@param tree string
---@return boolean
local function came_from(folder, tree)
  if not files.is_file(folder .. "/direct_url.json") then return false end
  local url = cjson.decode(files.read(folder .. "/direct_url.json")).url
  return escape.from_percent(url) == "file://" .. tree
end

---@param target string Where pip installed the tree and what it needs.
---@param tree string
---@return string[] paths The files that came from the tree, less its commands.
---@return string[] others The other distributions.
local function installed_files(target, tree)
  local paths, others = {}, {}
  for _, name in ipairs(files.list(target)) do
    local distribution = name:match "^(.*)%.dist%-info$"
    if distribution and came_from(target .. "/" .. name, tree) then
      for line in files.read(("%s/%s/RECORD"):format(target, name)):gmatch "[^\r\n]+" do
        local path = line:match '^"?(.-)"?,[^,]*,[^,]*$'
        if not path:find "^%.%./" then paths[#paths + 1] = path end
      end
    elseif distribution then
      others[#others + 1] = distribution
    end
  end
  table.sort(paths)
  return paths, others
end

---@param tree string
---@param modules string[]
---@return string root The folder of the tree that has the most of these modules.
local function root_of(tree, modules)
  local best, most = "", 0
  local prefixes = lists.map(files.list(tree), function(name) return name .. "/" end)
  table.insert(prefixes, 1, "")
  for _, prefix in ipairs(prefixes) do
    local count = #lists.filter(modules, function(module)
      return files.is_file(tree .. "/" .. prefix .. module)
    end)
    if count > most then best, most = prefix, count end
  end
  return best
end

---Installs a source tree, and sorts the files into the project's code, its tests and what it needs.
---@param job ordo.collect.Job
---@param name string
---@param tree string
---@param folder string
---@return table description
local function take_apart(job, name, tree, folder)
  local code, tests, target = folder .. "/code", folder .. "/tests", folder .. "/dependencies"
  -- The tests are copied before pip runs, since it leaves its build files in the tree.
  build.copy(job, tree, tests)
  files.remove(tests .. "/.git")
  -- Without --use-pep517, an older pip would leave no record of the files that a setup.py installs.
  tools.python(job, "install " .. name, {
    "-m", "pip", "install", "--quiet", "--use-pep517", "--compile", "--target", target,
    job.with[1] and tree or tree .. TEST_EXTRAS, table.unpack(job.with),
  })
  local paths, installed = installed_files(target, tree)
  local is_test = build.tests_among(paths)
  local modules = lists.filter(paths, function(path)
    return path:find "%.py$" and not is_test[path]
  end)
  if #modules == 0 then fail("%s installs no Python module to measure", name) end

  local root = root_of(tests, modules)
  -- The tests will run on another release's code, and an .egg-info folder left in their tree would
  -- make that code report the wrong version.
  for _, entry in ipairs(files.list(tests .. "/" .. root)) do
    if entry:find "%.egg%-info$" then files.remove(tests .. "/" .. root .. entry) end
  end
  for _, path in ipairs(paths) do
    if is_test[path] then
      prune(target, path)
    else
      files.make_folder(files.parent(code .. "/" .. path))
      os.rename(target .. "/" .. path, code .. "/" .. path)
      prune(target, files.parent(path))
      prune(tests, root .. path)
    end
  end
  return { root = root, modules = modules, installed = installed }
end

---@class ordo.collect.PythonPlan
---@field version string
---@field identity string
---@field name string For messages.
---@field fetch fun(folder: string): string Makes a source tree below `folder`, and returns it.

---Makes a build in the workspace, unless it is there.
---@param job ordo.collect.Job
---@param plan ordo.collect.PythonPlan
---@return ordo.collect.PythonBuild
function build.prepare(job, plan)
  local place = job.project .. "/" .. plan.version
  local identity = table.concat({ plan.identity, job.runtime, table.unpack(job.with) }, " ")
  tools.programs(job)
  local result, folder = job.workspace:step(place .. "/files", identity, function(draft)
    local scratch <close> = job.workspace:scratch()
    return take_apart(job, plan.name, plan.fetch(scratch.path), draft)
  end)
  result.place, result.version, result.identity = place, plan.version, identity
  result.code, result.tests = folder .. "/code", folder .. "/tests"
  result.dependencies = folder .. "/dependencies"
  return result
end

return build
