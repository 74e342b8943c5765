---@meta ordo.core.xml

---@class ordo.core.xml
local xml = {}

---@param text string|ordo.Stream
---@param rules table[] Each has `element`, `open`, `close` and a list of `{ element, attribute }`.
---@param longest_text integer
---@return string? problem
---@return integer? line
function xml.parse(text, rules, longest_text) end

return xml
