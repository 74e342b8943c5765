---What to measure for one subject, from the command line or a recipe.
local fail = require "ordo.util".fail
local options = require "ordo.util".options

---@class ordo.collect.Request
---@field library string? GROUP:ARTIFACT, if the builds are releases.
---@field old string|ordo.collect.Paths? A release's version, or a local build.
---@field new string|ordo.collect.Paths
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

---These words become folders, files and XML.
---@param word string?
---@param what string
local function check_word(word, what)
  if word and not word:find "^[%w_][%w_.+-]*$" then
    fail("'%s' is not %s: use letters, digits and . _ + -", word, what)
  end
end

---Checks a request and fills in its defaults.
---@param wanted ordo.collect.Request
---@return ordo.collect.Request wanted
function request.check(wanted)
  if wanted.library then
    local group, artifact = wanted.library:match "^([^:]*):([^:]*)$"
    check_word(group or fail("'%s' is not GROUP:ARTIFACT", wanted.library), "a Maven group")
    check_word(artifact, "a Maven artifact")
    check_word(wanted.old --[[@as string?]], "a version")
    check_word(wanted.new --[[@as string]], "a version")
    if wanted.old == wanted.new then fail("the old and the new version are both %s", wanted.new) end
    wanted.project = wanted.project or artifact
  end
  check_word(wanted.project, "a project's name")
  check_word(wanted.label, "a label")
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
