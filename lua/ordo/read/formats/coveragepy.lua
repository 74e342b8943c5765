---coverage.py's JSON report with contexts. The units are the lines that some test ran.
local file_units = require "ordo.read.file_units"
local incidence = require "ordo.read.incidence"
local json = require "ordo.read.json"
local names = require "ordo.data".names

local PHASES = { setup = true, run = true, teardown = true }

---pytest-cov appends the phase after a bar, but a parameter may hold a bar too.
---@param context string
---@return string
local function test_of(context)
  local test, phase = context:match "^(.*)|(%l+)$"
  return PHASES[phase] and test or context
end

---@param file table
---@return table<number, string>
local function function_by_line(file)
  local by_line = {}
  for _, name in ipairs(json.keys(file, "functions")) do
    for _, line in ipairs(json.list(file, "functions", name, "executed_lines")) do
      by_line[line] = name
    end
  end
  return by_line
end

---@param file table
---@return integer[]
local function lines_with_contexts(file)
  local lines = {}
  for _, key in ipairs(json.keys(file, "contexts")) do
    lines[#lines + 1] = math.tointeger(tonumber(key))
  end
  table.sort(lines)
  return lines
end

---Calls `visit` with every context of every line, in an order that does not vary.
---@param document table
---@param visit fun(context: string, unit: string)
local function each_context(document, visit)
  for _, key in ipairs(json.keys(document, "files")) do
    local file, path = document.files[key], names.path(key)
    local functions = function_by_line(file)
    for _, line in ipairs(lines_with_contexts(file)) do
      local unit = file_units.name(path, functions[line], line)
      for _, context in ipairs(json.list(file, "contexts", tostring(line))) do
        if type(context) == "string" and context ~= "" then
          visit(context, unit)
        end
      end
    end
  end
end

---@type ordo.Format
local format = {
  holds = "coverage",

  recognises = function(input)
    return json.mentions(input, "meta") and json.mentions(input, "files")
      or json.mentions(input, "executed_lines") or json.mentions(input, "contexts")
  end,

  read = function(input)
    local document = json.decode(input)
    if not json.get("boolean", document, "meta", "show_contexts") then
      input:fail(nil, "the report has no contexts, so it does not say which test ran a line; "
        .. "run 'pytest --cov --cov-context=test', then 'coverage json --show-contexts'")
    end

    -- The report lists contexts in no fixed order, so tests are numbered by name.
    local coverage, tests, test_by_context = incidence.new(), {}, {}
    each_context(document, function(context)
      if not test_by_context[context] then
        test_by_context[context] = test_of(context)
        tests[#tests + 1] = test_by_context[context]
      end
    end)
    if #tests == 0 then
      input:fail(nil, "no line has a test as its context; run pytest with --cov-context=test")
    end
    table.sort(tests)
    for _, test in ipairs(tests) do
      coverage.tests:number(test)
    end
    each_context(document, function(context, unit)
      coverage:add(coverage.tests:number(test_by_context[context]), coverage.units:number(unit))
    end)
    return coverage:matrix "statement"
  end,
}

return format
