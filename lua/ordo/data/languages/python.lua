---How Python and pytest name files and tests. A node id is `tests/test_a.py::C::test_m[case]`.
local common = require "ordo.data.languages.common"

local python = {}

common.add_files { extensions = { "py", "pyx" }, test_files = { "/test_[^/]*$", "/conftest%.py$" } }

---@param path string
---@return boolean
function python.is_file(path)
  return path:find "%.py$" ~= nil
end

---Splits a node id after its file.
---@param name string
---@return string? file Nil if the name is no node id.
---@return string? rest What follows the `::`; empty for a file alone.
function python.split_file(name)
  local file = name:find(".py", 1, true) and name:match "^([^[]-%.py)%f[:\0]"
  return file, file and name:sub(#file + 3)
end

---A node id without its file's `.py`, which other tools' names for the test lack.
---@param name string
---@return string
function python.without_extension(name)
  return (name:gsub("%.py%f[:\0]", ""))
end

---A name without the `@group` that pytest-xdist appends under `--dist loadgroup`.
---@param test string
---@return string
function python.without_group(test)
  local stem = test:find("@", 1, true) and test:match "^(.*)@[^]]*$"
  return stem and (stem:find "%.py::" or stem:find "#test[%w_]*%f[[\0]") and stem or test
end

---The dotted name of the module that pytest would have found a test in, by its usual rules.
---@param dotted string Such as `tests.test_a.C`.
---@return string?
function python.module(dotted)
  local steps = "." .. dotted .. "."
  local module = steps:match "^(.*%.test_[^.]*)%." or steps:match "^(.*%.[%l_][^.]*_test)%."
  return module and not dotted:find "[/:%s]" and module:sub(2) or nil
end

---Guesses pytest's node id from the name in its XML, which does not say where the module ends.
---@param name string Such as `tests.test_a.C#m[x]`, or a module that could not be imported.
---@param modules table<string, string> Known files, by dotted name.
---@return string
function python.guess_node_id(name, modules)
  local dotted, method = common.split_test(name)
  local module = dotted ---@type string?
  while module and not modules[module] do
    module = module:match "^(.*)%."
  end
  module = module or python.module(dotted)
  if dotted:find "[/:]" or common.is_path(dotted) or not (method or module == dotted) then
    return name
  end
  module = module or dotted:match "^(.-)%.%u" or dotted
  local file = modules[module] or module:gsub("%.", "/") .. ".py"
  return file .. dotted:sub(#module + 1):gsub("%.", "::") .. (method and "::" .. method or "")
end

---The files of pytest's node ids, by their dotted names.
---@param tests string[]
---@return table<string, string>
function python.modules(tests)
  local modules = {}
  for _, test in ipairs(tests) do
    local file = python.split_file(test)
    if file then
      modules[file:sub(1, -4):gsub("/", ".")] = file
    end
  end
  return modules
end

---A name from pytest's XML as a node id. Any other stays as it is.
---@param test string
---@param modules table<string, string>
---@return string
function python.node_id(test, modules)
  local class, method = common.split_test(test)
  local is_pytest = method and (next(modules) or method:find "^test" and python.module(class))
    or not method and (modules[test] or python.module(test) == test and test:find "%.")
  return is_pytest and python.guess_node_id(test, modules) or test
end

---The class of a test, as its runner would take it.
---@param test string
---@param modules table<string, string>
---@return string
function python.test_class(test, modules)
  -- coverage.py's own contexts have only dots: `test_a.C.test_m`.
  local owner, method = test:match "^([%w_.]+)%.(test[%w_]*)$"
  if owner and python.module(owner) and not modules[test] then
    test = owner .. "#" .. method
  end
  test = python.node_id(test, modules)
  local is_class = test:find "^[^[]*%.py::[^[]*$" and test:find "::%u[^:]*$"
  return is_class and test or (common.split_test(test))
end

return python
