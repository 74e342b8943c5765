---Python projects in folders on this machine.
local build = require "ordo.collect.python".build
local folders = require "ordo.collect.folders"

local source = { check = build.check }

---@param job ordo.collect.Job
---@param project string
---@return ordo.collect.Build build Its version is the start of its checksum.
function source.obtain(job, project)
  local checksum = folders.checksum { project }
  return build.prepare(job, {
    version = checksum:sub(1, 8), identity = checksum, name = project,
    -- pip builds in the tree, so it gets a copy.
    fetch = function(folder)
      build.copy(job, project, folder .. "/project")
      return folder .. "/project"
    end,
  })
end

return source
