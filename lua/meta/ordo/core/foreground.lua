---@meta ordo.core.foreground

---@class ordo.Ending
---@field code integer The exit code, or 128 plus the signal that ended it.
---@field signal? integer
---@field interrupted boolean Whether Ordo was sent a signal meanwhile.

---@class ordo.core.foreground
---@field start fun(words: string[], variables: string[], output?: string) The variables are
---NAME=VALUE. Standard output is added to the file `output`, which must exist.
---@field wait fun(milliseconds: integer): ordo.Ending?
---@field die fun(signal: integer) Ends Ordo by that signal.
local foreground = {}

return foreground
