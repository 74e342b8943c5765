---@meta ordo.core.json

---@class ordo.core.json
local json = {}

---@param text string|ordo.Stream
---@param rules ordo.JsonRule[]
---@param longest_text integer
---@return string? problem
---@return integer? offset
function json.parse(text, rules, longest_text) end

return json
