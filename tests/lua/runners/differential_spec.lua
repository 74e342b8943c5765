-- scripts/differential.lua, on a project whose runner is a shell script.
local host = require "support.host"
local projects = require "support.projects"

local function check(extra)
  local project = projects.new {
    [".gitignore"] = "report.xml\ntrace*\n", ["code.sh"] = "  n = 2 + 1\n",
    check = [[
      grep -q '+ 1' code.sh || verdict='<failure/>'
      ]] .. extra .. [[

      echo "<testsuite><testcase name='sum'>$verdict</testcase></testsuite>" > report.xml
      test -z "$verdict"]],
  }
  local outcome = host.run { "scripts/differential.lua", project.folder, "--sources", "code.sh",
    "--reports", "report.xml", "--option=--junit=report.xml", "--", "sh", "check", "{order}" }
  assert.equal("", project:expect(0, "git status --porcelain").output)
  return outcome
end

describe("the differential check #needs:git", function()
  it("finds no difference where there is none", function()
    local outcome = check ""
    assert.matches("fault at code.sh:1 +exit 1.*1 tests, 4 steps.* 0 differences", outcome.output)
    assert.is_true(outcome.ok)
  end)

  it("finds another verdict, another exit status and a file left behind", function()
    local outcome = check [[test $1 = {order} || { verdict='<failure/>'; touch trace; }]]
    for _, difference in ipairs { "exit status: 1", "sum: fail, against pass", "./trace: there" } do
      assert.matches("DIFFERS " .. difference, outcome.output)
    end
    assert.is_false(outcome.ok)
  end)
end)
