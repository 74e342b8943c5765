---What changed between the releases. Only a technique that asks for it sees it.
local change = require "ordo.data".change
local kind = require "ordo.subject.kind"
local options = require "ordo.util".options
local subject = require "ordo.subject.subject"

---@class ordo.SubjectFields
---@field change? ordo.SubjectChange

---@class ordo.Subject
local Subject = subject.methods

---The code that changed between the releases.
---@return ordo.SubjectChange
function Subject:change()
  return subject.needed(self, "change",
    "change, or it is hidden from a technique that is not change-aware")
end

kind.register {
  name = "change",
  check = function(given) return change.new(options.expect(given, "table", "change")) end,
  unpack = change.new,
  describe = function(self)
    return self:has "change" and tostring(self:change()):match "^change of ([^\n]*)" or nil
  end,
  reveal = function(source, allowed)
    return source:loaders(function(key)
      return key == "change" and allowed.change and not source:get "change".withheld
    end)
  end,
}
