---The folder of finished steps. A step is built in scratch space and then renamed into place, so a
---collection that is killed loses only the step it was in.
local fail = require "ordo.util".fail
local files = require "ordo.util".files
local host = require "ordo.core.host"
local json = require "ordo.util".json
local on_close = require "ordo.util".on_close
local system = require "ordo.core.system"

---@class ordo.collect.Workspace
---@field folder string
---@field private lock file*
---@field private scratch_count integer
---@field private scratch_root string
---@field private progress ordo.Progress
local Workspace = {}
Workspace.__index = Workspace

local workspace = {}

---Refuses a name that would be unsafe as part of a path, or in a POM.
---@param word string?
---@param what string
function workspace.check_name(word, what)
  if word and not word:find "^[%w_][%w_.+-]*$" then
    fail("'%s' is not %s: use letters, digits and . _ + -", word, what)
  end
end

---Claims a folder, made if need be, until the result is closed.
---@param folder string
---@return file* lock
function workspace.lock(folder)
  return files.lock(folder .. "/.lock")
    or fail("another collection is using %s: wait for it to end, or use another folder", folder)
end

---@param folder string
---@param progress ordo.Progress Told of each step that has to be done.
---@return ordo.collect.Workspace
function workspace.open(folder, progress)
  local lock = workspace.lock(folder)
  folder = files.absolute(folder)
  if folder:find "[:=,%c]" then
    fail("Java cannot work in %s, whose path holds ':', '=' or ',': pass another as --work", folder)
  end
  files.remove(folder .. "/.scratch")
  return setmetatable({
    folder = folder,
    lock = lock,
    progress = progress,
    scratch_count = 0,
    -- Each run has its own, since processes left by a killed run may still write to that run's.
    scratch_root = ("%s/.scratch/%d"):format(folder, system.process_id()),
  }, Workspace)
end

function Workspace:__close()
  files.remove(self.folder .. "/.scratch")
  self.lock:close()
end

---An empty folder that is removed when its variable is closed.
---@return { path: string }
function Workspace:scratch()
  self.scratch_count = self.scratch_count + 1
  local path = ("%s/%d"):format(self.scratch_root, self.scratch_count)
  files.make_folder(path)
  return on_close(function() files.remove(path) end, { path = path })
end

---Replaces the paths of this folder and its scratch folders by fixed words, so that a text is the
---same on every machine and in every run.
---@param text string
---@return string
function Workspace:without_paths(text)
  local folder = self.folder:gsub("%p", "%%%0")
  return (text:gsub(folder .. "/%.scratch/%d+/%d+", "SCRATCH"):gsub(folder .. "/", "WORK/"))
end

---@param folder string
---@return { inputs: string, result: any }?
local function finished(folder)
  if files.is_file(folder .. "/step.json") then
    local step = json.decode_object(files.read(folder .. "/step.json"))
    if step and step.ordo == host.version then return step end
  end
end

---Does a step, unless it has been done before on the same inputs.
---@param name string Its path in the workspace.
---@param inputs string All that the result depends on, besides the name.
---@param perform fun(folder: string): any Returns JSON data, and may leave files in `folder`.
---@param usable? fun(result: any): boolean Whether an earlier result still holds.
---@return any result
---@return string folder Where those files now are.
function Workspace:step(name, inputs, perform, usable)
  local folder = self.folder .. "/" .. name
  local step = finished(folder)
  if not step or step.inputs ~= inputs or usable and not usable(step.result) then
    local _ <close> = self.progress:begin(name)
    local draft <close> = self:scratch()
    local result = perform(draft.path)
    local record = { ordo = host.version, inputs = inputs, result = result }
    files.write(draft.path .. "/step.json", json.encode(record))
    -- An earlier result is moved away in one piece, so that a kill cannot leave half of it.
    local outdated <close> = self:scratch()
    os.rename(folder, outdated.path)
    files.make_folder(files.parent(folder))
    assert(os.rename(draft.path, folder))
    step = assert(finished(folder))
  end
  return step.result, folder
end

return workspace
