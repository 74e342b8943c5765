---Notes on how a subject was made. They may name its faults, so no technique sees them.
local kind = require "ordo.subject.kind"
local options = require "ordo.util".options
local subject = require "ordo.subject.subject"

---@class ordo.SubjectFields
---@field facts? table Any other plain data.

---@class ordo.Subject
local Subject = subject.methods

---Whatever else was recorded, such as the tools used. Empty if nothing was.
---@return table
function Subject:facts()
  return subject.parts(self):get "facts" or {}
end

kind.register {
  name = "facts",
  check = function(given) return options.expect(given, "table", "facts") end,
}
