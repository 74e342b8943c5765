-- ordo new: a folder with a study that already runs.
local fail = require "ordo.util".fail
local files = require "ordo.util".files
local host = require "ordo.core.host"
local places = require "ordo.util".places
local quote = require "ordo.util".escape.shell

local EDITOR_SETTINGS = '{\n  "runtime.version": "Lua 5.4",\n  "workspace.library": [%s]\n}\n'

---@type ordo.Command
return {
  declare = function(parser)
    parser:argument("folder", "Where to write study.lua. It is made if need be."):argname "DIR"
  end,
  run = function(args)
    local folder = args.folder:gsub("(.)/+$", "%1")
    local path, settings = folder .. "/study.lua", folder .. "/.luarc.json"
    if folder == "" then
      fail "the folder's name is empty"
    elseif files.is_file(path) then
      fail("%s already exists; choose another folder", path)
    end
    files.write(path, host.resource "lua/ordo/study/template.txt")
    if not files.is_file(settings) then
      local annotations = require("cjson").encode(places.bundled() .. "/lua"):gsub("\\/", "/")
      files.write(settings, EDITOR_SETTINGS:format(annotations))
    end
    print(("Wrote %s. To run it:\n  cd %s && ordo study.lua --quick"):format(path, quote(folder)))
  end,
}
