---Turns the names in class files into Ordo's.
local names = require "ordo.data".names

local spelling = {}

---@param high string
---@param low string
---@return string
local function join_surrogates(high, low)
  local upper, lower = utf8.codepoint(high, 1, 1, true), utf8.codepoint(low, 1, 1, true)
  return utf8.char(0x10000 + ((upper & 0x3FF) << 10 | lower & 0x3FF))
end

---Class files store a character past U+FFFF as two surrogates.
---@param text string
---@return string
local function to_utf8(text)
  return (text:gsub("(\xED[\xA0-\xAF][\x80-\xBF])(\xED[\xB0-\xBF][\x80-\xBF])", join_surrogates))
end

---@param class string
---@return string
function spelling.class(class)
  return to_utf8((class:gsub("/", ".")))
end

---@param class string
---@param method string
---@param descriptor? string Left out for a test.
---@return string
function spelling.method(class, method, descriptor)
  return to_utf8(names.java.bytecode_method(class, method, descriptor))
end

---The source file's path below the source folder, such as `p/Calc.java`.
---@param class ordo.ClassfileClass
---@return string
function spelling.path(class)
  local package, outermost = class.name:match "^(.-)([^/$]*)[^/]*$"
  return to_utf8(package .. (class.source_file or outermost .. ".java"))
end

return spelling
