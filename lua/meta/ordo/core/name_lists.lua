---@meta ordo.core.name_lists

---@class ordo.NameLists
---@field add_row fun(self, list?: string|userdata): integer Returns how many had a column.
---@field meet fun(self, list?: string|userdata) Asks about the new names, and adds no row.
---@field finish fun(self, columns: integer): ordo.Matrix

---@class ordo.core.name_lists
local name_lists = {}

---@param separator string One byte.
---@param column_of fun(name: string, must_end: boolean): integer? Gives 0 to pass over a name, and
---nil if it goes on past the separator.
---@return ordo.NameLists
function name_lists.new(separator, column_of) end

---@param names string[]
---@return integer
function name_lists.count_distinct(names) end

---@param names string[]
---@return string[] sorted A new list, in the order of the bytes.
function name_lists.sorted(names) end

return name_lists
