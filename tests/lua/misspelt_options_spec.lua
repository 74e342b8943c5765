-- A misspelt option must never pass for the default, in any public function.
local api = require "ordo.help.api"
local host = require "support.host"
local lists = require "ordo.util.lists"
local ordo = require "ordo"

local coverage = ordo.matrix({ { 1, 2 }, { 2 } },
  { tests = { "p.T#a", "p.U#b" }, units = { "p.A#f():1", "p.B#g():2" } })
local metrics = ordo.metrics {
  level = "class", names = { "p.A", "p.B" }, values = { size = { 1, 9 } },
}
local subject = ordo.subject { coverage = coverage, faults = coverage, metrics = metrics }
local results = ordo.results { { x = "a", y = 1 }, { x = "b", y = 2 } }

-- A right value for each annotated type that comes before a table of options.
local SAMPLES = {
  ["integer"] = 1,
  ["integer[][]"] = { { 1 } },
  ["number[]"] = { 1, 2, 4 },
  ["number[][]"] = { { 1, 2 }, { 2, 4 } },
  ["string"] = "y",
  ["table<string, ordo.Order>"] = { total = ordo.total(coverage) },
  ["ordo.Condition"] = { x = "a" },
  ["ordo.Figure"] = ordo.plot.bars(results, { x = "x", value = "y" }),
  ["ordo.Inspection"] = "DP",
  ["ordo.Matrix"] = coverage,
  ["ordo.Metrics"] = metrics,
  ["ordo.Report"] = ordo.report { title = "A report" },
  ["ordo.Results"] = results,
  ["ordo.Rng"] = ordo.rng(1),
  ["ordo.Selection"] = ordo.selectors["greedy-cover"](subject),
  ["ordo.Subject"] = subject,
  ["ordo.Suspects"] = { classes = { "p.A" } },
  ["ordo.Technique"] = ordo.techniques.total,
  ["ordo.Why"] = ordo.why(subject, "total", "additional"),
}

-- The first two take data, with keys of the caller's own. The last needs a JDK to make its object.
local LEFT_OUT = lists.set { "ordo.options", "Matrix:within", "JavaProgram:coverage" }

local function takes_options(parameter)
  local name = api.shown_name(parameter):match "[^?]*"
  return name == "options" or name == "fields"
    or parameter.type:find "^ordo%.%a+Options$" or parameter.type:find "^%b{}$"
end

local function call_with_misspelling(entry, position)
  local arguments = { [position] = { misspelt = 1 } }
  for i = 1, position - 1 do
    arguments[i] = SAMPLES[entry.doc.parameters[i].type:match "[^|]*"] or {}
  end
  local class, method = entry.name:match "^(%a+):(.*)"
  if not class then
    return entry.value(table.unpack(arguments, 1, position))
  end
  local object = assert(SAMPLES["ordo." .. class], "this test needs a sample " .. class)
  return object[method](object, table.unpack(arguments, 1, position))
end

describe("a misspelt option is an error that names it, in", function()
  for _, entry in ipairs(api.entries()) do
    for position, parameter in ipairs(entry.doc.parameters) do
      if takes_options(parameter) and not LEFT_OUT[entry.name] then
        it(entry.name, function()
          assert.matches("'misspelt'", host.failure(call_with_misspelling, entry, position))
        end)
      end
    end
  end
end)
