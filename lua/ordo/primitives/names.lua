local lpeg = require "lpeg"
local names = require "ordo.data".names
local options = require "ordo.util".options

---Taking the names of tests and units apart.
---@class ordo.Names
local public = {}

---Splits a test's name. pytest's class is the node id up to its last `::`.
---@param test string Such as `p.CalcTest#add` or `tests/test_calc.py::test_add`.
---@return string class The whole name, if it has no method.
---@return string? method With its parameters and case, such as `m(int)[2]`.
function public.split_test(test)
  return names.split_test(options.expect(test, "string", "the test"))
end

---Splits the name of a unit or mutant. A file stands in for the class of the code in it.
---@param unit string Such as `p.Calc#add(int,int):7`.
---@return string class
---@return string? method In full: `p.Calc#add(int,int)`.
---@return integer? line
function public.split_unit(unit)
  local class, method, line = names.split_unit(options.expect(unit, "string", "the unit"))
  return class, method, line
end

---The top-level class around `p.Outer$Inner`. A file is its own.
---@param class string
---@return string
function public.outer_class(class)
  return names.outer_class(options.expect(class, "string", "the class"))
end

---A top-level class's or a file's own name, without package, folders or extension.
---@param class string Such as `p.Calc$Inner`, `src/calc.py` or `tests/test_calc.py::TestSum`.
---@return string stem `Calc`, `calc` or `test_calc`.
function public.stem(class)
  local owner = options.expect(class, "string", "the class"):match "^(.-)::" or class
  return names.is_path(owner) and owner:match "([^/.]*)[^/]*$"
    or names.simple_class(names.outer_class(owner))
end

local lower, upper, digit = lpeg.R("az", "\128\255"), lpeg.R "AZ", lpeg.R "09"
local word = (upper * -lower) ^ 1 + upper ^ -1 * lower ^ 1 + digit ^ 1
local WORDS = lpeg.Ct((word / string.lower + 1) ^ 0)

---The words of a name or a text, in lower case: `parseHTTP2_url` gives parse, http, 2 and url.
---@param text string
---@return string[]
function public.words(text)
  return WORDS:match(options.expect(text, "string", "the text"))
end

local OF_TESTS = { test = true, tests = true }

---The words that a class, its file and its tests have in common: `p.RowParser`, `RowParserTest`
---and `tests/test_row_parser.py` all give row and parser.
---@param class string Or a file.
---@return string[] words Each once.
function public.topic(class)
  local words, seen = {}, {}
  for _, each in ipairs(public.words(public.stem(class))) do
    words[#words + 1], seen[each] = not (OF_TESTS[each] or seen[each]) and each or nil, true
  end
  return words
end

return public
