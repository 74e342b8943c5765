---@meta ordo.core.json

---@class ordo.core.json
local json = {}

---@param next_chunk fun(held: integer): string? Is told how much the parser holds unparsed.
---@param rules ordo.JsonRule[]
---@param longest_text integer
---@return string? problem
---@return integer? offset
function json.parse(next_chunk, rules, longest_text) end

return json
