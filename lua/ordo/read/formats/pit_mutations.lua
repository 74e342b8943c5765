---PIT's mutations.xml: which tests kill which mutants.
local incidence = require "ordo.read.incidence"
local names = require "ordo.data".names
local pit_tests = require "ordo.read.pit_tests"
local xml = require "ordo.read.xml"

local FIELDS = {}
for name in ([[mutatedClass mutatedMethod methodDescription lineNumber mutator index killingTest
  killingTests succeedingTests]]):gmatch "%S+" do
  FIELDS[name] = true
end

---PIT gives mutants no id, so the name holds all that tells one from another.
---@param mutation table<string, string>
---@param position integer Stands in for a missing index.
---@return string
local function mutant_name(mutation, position)
  return ("%s:%s %s %s"):format(
    names.jvm_method(mutation.mutatedClass, mutation.mutatedMethod, mutation.methodDescription),
    mutation.lineNumber or "0", names.simple_class(mutation.mutator or "?"),
    mutation.index or position)
end

---@param counts table<string, integer>
---@param key string
local function count(counts, key)
  counts[key] = (counts[key] or 0) + 1
end

---@type ordo.Format
local format = {
  holds = "faults",

  recognises = function(input) return xml.root(input) == "mutations" end,

  read = function(input)
    local kills = incidence.new()
    local known, test_number = pit_tests.numbering(kills.tests)
    local facts = { detected = 0, ["detected by no named test"] = 0 }
    local mutation, full_matrix = {}, false

    local function add_mutation()
      local killers = {}
      pit_tests.each(mutation.killingTests or mutation.killingTest or "", known, function(test)
        killers[#killers + 1] = known[test] or test_number(test)
      end)
      kills:add_column(mutant_name(mutation, #kills.units.names + 1), killers)
      pit_tests.each(mutation.succeedingTests or "", known, test_number)
      full_matrix = full_matrix or mutation.killingTests ~= nil
      count(facts, "status " .. (mutation.status or "unknown"))
      if mutation.detected == "true" then
        count(facts, "detected")
        if not killers[1] then
          count(facts, "detected by no named test")
        end
      end
    end

    xml.parse(input, function(fail)
      return {
        text_of = FIELDS,
        open = function(name, attributes)
          if name == "mutation" then
            mutation = { status = attributes.status, detected = attributes.detected }
          end
        end,
        close = function(name, text)
          if text then
            mutation[name] = name == "index" and mutation.index and mutation.index .. "," .. text
              or text
          elseif name == "mutation" then
            if not (mutation.mutatedClass and mutation.mutatedMethod) then
              fail("the mutation lacks mutatedClass or mutatedMethod")
            end
            add_mutation()
          end
        end,
      }
    end)

    facts.killers = full_matrix and "all" or "first only"
    if not full_matrix and #kills.tests.names > 0 then
      input:note("only the first killer of each mutant is recorded, which biases scores towards "
        .. "PIT's own order; run PIT with fullMutationMatrix=true")
    end
    return kills:matrix(), facts
  end,
}

return format
