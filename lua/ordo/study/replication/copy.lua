local fail = require "ordo.util".fail
local files = require "ordo.util".files
local process = require "ordo.util".process

---Copies a file or a folder. Links become what they point to, and programs stay executable.
---@param from string
---@param to string
return function(from, to)
  files.make_folder(files.parent(to))
  local copied = process.run { "cp", "-RLTf", "--", from, to }
  if not copied.ok then
    fail("cannot copy %s: %s", from, copied.errors:match "[^\n]*")
  end
end
