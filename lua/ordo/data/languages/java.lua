---How Java, and the other languages of its virtual machine, name classes, methods and tests.
local common = require "ordo.data.languages.common"
local lists = require "ordo.util".lists
local lpeg = require "lpeg"

local C, Cs, Ct, P, S = lpeg.C, lpeg.Cs, lpeg.Ct, lpeg.P, lpeg.S

local java = {}

common.add_files { extensions = { "groovy", "java", "kt", "scala" }, test_files = {} }

local IDENTIFIER = "[%w_$\128-\255]+"
local TEST_CLASS_PATTERNS = { "^Test[%u%d_]", "Tests?$", "TestCase$", "TestSuite$", "%lIT$" }

---Whether a dotted name ends as Java's classes do, in a capitalised word.
---@param name string
---@return boolean
function java.is_class(name)
  return ("." .. name):find "%.%u[^.]*$" ~= nil
end

---A class's name without its package and outer classes.
---@param class string
---@return string
function java.simple_class(class)
  return class:reverse():match "^[^.$]*":reverse()
end

---The top-level class around `p.Outer$Inner` or `p.Outer.Inner`.
---@param class string
---@return string
function java.outer_class(class)
  local outer = class:find("$", 1, true) and class:match "^(.-[^.$])%$" or class
  local dotted_outer = ("." .. outer):match "^(.-%.%u[^.]*)%.%u"
  return dotted_outer and dotted_outer:sub(2) or outer
end

---@param class string
---@return boolean
function java.is_test_class(class)
  return common.matches_any(java.simple_class(java.outer_class(class)), TEST_CLASS_PATTERNS)
end

---@param name string Such as `org.p.Calc#add(java.lang.String)`.
---@return string shorter Such as `Calc#add(String)`.
function java.without_packages(name)
  return (name:gsub("%f[%w_$.]%l[%l%d_.]*%.([%u$])", "%1"))
end

---The source file that a class is usually in, from the root of its packages.
---@param class string Such as `p.Outer$Inner`.
---@return string path Such as `p/Outer.java`.
function java.file_of(class)
  return java.outer_class(class):gsub("%.", "/") .. ".java"
end

---@param path string
---@return string? stem The path without `.java`. Nil for any other file.
function java.file_stem(path)
  return path:match "^(.*)%.java$"
end

---Whether a file's code is named after its classes, and not after the file.
---@param path string
---@return boolean
function java.holds_classes(path)
  return java.file_stem(path) ~= nil or path:find "%.kt$" ~= nil
end

---Respells the ways in which Java tools name a test: `m(p.T)`, `p.T.m(p.T)`, `p.T::m`, `p.T[m]`.
---Any other name is returned as it is.
---@param name string
---@return string
function java.test(name)
  local class, method = name:match "^([%w_$.\128-\255]+)::(.+)$"
  if class and not common.is_path(class) then
    return class .. "#" .. method
  end
  if name:find "^[^[]*#" or name:find "^[^[]*::" then
    return name
  end

  method, class = name:match "^(.+)%(([%w_$.\128-\255]+)%)$"
  if class and java.is_class(class) then
    return class .. "#" .. method:gsub("^[%w_$.\128-\255]*%.", "")
  end
  class, method = name:match "^([%w_$.\128-\255]+)%[([%a_].*)%]$"
  if class and java.is_class(class) then
    return class .. "#" .. method
  end
  return name
end

---Whether a test's name can be that of a method, as opposed to a display name.
---@param test string
---@return boolean
function java.is_test_method(test)
  local class, after = test:match("^([%w_$.\128-\255]+)#" .. IDENTIFIER .. "(.?)")
  return class ~= nil and after:find "^[[({]?$" ~= nil and java.is_class(class)
    and (class:find "%." or class:find "Test") ~= nil
end

---Splits a test's name from its case, and drops the types of its parameters. Brackets after a space
---are part of a title.
---@param name string Such as `p.T#m(int)[2]`.
---@return string stem Such as `p.T#m`.
---@return string case Such as `[2]`; empty if there is none.
function java.split_case(name)
  local stem, case
  if name:find("(", 1, true) or name:find("{", 1, true) then
    stem, case = name:match "^([^[({]*)[({][][%w_$., <>?\128-\255]-[)}](.*)$"
  end
  if not stem or stem:find " $" or stem:find " " and name:find "^[^(]*%(%d" then
    stem, case = name:match "^([^[]*)(.*)$"
  end
  -- Surefire may add a display name to the number of a case, and Gradle to the method.
  case = case:match "^ ?(%[%d+%]) " or case:match "^ repetition (%d+) of" or case
  return stem, tonumber(case) and "[" .. case .. "]" or case
end

---What PIT and JUnit put in the place of a method when a class fails before any has run.
java.STANDS_FOR_CLASS = lists.set { "", "initializationError", "executionError", "classMethod" }

---Iterates over the class and the method of each frame of a stack trace.
---@param trace string
---@return fun(): string?, string?
function java.frames(trace)
  local next_frame = trace:gmatch("%sat ([%w_$./@-]+)%.(" .. IDENTIFIER .. ")%(")
  return function()
    local place, method = next_frame()
    -- A module or a class loader may stand before the class.
    return place and place:match "[^/]*$", method
  end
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
function java.bytecode_method(class, method, descriptor)
  local name = class:gsub("/", ".") .. "#" .. method
  local parameters = descriptor and method_descriptor:match(descriptor)
  return parameters and ("%s(%s)"):format(name, table.concat(parameters, ",")) or name
end

---Spells a method that source code names, where a constructor has its class's name.
---@param class string
---@param method string With or without parameters.
---@return string
function java.source_method(class, method)
  local name, parameters = method:match "^([^(]*)(.*)$"
  return class .. "#" .. (name == java.simple_class(class) and "<init>" or name) .. parameters
end

return java
