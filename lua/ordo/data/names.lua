---The one spelling of tests, classes, methods and paths, and how to take a name apart.
---
---A test is `p.T#m`, or a pytest node id. A unit is `OWNER[#METHOD][:LINE][/NUMBER]`, where the
---owner is a class (`p.Calc$Inner`) or, in a language without classes to speak of, a file.
---What is particular to one language is in its module, such as `names.java`.
local core = require "ordo.core.unit_names"
local languages = require "ordo.data.languages"
local memoized = require "ordo.util".memoized

local common, java = languages.common, languages.java

---@class ordo.names
local names = {
  is_path = common.is_path, split_test = common.split_test, simple_class = java.simple_class,
  java = java, javascript = languages.javascript, python = languages.python,
}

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

---The class that a test belongs to.
---@param test string
---@return string
function names.test_class(test)
  return (names.split_test(test))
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

---A name for people to read: on one line, and without Java's packages.
---@param name string Such as `org.p.Calc#add(java.lang.String)`, which gives `Calc#add(String)`.
---@return string
function names.short(name)
  if not name:find "^[^#]*[/:]" then
    name = java.without_packages(name)
  end
  return names.as_line(name)
end

---The top-level class around `p.Outer$Inner` or `p.Outer.Inner`. A file is its own.
---@param class string
---@return string
function names.outer_class(class)
  return names.is_path(class) and class or java.outer_class(class)
end

---Whether a class or file is named as test code usually is. Some production classes are too
---(`ChiSquareTest`), so prefer the classes of the suite's tests where those are enough.
---@param class string
---@return boolean
function names.is_test_class(class)
  if names.is_path(class) then
    return common.is_test_file(names.path(class))
  end
  return java.is_test_class(class)
end

local is_path = memoized(names.is_path)

---Splits the name of a unit or mutant. A file stands in for the class of the code in it.
---@param unit string
---@return string class `p.Calc` or `src/calc.py`.
---@return string? method In full: `p.Calc#add(int,int)`.
---@return integer? line
---@return string? path The same as `class`, if that is a file.
function names.split_unit(unit)
  local class, method, line = core.split(unit)
  return class, method, line, is_path(class) and class or nil
end

return names
