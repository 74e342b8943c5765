---A static bug finder's warnings.
local kind = require "ordo.subject.kind"
local options = require "ordo.util".options
local subject = require "ordo.subject.subject"
local warnings = require "ordo.data".warnings

---@class ordo.SubjectFields
---@field warnings? ordo.Warnings|ordo.Warning[]

---@class ordo.Subject
local Subject = subject.methods

---A static bug finder's warnings.
---@return ordo.Warnings
function Subject:warnings()
  return subject.needed(self, "warnings", "warnings")
end

kind.register {
  name = "warnings",
  check = function(given) return warnings.new(options.expect(given, "table", "warnings")) end,
  unpack = warnings.new,
  describe = function(self)
    return self:has "warnings" and tostring(self:warnings()):match "^warnings: ([^\n]*)" or nil
  end,
  visible = true,
}
