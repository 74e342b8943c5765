---@meta ordo.core.file_state

---@class ordo.core.file_state
---@field stamp fun(path: string): integer?, integer? A number that changes whenever the file is
---written to, and its size. Nothing unless it is a regular file.
---@field line_checksums fun(text: string): string Two bytes for each line.
local file_state = {}

return file_state
