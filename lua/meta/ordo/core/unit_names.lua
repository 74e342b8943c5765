---@meta ordo.core.unit_names

---@class ordo.core.unit_names
local unit_names = {}

---@param name string
---@return string class
---@return string? method
---@return integer? line
function unit_names.split(name) end

---Splits every name. The vectors have an item for each, which is NaN where it lacks that part.
---@param names string[]
---@return string[] classes In order of first appearance.
---@return table<string, integer> class_numbers
---@return string[] methods
---@return table<string, integer> method_numbers
---@return ordo.Vector class_of
---@return ordo.Vector method_of
---@return ordo.Vector lines
function unit_names.split_all(names) end

return unit_names
