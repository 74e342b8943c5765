---PIT's linecoverage.xml. In spite of the name, its units are basic blocks.
local incidence = require "ordo.read.incidence"
local names = require "ordo.data".names
local pit_tests = require "ordo.read.pit_tests"
local xml = require "ordo.read.xml"

local BLOCK = "block @classname @method @number *test@name test@"

---@type ordo.Format
local format = {
  holds = "coverage",

  recognises = function(input)
    -- Cobertura and Clover have the same root.
    return xml.root(input) == "coverage" and input.head:find "<coverage%s*/?>" ~= nil
  end,

  read = function(input)
    local coverage = incidence.new()
    local tests_of, units = pit_tests.lists(coverage.tests, "\0"), coverage.units.names
    local function add_block(class, method, number, tests, has_tests)
      if not (class and method and number) then
        return "the block lacks its classname, method or number"
      elseif has_tests and not tests then
        return "expected <test name=...> in a <block>"
      end
      local spelt = names.java.bytecode_method(class, method:match "^([^(]*)(.*)$")
      units[#units + 1] = spelt .. "/" .. number
      tests_of:add_row(tests)
    end
    xml.parse(input, { { BLOCK, close = add_block } })
    return coverage:matrix("block", tests_of)
  end,
}

return format
