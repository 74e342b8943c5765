---@meta ordo.core.system

---@class ordo.core.system
---@field clock fun(): number
---@field change_time fun(path?: string): integer? When a file last changed, or now, in nanoseconds.
---@field cores fun(): integer How many this process may use.
---@field process_id fun(): integer
---@field peak_memory fun(): integer This process's, in bytes.
---@field terminal_size fun(file: file*): integer?, integer? Columns and rows; nil if no terminal.
---@field real_path fun(path: string): string?, string?
---@field new_folder fun(prefix: string): string?, string?
---@field sync fun(file: file*): boolean?, string? Flushes to the disk.
---@field lock fun(file: file*, wait?: boolean): boolean?, string? False if another holds it.
local system = {}

return system
