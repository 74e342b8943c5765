---PIT's mutations.xml: which tests kill which mutants.
local incidence = require "ordo.read.incidence"
local names = require "ordo.data".names
local pit_tests = require "ordo.read.pit_tests"
local xml = require "ordo.read.xml"

local MUTATION = [[mutation @status @detected mutatedClass mutatedMethod methodDescription
  lineNumber mutator index *killingTest *killingTests *succeedingTests]]

---PIT gives mutants no id, so a name holds all that tells one from another.
---@return fun(class, method, descriptor, line, mutator, index): string
local function mutant_namer()
  local last_class, last_method, last_descriptor, place
  local simple = {}
  return function(class, method, descriptor, line, mutator, index)
    if class ~= last_class or method ~= last_method or descriptor ~= last_descriptor then
      last_class, last_method, last_descriptor = class, method, descriptor
      place = names.java.bytecode_method(class, method, descriptor) .. ":"
    end
    local kind = simple[mutator]
    if not kind then
      kind = " " .. names.simple_class(mutator) .. " "
      simple[mutator] = kind
    end
    return place .. line .. kind .. index
  end
end

---@type ordo.Format
local format = {
  holds = "faults",

  recognises = function(input) return xml.root(input) == "mutations" end,

  read = function(input)
    local kills, name_of = incidence.new(), mutant_namer()
    local killers_of, mutants = pit_tests.lists(kills.tests, "|"), kills.units.names
    local statuses, count, detections, nameless, full_matrix = {}, 0, 0, 0, false

    local function add_mutation(status, detected, class, method, descriptor, line, mutator, index,
                                killer, killers, survivors)
      if not (class and method) then
        return "the mutation lacks mutatedClass or mutatedMethod"
      end
      count, status = count + 1, status or "unknown"
      if index and not tonumber(index) then
        index = index:gsub("\0", ",")
      end
      mutants[count] =
        name_of(class, method, descriptor, line or "0", mutator or "?", index or count)
      local named = killers_of:add_row(killers or killer)
      if survivors then
        killers_of:meet(survivors)
      end
      full_matrix, statuses[status] = full_matrix or killers ~= nil, (statuses[status] or 0) + 1
      if detected == "true" then
        detections, nameless = detections + 1, nameless + (named == 0 and 1 or 0)
      end
    end
    xml.parse(input, { { MUTATION, close = add_mutation } })

    local facts = {
      detected = detections, ["detected by no named test"] = nameless,
      killers = full_matrix and "all" or "first only",
    }
    for status, mutations in pairs(statuses) do
      facts["status " .. status] = mutations
    end
    if not full_matrix and #kills.tests.names > 0 then
      input:note("only the first killer of each mutant is recorded, which biases scores towards "
        .. "PIT's own order; run PIT with fullMutationMatrix=true")
    end
    return kills:matrix(nil, killers_of), facts
  end,
}

return format
