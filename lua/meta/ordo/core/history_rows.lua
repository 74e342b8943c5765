---@meta ordo.core.history_rows

---Some columns of a table, and what each spelling of them has been found to mean.
---@class ordo.RowField
---@field columns integer[]
---@field meanings table<string, number|boolean> By the columns' cells, joined by the separator.

---@class ordo.core.history_rows
local history_rows = {}

---Takes the lines from `start` on, for as long as they are plain and every field has a meaning.
---@param text string
---@param start integer
---@param separator string
---@param width integer
---@param columns? ordo.Columns Gets the rows, whose fields are then the build, the test, the
---verdict's code and perhaps the seconds.
---@param ... ordo.RowField
---@return integer start Of the first line that was not taken.
---@return integer lines
function history_rows.take_familiar(text, start, separator, width, columns, ...) end

return history_rows
