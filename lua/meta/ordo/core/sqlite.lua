---@meta ordo.core.sqlite

---@class ordo.Database
---@field query fun(self, sql: string, ...: string|number|nil): table[] Rows, by column name.
---Strings are bound as text; `CAST(? AS BLOB)` keeps them as bytes.
---@field script fun(self, sql: string) Runs several statements.
---@field close fun(self)

---@class ordo.core.sqlite
---@field open fun(path: string, create?: boolean): ordo.Database With `create`, the file is made if
---need be, and only its owner may read it.
local sqlite = {}

return sqlite
