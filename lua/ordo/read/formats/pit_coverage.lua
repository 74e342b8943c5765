---PIT's linecoverage.xml. In spite of the name, its units are basic blocks.
local incidence = require "ordo.read.incidence"
local names = require "ordo.data".names
local pit_tests = require "ordo.read.pit_tests"
local xml = require "ordo.read.xml"

---@type ordo.Format
local format = {
  holds = "coverage",

  recognises = function(input)
    -- Cobertura and Clover have the same root.
    return xml.root(input) == "coverage" and input.head:find "<coverage%s*/?>" ~= nil
  end,

  read = function(input)
    local coverage, block, tests = incidence.new(), nil, {}
    local _, test_number = pit_tests.numbering(coverage.tests)
    xml.parse(input, function(fail)
      local function open(name, attributes)
        if name == "test" then
          if not (block and attributes.name) then
            fail("expected <test name=...> in a <block>")
          end
          tests[#tests + 1] = test_number(attributes.name)
        elseif name == "block" then
          if not (attributes.classname and attributes.method and attributes.number) then
            fail("the block lacks its classname, method or number")
          end
          local method, descriptor = attributes.method:match "^([^(]*)(.*)$"
          block = names.jvm_method(attributes.classname, method, descriptor)
            .. "/" .. attributes.number
        end
      end
      local function close(name)
        if name == "block" and block then
          coverage:add_column(block, tests)
          block, tests = nil, {}
        end
      end
      return { open = open, close = close }
    end)
    return coverage:matrix "block"
  end,
}

return format
