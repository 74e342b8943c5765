---@meta ordo.core.xml

---@class ordo.core.xml
local xml = {}

---@param next_chunk fun(held: integer): string? Is told how much the parser holds unparsed.
---@param rules table[] Each has `element`, `open`, `close` and a list of `{ element, attribute }`.
---@param longest_text integer
---@return string? problem
---@return integer? line
function xml.parse(next_chunk, rules, longest_text) end

return xml
