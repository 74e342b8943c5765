---The one spelling of tests, classes, methods and paths, and how to take a name apart.
---
---A test is `p.T#m`, or a pytest node id. A unit is `OWNER[#METHOD][:LINE][/NUMBER]`, where the
---owner is a class (`p.Calc$Inner`) or, in a language without classes to speak of, a file.
local lpeg = require "lpeg"
local memoized = require "ordo.util".memoized

local C, Cc, Cs, Ct, P, R, S = lpeg.C, lpeg.Cc, lpeg.Cs, lpeg.Ct, lpeg.P, lpeg.R, lpeg.S

---@class ordo.names
local names = {}

-- Only its ending tells the file `calc.py` from a class `py` in the package `calc`.
local SOURCE_EXTENSIONS = {}
for extension in ([[c cc cjs cls cpp cs cxx dart f90 go groovy h hh hpp java js jsx kt lua m mjs
  mm php pl pm py pyx rb rs scala sh swift ts tsx vue]]):gmatch "%S+" do
  SOURCE_EXTENSIONS[extension] = true
end

---Whether a name is that of a file, as opposed to a class.
---@param name string
---@return boolean
function names.is_path(name)
  -- Plain searches and an anchored pattern, since every name of a large program comes through here.
  return (name:find("/", 1, true) or name:find("\\", 1, true)) ~= nil
    or SOURCE_EXTENSIONS[name:match "^.*%.(.*)"] == true
end

