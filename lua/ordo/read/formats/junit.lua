---JUnit XML, as Surefire, Gradle, pytest and most other runners write it.
local run = require "ordo.data".run
local xml = require "ordo.read.xml"

-- A case with only flakyFailure or flakyError passed in the end.
local VERDICTS = { failure = "fail", error = "fail", skipped = "skip" }

---@param case table<string, string>
---@param suite? string
---@return string
local function test_name(case, suite)
  local class = case.classname or suite or ""
  if class == "" or case.name == "" or case.name == class then
    return class ~= "" and class or case.name
  end
  return class .. "#" .. case.name
end

---Old Surefire wrote times in the machine's locale: `1,234.5` or `0,012`.
---@param time? string
---@return number?
local function seconds(time)
  if not time then
    return nil
  end
  return tonumber((time:gsub(",", time:find(".", 1, true) and "" or ".")))
end

---@type ordo.Format
local format = {
  holds = "run",

  recognises = function(input)
    local root = xml.root(input)
    return root == "testsuite" or root == "testsuites"
  end,

  read = function(input)
    local result, facts = run.new(), { errors = 0, flaky = 0 }
    local case, suite, problem

    local function open(name, attributes, parent)
      if name == "testsuite" then
        suite, facts.started = attributes.name, facts.started or attributes.timestamp
      elseif name == "testcase" then
        attributes.name = attributes.name or ""
        case = { name = test_name(attributes, suite), seconds = seconds(attributes.time) }
      elseif case and parent == "testcase" then
        problem = attributes
        if VERDICTS[name] and case.verdict ~= "fail" then
          case.verdict = VERDICTS[name]
        end
        case.error = case.error or name == "error"
        case.flaky = case.flaky or name == "flakyFailure" or name == "flakyError"
      end
    end
    local function close(name, text)
      if case and text then
        case.trace = case.trace or text ~= "" and text or problem and problem.message
      elseif case and name == "testcase" then
        if case.name == "" then
          input:fail(nil, "test case %d has no name", #result.tests + 1)
        end
        run.add(result, case.name, case.verdict or "pass", case.seconds, case.trace)
        if case.error then
          facts.errors = facts.errors + 1
        end
        if case.flaky then
          facts.flaky = facts.flaky + 1
        end
        case = nil
      end
    end

    xml.parse(input, function()
      return { open = open, close = close, text_of = { failure = true, error = true } }
    end)
    return result, facts
  end,
}

return format
