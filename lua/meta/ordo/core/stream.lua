---@meta ordo.core.stream

---@class ordo.Stream
---@field read fun(self, size?: integer): string? Nil at the end.
---@field close fun(self)

---@class ordo.core.stream
---@field open fun(path: string, encoding?: string): ordo.Stream The text comes as UTF-8.
local stream = {}

return stream
