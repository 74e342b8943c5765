-- No call from Lua may crash the host. These run in processes of their own, where a crash shows.
local host = require "support.host"

describe("misuse", function()
  it("of every binding and public function raises Lua errors", function()
    local script = require "ordo.util.files".absolute "tests/lua/support/misuse.lua"
    local outcome = host.run({ script }, { folder = host.folder(), timeout = 300 })
    assert.equal(0, outcome.code, outcome.errors:sub(-2000))
    assert.is_true(tonumber(outcome.output:match "(%d+) calls raised\n$") > 10000)
  end)

  it("of a count is refused before it fills the memory", function()
    assert.matches("100000000 at most", host.failure(require "ordo".lists.range, 1 << 40))
  end)

  it("of a closed object raises", function()
    local stream = require "ordo.core.stream".open(host.file("a.txt", "a"))
    stream:close()
    assert.matches("closed", host.failure(stream.read, stream))
    local matrix = require "ordo".matrix { { 1 } }
    debug.getmetatable(matrix).__gc(matrix)
    assert.matches("freed", host.failure(require "ordo".additional, matrix))
  end)

  -- The sanitizers reserve more address space than any such limit allows.
  it("of memory is a Lua error #unsanitized", function()
    local code = [[
      local wide = ordo.matrix({ { 1 }, { 99999999 } }, { units = 99999999 })
      print(pcall(wide.column_counts, wide))
      print(#ordo.total(ordo.matrix { { 1 } }))]]
    local outcome = require "ordo.util.process".run {
      "sh", "-c", 'ulimit -v 300000; exec "$0" -e "$1"',
      require "ordo.util.places".executable(), code,
    }
    assert.matches("^false\t[^\n]*not enough memory\n1\n$", outcome.output)
  end)
end)
