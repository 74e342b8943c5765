---How many faults each class has had before.
local kind = require "ordo.subject.kind"
local options = require "ordo.util".options
local subject = require "ordo.subject.subject"

---@class ordo.SubjectFields
---@field earlier_faults? table<string, integer> By class.

---@class ordo.Subject
local Subject = subject.methods

---For each class, how many faults it has had before.
---@return table<string, integer>
function Subject:earlier_faults()
  return subject.needed(self, "earlier_faults", "counts of earlier faults")
end

kind.register {
  name = "earlier_faults",
  check = function(given) return options.expect(given, "table", "earlier_faults") end,
  visible = true,
}
