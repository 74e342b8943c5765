local files = require "ordo.util.files"
local host = require "support.host"
local process = require "ordo.util.process"

-- It installs build/ordo, whichever executable runs the tests.
describe("an installation #unsanitized", function()
  it("runs its scripts on its corpora from any folder, and uninstalls whole", function()
    local root, elsewhere = host.folder(), host.folder()
    local function make(target)
      local outcome = process.run { "make", target, "DESTDIR=" .. root, "PREFIX=/opt" }
      assert(outcome.ok, outcome.errors)
    end
    local function installed(...)
      local outcome = process.run({ root .. "/opt/bin/ordo", ... }, { folder = elsewhere })
      assert(outcome.ok, outcome.errors)
      return outcome.output
    end

    make "install"
    local share = root .. "/opt/share/ordo"
    assert.equal(share .. "/corpora/java-fixes\n",
      installed("-e", "print(ordo.corpus 'java-fixes'.path)"))
    installed(share .. "/scripts/real_faults.lua", "java-fixes", "--quick", "--versions", "1",
      "--out", "study")
    assert.is_true(files.is_file(elsewhere .. "/study/index.html"))
    assert.is_true(files.is_file(share .. "/annotations/ordo/init.lua"))
    assert.matches("Permission is hereby granted", files.read(share .. "/licences/lua-lpeg"))
    assert.is_true(files.is_file(root .. "/opt/share/man/man1/ordo.1"))

    make "uninstall"
    assert.equal("", process.run { "find", root, "-type", "f" }.output)
  end)
end)

describe("the README's study", function()
  it("runs", function()
    local outcome = host.run({ "-" }, { input = files.read "README.md":match "```lua\n(.-)```" })
    assert.matches("\nadditional +0%.%d+ +0%.%d+ +0%.%d+\n", outcome.output)
  end)
end)
