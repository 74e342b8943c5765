---How much of each method a test covers, for data sets that name no statements.
local kind = require "ordo.subject.kind"
local options = require "ordo.util".options
local subject = require "ordo.subject.subject"

---@class ordo.SubjectFields
---@field shares? ordo.Shares

---@class ordo.Subject
local Subject = subject.methods

---@class ordo.Shares
---@field matrix ordo.Matrix Tests by the distinct pairs of a method and a share.
---@field method integer[] For each pair, its unit in the method coverage.
---@field share number[] For each pair, from 0 to 1.

---How much of each method a test covers, where only that is known and not which statements.
---@return ordo.Shares? shares
function Subject:shares()
  local contents = subject.parts(self)
  local columns = contents:get "shares/columns"
  return columns
    and { matrix = contents:get "shares", method = columns.method, share = columns.share }
end

kind.register {
  name = "shares",
  add = function(draft, given)
    options.expect(given, "table", "shares")
    draft:hold("shares", options.expect(given.matrix, "matrix", "shares.matrix"))
    draft:hold("shares/columns", { method = given.method, share = given.share })
  end,
  visible = true,
}
