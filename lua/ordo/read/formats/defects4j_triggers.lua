---Defects4J's trigger tests as one fault, from a file of stack traces or a list of names.
local incidence = require "ordo.read.incidence"
local names = require "ordo.data".names
local test_list = require "ordo.read.formats.names"
local traces = require "ordo.read.formats.defects4j_traces"

---@param input ordo.Source
---@return boolean
local function has_traces(input)
  local class, after = input.head:match "^%s*%-%-%- ([%w_$.]+)(.?)"
  return class ~= nil and names.java.is_class(class) and after:find "^[:\r\n]?$" ~= nil
end

---@type ordo.Format
local format = {
  holds = "faults",

  recognises = has_traces,

  read = function(input, options)
    local failures = has_traces(input) and traces.read(input, options) or nil
    local fault = incidence.new()
    fault.units:number "fault"
    local tests = failures and failures.tests or test_list.read(input, options)
    for _, test in ipairs(tests) do
      fault:add(fault.tests:number(names.java.test(test)), 1)
    end
    return fault:matrix(), { failing = #fault.tests.names }, { run = failures }
  end,
}

return format
