---Defects4J's trigger tests as a run: each `--- Class::method` line, with its stack trace.
local names = require "ordo.data".names
local run = require "ordo.data".run

---@type ordo.Format
local format = {
  holds = "run",

  read = function(input)
    local result, test, trace = run.new(), nil, {}
    local function finish_test()
      if test then
        run.add(result, names.java.test(test), "fail", nil, table.concat(trace, "\n"))
      end
    end
    for line, number in input:lines() do
      -- A failure's message may hold a diff, whose lines start the same way.
      local heading = line:match "^%-%-%- ([%w_$.]+::.*%S)" or line:match "^%-%-%- (%S+)%s*$"
      if heading and names.java.is_class(heading:match "^[^:]*") then
        finish_test()
        test, trace = heading, {}
      elseif test then
        trace[#trace + 1] = line
      elseif line:find "%S" then
        input:fail(number, "expected a line such as '--- p.CalcTest::testAdd'")
      end
    end
    finish_test()
    return result
  end,
}

return format
