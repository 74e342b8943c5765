---@meta ordo.core.foreground

---@class ordo.Ending
---@field code integer The exit code, or 128 plus the signal that ended it.
---@field signal? integer
---@field interrupted boolean Whether Ordo has been sent a signal.

---@class ordo.core.foreground
---@field watch_signals fun() From now on a signal goes to the program in the foreground, or
---interrupts Lua if there is none. After a signal no other program can be started.
---@field signal fun(): integer? The first signal that Ordo was sent.
---@field start fun(words: string[], variables: string[], capture?: "nothing"|"output"|"both") The
---variables are NAME=VALUE. `capture` names the streams that `wait` returns.
---@field wait fun(milliseconds: integer): ordo.Ending?, string, string The ending, once there is
---one, and what has come on standard output and on standard error.
---@field die fun(signal: integer) Ends Ordo by that signal.
local foreground = {}

return foreground
