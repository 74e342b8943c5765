---Which faults each test detects. This is the answer, so no technique sees it.
local fail = require "ordo.util".fail
local data_kind = require "ordo.subject.kind"
local lists = require "ordo.util".lists
local matrix = require "ordo.data".matrix
local options = require "ordo.util".options
local subject = require "ordo.subject.subject"
local text = require "ordo.util".text

---@class ordo.SubjectFields
---@field faults? ordo.Matrix|table<string, ordo.Matrix> By kind; a lone matrix is "real".

---@class ordo.Subject
local Subject = subject.methods

local USUAL_FAULT_KINDS = { "real", "regression", "fixed", "mutant" }

---The kinds of fault that the subject has, its default first.
---@return string[]
function Subject:fault_kinds()
  local kinds, rank = subject.parts(self):under "faults/", lists.positions(USUAL_FAULT_KINDS)
  table.sort(kinds, function(left, right)
    if rank[left] ~= rank[right] then
      return (rank[left] or math.huge) < (rank[right] or math.huge)
    end
    return left < right
  end)
  return kinds
end

---A matrix of the tests by the faults that they detect.
---@param kind? string Such as "regression" or "mutant"; real faults by default, if there are any.
---@return ordo.Matrix
function Subject:faults(kind)
  local contents = subject.parts(self)
  if kind and contents:has("faults/" .. options.expect(kind, "string", "the kind")) then
    return contents:get("faults/" .. kind)
  end
  local kinds = self:fault_kinds()
  if #kinds == 0 then
    fail("%s: there are no faults, or they are hidden because this is a technique's view",
      self.name)
  elseif kind then
    fail("%s: %s", self.name, text.unknown("kind of fault", kind, kinds))
  end
  return contents:get("faults/" .. kinds[1])
end

data_kind.register {
  name = "faults",
  add = function(draft, given)
    local by_name = type(given) == "table" and given or { real = given }
    for _, name in ipairs(lists.sorted_keys(by_name)) do
      options.expect(name, "string", "a kind of fault")
      local faults = options.expect(by_name[name], "matrix", "faults." .. name)
      draft:hold("faults/" .. name, faults):about().unit = "fault"
    end
  end,
  describe = function(self)
    return text.list(lists.map(self:fault_kinds(), function(kind)
      return ("%s (%s)"):format(kind, text.grouped(matrix.unit_count(self:faults(kind))))
    end), "and")
  end,
}
