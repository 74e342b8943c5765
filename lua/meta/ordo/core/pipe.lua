---@meta ordo.core.pipe

local pipe = {}

---@return file* reading
---@return file* writing
function pipe.open() end

---Waits until a program can take more of a message or has written something, and moves what it can.
---@param input file*
---@param output file*
---@param errors file*
---@param message string
---@param sent integer How many of its bytes are written already.
---@param milliseconds integer The longest to wait.
---@return integer sent
---@return string output
---@return string errors
function pipe.exchange(input, output, errors, message, sent, milliseconds) end

return pipe
