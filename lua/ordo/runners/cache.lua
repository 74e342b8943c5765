---Keeps what takes long to build, such as a compiled agent, outside the user's work tree.
local bytes = require "ordo.core.bytes"
local fail = require "ordo.util".fail
local files = require "ordo.util".files
local lists = require "ordo.util".lists
local places = require "ordo.util".places
local system = require "ordo.core.system"

local cache = {}

---A folder in the user's cache with these files, made once.
---@param texts table<string, string> By path.
---@param build? fun(folder: string) Adds to the folder before anything can use it.
---@return string folder
function cache.folder(texts, build)
  local paths, parent = lists.sorted_keys(texts), files.absolute(places.cache() .. "/runners")
  local folder = parent .. "/" .. bytes.checksum(table.concat(lists.pick(texts, paths)))
  if not files.is_folder(folder) then
    files.make_folder(parent)
    local draft, problem = system.new_folder(parent .. "/draft-")
    draft = draft or fail("cannot make the folder %s", problem)
    local _ <close> = setmetatable({}, { __close = function() files.remove(draft) end })
    for _, path in ipairs(paths) do
      files.write(draft .. "/" .. path, texts[path])
    end
    if build then
      build(draft)
    end
    -- This fails if another run was quicker, which is as good.
    os.rename(draft, folder)
  end
  return folder
end

return cache
