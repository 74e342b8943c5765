-- What a release offers, every later one must offer too.
local api = require "ordo.help.api"
local files = require "ordo.util.files"
local host = require "support.host"
local lists = require "ordo.util.lists"
local surface = require "support.surface"

describe("the public API", function()
  local released = {}
  for line in io.lines "tests/fixtures/api.txt" do
    released[#released + 1] = line
  end
  local function missing(wanted, from)
    local present = lists.set(from)
    return lists.filter(wanted, function(line) return not present[line] end)
  end
  local current
  setup(function() current = surface() end)

  it("keeps every released function, parameter, option and flag", function()
    -- What a release required may become optional.
    local required = lists.map(current, function(line) return (line:gsub("%?$", "")) end)
    assert.same({}, missing(missing(released, current), required))
  end)

  it("lists what is new, so that the next release keeps it", function()
    assert.same({}, missing(current, released), "add these lines to tests/fixtures/api.txt")
  end)

  it("documents every function and method", function()
    local bare = lists.filter(api.entries(), function(entry) return entry.doc.text == "" end)
    assert.same({}, lists.map(bare, function(entry) return entry.name end))
  end)

  it("is what the reference says", function()
    local written = require "ordo.help.reference" ()
    assert(files.read "docs/reference.md" == written, "run 'make reference'")
  end)
end)

describe("help", function()
  local function help(topic)
    return host.run { "-e", ("ordo.help(%s)"):format(topic) }.output
  end

  it("describes a function with its options", function()
    local page = help "ordo.additional"
    assert.matches("^ordo.additional%(coverage, options%?%)\n  Orders tests", page)
    assert.matches("%.reset%?: boolean.*%.weights%?", page)
  end)

  it("describes modules, objects, methods and techniques", function()
    assert.matches("ordo.stats.wilcoxon%(", help "ordo.stats")
    assert.matches("Matrix:merge%(into%)", help "ordo.matrix {}")
    assert.matches("^Matrix:row%(test%)", help "ordo.matrix {}.row")
    assert.matches("^ordo.techniques.total%(subject", help "ordo.techniques.total")
    assert.matches("did you mean 'Matrix:merge'", help "'Matrix:marge'")
  end)
end)
