---`ordo inspect`: says what a file holds.
local facts_of = require "ordo.read".facts
local lists = require "ordo.util".lists
local reading = require "ordo.read".reading
local wanted = require "ordo.read".wanted

local FIRST_KEYS = {
  "format", "holds", "tests", "units", "faults", "entries", "failing", "warnings", "rows",
}

---@type ordo.Command
local command = {
  declare = function(parser)
    parser:argument("file", "A report, plain or gzipped; a folder of reports; or - for a pipe.")
    parser:option("--format", "Read it as this format, whatever it looks like: "
      .. table.concat(reading.format_names, ", ") .. "."):argname "NAME"
    parser:option("--tests", "The list that names a matrix's rows."):argname "FILE"
    parser:epilog "Example:\n  ordo inspect target/pit-reports/mutations.xml"
  end,

  run = function(args)
    local read = wanted.anything(args.file, { format = args.format, tests = args.tests })
    local facts = facts_of(read)
    for _, keys in ipairs { FIRST_KEYS, lists.sorted_keys(facts) } do
      for _, key in ipairs(keys) do
        local fact = facts[key]
        if math.type(fact) == "float" then
          fact = ("%.3f"):format(fact)
        end
        if fact then
          print(("%s: %s"):format(key, (tostring(fact):gsub("%c", " "))))
        end
        facts[key] = nil
      end
    end
  end,
}

return command
