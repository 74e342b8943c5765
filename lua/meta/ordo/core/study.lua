---@meta ordo.core.study

---@class ordo.core.study
---@field watched fun(action: function, watcher: function): function `action`, a C function, made
---to call `watcher` with the same arguments first.
---@field has_read_input fun(): boolean Whether anything has read standard input.
---@field outlive_readers fun() From now on a write to a closed pipe fails, and kills nothing.
local study = {}

return study
