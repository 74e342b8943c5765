---What to measure for one subject, from the command line or a recipe.
local fail = require "ordo.util".fail
local files = require "ordo.util".files
local folders = require "ordo.collect.folders"
local lists = require "ordo.util".lists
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
---@field faults "regression"|"fixed"|"both"|"real"? For "real", `old` is the fix of a bug in `new`.
---@field triggers string[]? The tests that are expected to show the fault.
---@field late_triggers string[]? Those of a regression's triggers that were written after it.
---@field other_faults ordo.collect.OtherFault[]?
---@field jdk integer?
---@field exclude string[]
---@field skip string[]? What is not to be measured.
---@field mutants integer?
---@field new_mutants boolean? Whether to find mutants that only new tests kill.
---@field seed integer?
---@field timeout number?
---@field time_zone string?
---@field test_files string? A folder whose contents the tests find in their working folder.

---What checking a request adds to it.
---@class ordo.collect.CheckedRequest: ordo.collect.Request
---@field project string
---@field faults "regression"|"fixed"|"both"|"real"
---@field is_declared boolean Whether the user names the fault, so that Ordo need not find any.
---@field fault_name string
---@field triggers string[]
---@field late_triggers string[]
---@field other_faults ordo.collect.OtherFault[]
---@field skipped table<string, true>
---@field seed integer
---@field timeout number
---@field time_zone string
---@field test_files_checksum string?

local request = {}

local KINDS = { "regression", "fixed", "both" }
local SKIPPABLE = { "branches", "messages", "warnings" }

---@param wanted ordo.collect.CheckedRequest
local function check_faults(wanted)
  wanted.triggers, wanted.late_triggers = wanted.triggers or {}, wanted.late_triggers or {}
  wanted.other_faults = wanted.other_faults or {}
  lists.extend(wanted.triggers, wanted.late_triggers)
  wanted.is_declared = wanted.faults == "real" or #wanted.triggers > 0
  if (wanted.faults or wanted.is_declared) and not wanted.old then
    fail "real faults need a second build to compare with: an old one, or one given as --fixed"
  end
  if not wanted.is_declared then
    if wanted.other_faults[1] then fail "--other-faults goes with --fixed or --trigger" end
    wanted.faults = options.expect(wanted.faults or "both", KINDS, "kind of fault")
  elseif wanted.faults == "real" then
    if wanted.late_triggers[1] then fail "--late-trigger is for a regression, not for --fixed" end
  else
    wanted.faults = options.expect(wanted.faults or "regression", { "regression" },
      "kind of a fault with declared triggers and no --fixed")
  end
  wanted.fault_name = table.concat({ wanted.project, wanted.label }, " ")
end

---@param wanted ordo.collect.CheckedRequest
local function check_mutants(wanted)
  if wanted.mutants then
    local count = math.tointeger(wanted.mutants)
    if not count or count < 0 then
      fail("the number of mutants must be a whole number from 0, found %s", wanted.mutants)
    end
    wanted.mutants = count
  elseif wanted.is_declared then
    wanted.mutants = 0
  end
end

---Checks a request and fills in its defaults.
---@param given ordo.collect.Request
---@return ordo.collect.CheckedRequest
function request.check(given)
  sources[given.source].check(given)
  local wanted = given --[[@as ordo.collect.CheckedRequest]]
  if wanted.old == wanted.new then fail("the old and the new version are both %s", wanted.new) end
  workspace.check_name(wanted.project, "a project's name")
  workspace.check_name(wanted.label, "a label")
  check_faults(wanted)
  check_mutants(wanted)
  wanted.seed = math.tointeger(options.expect(wanted.seed or 1, "integer", "the seed")) or 1
  wanted.timeout = wanted.timeout or 60
  if not (wanted.timeout > 0 and wanted.timeout <= 1e6) then
    fail("the timeout must be above 0 and at most a million seconds, found %s", wanted.timeout)
  end
  wanted.skipped = {}
  for _, part in ipairs(wanted.skip or {}) do
    wanted.skipped[options.expect(part, SKIPPABLE, "part to skip")] = true
  end
  -- Java and the C library would both silently use UTC for a zone that they do not know.
  if wanted.time_zone and not files.is_file("/usr/share/zoneinfo/" .. wanted.time_zone) then
    fail("'%s' is not a time zone of /usr/share/zoneinfo, such as America/Los_Angeles",
      wanted.time_zone)
  end
  wanted.time_zone = wanted.time_zone or "Etc/UTC"
  if wanted.test_files then
    local folder = wanted.test_files --[[@as string]]
    if not files.is_folder(folder) then fail("there is no folder %s", folder) end
    wanted.test_files = files.absolute(folder)
    wanted.test_files_checksum = folders.checksum { wanted.test_files }
  end
  return wanted
end

return request
