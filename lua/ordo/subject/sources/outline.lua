---The classes and methods of a source file, in one shape for every language.
local outlines = {}

---By name. The class with the empty name is the file itself.
---@alias ordo.Outline table<string, ordo.OutlinedClass>

---@class ordo.OutlinedClass
---@field name string
---@field text string
---@field bases string[] What it inherits from, as the code spells them.
---@field methods ordo.OutlinedMethod[]

---@class ordo.OutlinedMethod
---@field name string
---@field text string From its first annotation or decorator to the end of its body.
---@field parameters? string[] Their types, in a language that has overloading.

---@param outline ordo.Outline
---@param name string
---@param text string
---@param bases string[]
---@return ordo.OutlinedClass
function outlines.add_class(outline, name, text, bases)
  outline[name] = outline[name] or { name = name, text = text, bases = bases, methods = {} }
  return outline[name]
end

return outlines