---A path with forward slashes and no `.` or `..` steps that can be resolved.
---@param path string
---@return string
function names.path(path)
  local steps = {}
  for step in path:gmatch "[^/\\]+" do
    if step == ".." and #steps > 0 and steps[#steps] ~= ".." then
      steps[#steps] = nil
    elseif step ~= "." then
      steps[#steps + 1] = step
    end
  end
  return (path:find "^[/\\]" and "/" or "") .. table.concat(steps, "/")
end

---Splits a test's name. pytest's class is the node id up to its last `::`.
---@param test string
---@return string class The whole name, if it has no method.
---@return string? method With its parameters and case, such as `m(int)[2]`.
function names.split_test(test)
  local hash, bracket = test:find("#", 1, true), test:find("[", 1, true) or #test + 1
  if hash and hash < bracket then
    return test:sub(1, hash - 1), test:sub(hash + 1)
  end
  local class = test:sub(1, bracket - 1):match "^(.*)::"
  if class then
    return class, test:sub(#class + 3)
  end
  return test, nil
end

---The class that a test belongs to.
---@param test string
---@return string
function names.test_class(test)
  return (names.split_test(test))
end

---Respells the ways in which Java tools name a test: `m(p.T)`, `p.T.m(p.T)`, `p.T::m`, `p.T[m]`.
---Any other name is returned as it is.
---@param name string
---@return string
function names.java_test(name)
  local class, method = name:match "^([%w_$.\128-\255]+)::(.+)$"
  if class and not names.is_path(class) then
    return class .. "#" .. method
  end
  if name:find "^[^[]*#" or name:find "^[^[]*::" then
    return name
  end

  method, class = name:match "^(.+)%(([%w_$.\128-\255]+)%)$"
  if class and names.is_class(class) then
    return class .. "#" .. method:gsub("^[%w_$.\128-\255]*%.", "")
  end
  class, method = name:match "^([%w_$.\128-\255]+)%[([%a_].*)%]$"
  if class and names.is_class(class) then
    return class .. "#" .. method
  end
  return name
end

---A name without the `@group` that pytest-xdist appends under `--dist loadgroup`.
---@param test string
---@return string
function names.without_group(test)
  local stem = test:find("@", 1, true) and test:match "^(.*)@[^]]*$"
  return stem and (stem:find "%.py::" or stem:find "#test[%w_]*%f[[\0]") and stem or test
end

---The dotted name of the module that pytest would have found a test in, by its usual rules.
---@param dotted string Such as `tests.test_a.C`.
---@return string?
function names.pytest_module(dotted)
  local steps = "." .. dotted .. "."
  local module = steps:match "^(.*%.test_[^.]*)%." or steps:match "^(.*%.[%l_][^.]*_test)%."
  return module and not dotted:find "[/:%s]" and module:sub(2) or nil
end

---Guesses pytest's node id from the name in its XML, which does not say where the module ends.
---@param name string Such as `tests.test_a.C#m[x]`, or a module that could not be imported.
---@param modules table<string, string> Known files, by dotted name.
---@return string
function names.pytest_test(name, modules)
  local dotted, method = names.split_test(name)
  local module = dotted ---@type string?
  while module and not modules[module] do
    module = module:match "^(.*)%."
  end
  module = module or names.pytest_module(dotted)
  if dotted:find "[/:]" or names.is_path(dotted) or not (method or module == dotted) then
    return name
  end
  module = module or dotted:match "^(.-)%.%u" or dotted
  local file = modules[module] or module:gsub("%.", "/") .. ".py"
  return file .. dotted:sub(#module + 1):gsub("%.", "::") .. (method and "::" .. method or "")
end

local ESCAPES = { ["\n"] = "\\n", ["\r"] = "\\r", ["\\"] = "\\\\", ["'"] = "\\'" }
local ESCAPED = { n = "\n", r = "\r", ["\\"] = "\\", ["'"] = "'" }

---A name as one line. One with a line break is quoted as in a shell: `$'a\nb'`. Backslashes alone
---would not do, since pytest's names hold them.
---@param name string
---@return string
function names.as_line(name)
  if name:find "[\r\n]" or name:find "^%$'" then
    return "$'" .. name:gsub("[\r\n\\']", ESCAPES) .. "'"
  end
  return name
end

---Undoes `names.as_line`.
---@param line string
---@return string
function names.from_line(line)
  local quoted = line:match "^%$'(.*)'$"
  return quoted and (quoted:gsub("\\(.)", ESCAPED)) or line
end

---Whether a dotted name ends as Java's classes do, in a capitalised word.
---@param name string
---@return boolean
function names.is_class(name)
  return ("." .. name):find "%.%u[^.]*$" ~= nil
end

---A class's name without its package and outer classes.
---@param class string
---@return string
function names.simple_class(class)
  return class:reverse():match "^[^.$]*":reverse()
end

---A name for people to read: on one line, and without Java's packages.
---@param name string Such as `org.p.Calc#add(java.lang.String)`, which gives `Calc#add(String)`.
---@return string
function names.short(name)
  if not name:find "^[^#]*[/:]" then
    name = name:gsub("%f[%w_$.]%l[%l%d_.]*%.(%u)", "%1")
  end
  return names.as_line(name)
end

---The top-level class around `p.Outer$Inner` or `p.Outer.Inner`. A file is its own.
---@param class string
---@return string
function names.outer_class(class)
  if names.is_path(class) then
    return class
  end
  local outer = class:find("$", 1, true) and class:match "^(.-[^.$])%$" or class
  local dotted_outer = ("." .. outer):match "^(.-%.%u[^.]*)%.%u"
  return dotted_outer and dotted_outer:sub(2) or outer
end

local TEST_CLASS_PATTERNS = { "^Test[%u%d_]", "Tests?$", "TestCase$", "TestSuite$", "%lIT$" }
local TEST_PATH_PATTERNS = {
  "/tests?/", "/test_[^/]*$", "_tests?%.%w+$", "/conftest%.py$", "%.spec%.%w+$", "%.test%.%w+$",
}

---Whether a class or file is named as test code usually is. Some production classes are too
---(`ChiSquareTest`), so prefer the classes of the suite's tests where those are enough.
---@param class string
---@return boolean
function names.is_test_class(class)
  local name, patterns = names.simple_class(names.outer_class(class)), TEST_CLASS_PATTERNS
  if names.is_path(class) then
    name, patterns = "/" .. names.path(class), TEST_PATH_PATTERNS
  end
  for _, pattern in ipairs(patterns) do
    if name:find(pattern) then
      return true
    end
  end
  return false
end

local PRIMITIVES = {
  B = "byte", C = "char", D = "double", F = "float", I = "int", J = "long", S = "short",
  Z = "boolean",
}
local object_type = "L" * Cs((P "/" / "." + (1 - P ";")) ^ 1) * ";"
local field_type = C(P "[" ^ 0) * (S "BCDFIJSZ" / PRIMITIVES + object_type)
  / function(dimensions, element) return element .. ("[]"):rep(#dimensions) end
local method_descriptor = "(" * Ct(field_type ^ 0) * ")"

---Spells a method that bytecode describes: `p/Calc`, `add`, `(II)I` is `p.Calc#add(int,int)`.
---Without a valid descriptor, the result stands for all overloads.
---@param class string
---@param method string
---@param descriptor? string
---@return string
function names.jvm_method(class, method, descriptor)
  local name = class:gsub("/", ".") .. "#" .. method
  local parameters = descriptor and method_descriptor:match(descriptor)
  return parameters and ("%s(%s)"):format(name, table.concat(parameters, ",")) or name
end

---Spells a method that source code names, where a constructor has its class's name.
---@param class string
---@param method string With or without parameters.
---@return string
function names.source_method(class, method)
  local name, parameters = method:match "^([^(]*)(.*)$"
  return class .. "#" .. (name == names.simple_class(class) and "<init>" or name) .. parameters
end

local digits = R "09" ^ 1
local name_end = P " " + -1
local line_suffix = ":" * (digits / tonumber) * ("/" * digits) ^ -1 * name_end
local parentheses = "(" * (1 - S "()") ^ 0 * ")"
-- The first choices only take a run of plain characters at one step.
local class_part = ((1 - S "#:") ^ 1 + (1 - P "#" - line_suffix)) ^ 1
local method_part = ((1 - S "(:/ ") ^ 1 + parentheses
  + (1 - line_suffix - "/" * digits * name_end - " ")) ^ 1
local unit_name = C(class_part) * ("#" * C(method_part) + Cc(false)) * line_suffix ^ -1
local is_path = memoized(names.is_path)

-- A method's statements stand together, and differ only after the colon. So what came before it in
-- the last name is kept, with its parts.
local last_stem, last_class, last_method, last_path

---Splits the name of a unit or mutant. A file stands in for the class of the code in it.
---@param unit string
---@return string class `p.Calc` or `src/calc.py`.
---@return string? method In full: `p.Calc#add(int,int)`.
---@return integer? line
---@return string? path The same as `class`, if that is a file.
function names.split_unit(unit)
  if last_stem and unit:find(last_stem, 1, true) == 1 then
    local number = unit:match("^%d+$", #last_stem + 1)
    if number then
      return last_class, last_method, tonumber(number), last_path
    end
  end
  local class, method, line = unit_name:match(unit)
  if not class then
    return unit
  end
  local path = is_path(class) and class or nil
  method = method and class .. "#" .. method or nil
  if line then
    last_stem, last_class, last_method, last_path = (method or class) .. ":", class, method, path
  end
  return class, method, line, path
end

return names
