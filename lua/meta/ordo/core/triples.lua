---@meta ordo.core.triples

---@class ordo.core.triples
local triples = {}

---Reads three parallel arrays of a file, as host/io/triples.h describes them.
---@param file file*
---@param tests_offset integer
---@param methods_offset integer
---@param shares_offset integer
---@param count integer Of entries in each array.
---@param index_size integer The bytes of a test's or a method's number.
---@param share_size integer
---@param tests integer
---@param methods integer
---@return ordo.Matrix by_pair Tests by the distinct pairs of a method and a share.
---@return string[] methods For each pair, the bytes of its method's number.
---@return string[] shares For each pair, the bytes of its share.
function triples.read(file, tests_offset, methods_offset, shares_offset, count, index_size,
  share_size, tests, methods) end

return triples
