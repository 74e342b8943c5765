---What to measure for one subject, from the command line or a recipe.
local fail = require "ordo.util".fail
local options = require "ordo.util".options
local sources = require "ordo.collect.sources"
local workspace = require "ordo.collect.workspace"

---@class ordo.collect.Request
---@field source string A name in sources/init.lua.
---@field library string? What the source is to look for, such as GROUP:ARTIFACT.
---@field recipe_folder string? What a path in a recipe is relative to.
---@field old any A version, or whatever else names a build to the source. Nil for one build.
---@field new any
---@field language string? A name in languages.lua, which the source sets.
---@field project string?
---@field label string? The subject's version.
---@field faults "regression"|"fixed"|"both"?
---@field jdk integer?
---@field exclude string[]
---@field mutants integer?
---@field seed integer?
---@field timeout number?

local request = {}

local KINDS = { "regression", "fixed", "both" }

---Checks a request and fills in its defaults.
---@param wanted ordo.collect.Request
---@return ordo.collect.Request wanted
function request.check(wanted)
  sources[wanted.source].check(wanted)
  if wanted.old == wanted.new then fail("the old and the new version are both %s", wanted.new) end
  workspace.check_name(wanted.project, "a project's name")
  workspace.check_name(wanted.label, "a label")
  if wanted.faults and not wanted.old then fail("real faults need an old build to compare with") end
  wanted.faults = options.expect(wanted.faults or "both", KINDS, "kind of fault")
  wanted.seed = math.tointeger(options.expect(wanted.seed or 1, "integer", "the seed"))
  wanted.timeout = wanted.timeout or 60
  if not (wanted.timeout > 0 and wanted.timeout <= 1e6) then
    fail("the timeout must be above 0 and at most a million seconds, found %s", wanted.timeout)
  end
  if wanted.mutants then
    local count = math.tointeger(wanted.mutants)
    wanted.mutants = count and count >= 0 and count
      or fail("the number of mutants must be a whole number from 0, found %s", wanted.mutants)
  end
  return wanted
end

return request
