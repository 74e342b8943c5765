---Releases of Python projects, from the source distributions that pip can fetch.
local build = require "ordo.collect.python".build
local fail = require "ordo.util".fail
local files = require "ordo.util".files
local tools = require "ordo.collect.python".tools
local workspace = require "ordo.collect.workspace"

local source = {}

source.OPTIONS = build.OPTIONS

---@param wanted ordo.collect.Request
function source.check(wanted)
  workspace.check_name(wanted.library, "the name of a Python project")
  workspace.check_name(wanted.old, "a version")
  workspace.check_name(wanted.new, "a version")
  -- To pip, Jinja2 and jinja2 are one project.
  wanted.project = wanted.project or wanted.library:lower():gsub("[_.-]+", "-")
  build.check(wanted)
end

---@param job ordo.collect.Job
---@param release string NAME==VERSION
---@param folder string
---@return string tree
local function fetch(job, release, folder)
  local downloads, unpacked = folder .. "/download", folder .. "/unpacked"
  tools.python(job, "fetch the source distribution of " .. release, {
    "-m", "pip", "download", "--quiet", "--no-deps", "--no-binary", job.library,
    "--dest", downloads, release,
  })
  local archive = downloads .. "/" .. files.list(downloads)[1]
  files.make_folder(unpacked)
  if archive:find "%.zip$" then
    tools.python(job, "unpack " .. release, { "-m", "zipfile", "--extract", archive, unpacked })
  else
    tools.run(job, "unpack " .. release,
      { "tar", "--no-same-owner", "-xf", archive, "-C", unpacked })
  end
  local tops = files.list(unpacked)
  if #tops ~= 1 then fail("the source distribution of %s is not one folder", release) end
  return unpacked .. "/" .. tops[1]
end

---@param job ordo.collect.Job
---@param version string
---@return ordo.collect.Build
function source.obtain(job, version)
  local release = job.library .. "==" .. version
  return build.prepare(job, {
    version = version, identity = release, name = release,
    fetch = function(folder) return fetch(job, release, folder) end,
  })
end

return source
