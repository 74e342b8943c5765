---@meta ordo.core.zip

---@class ordo.core.zip
local zip = {}

---Writes the first entry whose name has an ending to an open file. An archive without such an entry
---counts as damaged.
---@param archive string
---@param ending string
---@param target file*
---@param most_bytes integer
---@return "extracted"|"damaged"|"too large"
function zip.extract(archive, ending, target, most_bytes) end

return zip
