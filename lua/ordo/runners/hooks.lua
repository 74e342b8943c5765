---The code that runs inside a test runner. `ordo run` injects it, and `ordo prioritize` prints it.
local bytes = require "ordo.core.bytes"
local files = require "ordo.util".files
local host = require "ordo.core.host"
local lists = require "ordo.util".lists
local store = require "ordo.runners.store"
local system = require "ordo.core.system"

local hooks = {}

local PRINTABLE = {
  pytest = "host/python/ordo_order.py",
  junit4 = "host/jvm/hooks/OrdoSuite.java",
  junit5 = "host/jvm/hooks/OrdoOrderer.java",
  jacoco = "host/jvm/hooks/OrdoCoverage.java",
}

hooks.NAMES = lists.sorted_keys(PRINTABLE)

---@param name string One of `hooks.NAMES`.
---@return string
function hooks.text(name)
  local hook = host.resource(PRINTABLE[name])
  local before, after = hook:match "^(.-)import ordo%.run%.Order;\n(.*)}\n$"
  if not before then
    return hook
  end
  -- A hook is one file, so the class that it shares with the agent is nested in it.
  local imports, class = host.resource "host/jvm/run/Order.java":match "\n\n(import.-\n)\n(.*)"
  imports = imports:gsub("[^\n]*\n", function(line) return before:find(line, 1, true) and "" end)
  class = class:gsub("public final class", "static final class"):gsub("[^\n]+", "    %0")
  return before .. imports .. after .. "\n" .. class .. "}\n"
end

---A folder in `.ordo/` with these files, made once.
---@param root string
---@param texts table<string, string> By path.
---@param build? fun(folder: string) Adds to the folder before anything can use it.
---@return string folder
function hooks.unpack(root, texts, build)
  local paths = lists.sorted_keys(texts)
  local parent = ("%s/%s/hooks"):format(root, store.FOLDER)
  local folder = parent .. "/" .. bytes.checksum(table.concat(lists.pick(texts, paths)))
  if not files.is_folder(folder) then
    files.make_folder(parent)
    local draft = assert(system.new_folder(("%s/%s/running/"):format(root, store.FOLDER)))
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

return hooks
