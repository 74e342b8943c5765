-- What release c5e3c90 gave, every later one must give. The fixtures are that release's output.
local bytes = require "ordo.core.bytes"
local files = require "ordo.util.files"
local host = require "support.host"
local process = require "ordo.util.process"

local RELEASE, FIXTURES = "c5e3c90", "tests/fixtures/release/"

-- Each line of the fixture has a file's CRC-32 and its path.
local function assert_unchanged(fixture, folder)
  for sum, path in files.read(FIXTURES .. fixture):gmatch "(%x+) (%S+)" do
    assert.equal(sum, ("%08x"):format(bytes.crc32(files.read(folder .. "/" .. path))), path)
  end
end

describe("the last release's", function()
  it("techniques give the same order for the same seed", function()
    local expected, command = files.read(FIXTURES .. "orders.txt"), { FIXTURES .. "orders.lua" }
    for name in expected:gmatch "(%S+)[^\n]*" do
      command[#command + 1] = name
    end
    local outcome = host.run(command)
    assert.equal(expected, outcome.output, outcome.errors)
  end)

  it("corpora are the same bytes", function()
    assert_unchanged("corpora.txt", "corpora")
  end)

  it("paper scripts write the same tables #unsanitized #needs:git-history", function()
    local folder = host.folder()
    local archive = { "git", "archive", "--output", folder .. "/scripts.tar", RELEASE, "scripts" }
    assert.equal("", process.run(archive).errors)
    assert.is_true(process.run({ "tar", "xf", "scripts.tar" }, { folder = folder }).ok)
    for _, script in ipairs { "qtep", "real_faults" } do
      local outcome = host.run({ ("scripts/%s.lua"):format(script), "--quick", "--out", script },
        { folder = folder })
      assert(outcome.ok, outcome.errors)
    end
    assert_unchanged("tables.txt", folder)
  end)
end)
