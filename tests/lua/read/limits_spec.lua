local files = require "ordo.util.files"
local host = require "support.host"
local ordo = require "ordo"
local process = require "ordo.util.process"
local reports = require "support.reports"

local refusal = reports.refusal
local MIB = 1 << 20

describe("reading", function()
  it("refuses XML entities, internal or external", function()
    for _, entity in ipairs { '"aaaa"', 'SYSTEM "other.xml"' } do
      assert.matches("entities are refused",
        refusal(("<!DOCTYPE testsuite [<!ENTITY a %s>]><testsuite>&a;</testsuite>"):format(entity)))
    end
  end)

  it("refuses deep nesting", function()
    assert.matches("limit of 200", refusal("<testsuite>" .. ("<a>"):rep(201)))
    assert.matches("limit of 200", refusal('{"runs":' .. ("["):rep(201)))
  end)

  it("refuses endless lines and texts", function()
    local endless = ("a"):rep(17 * MIB)
    assert.matches(":3: the line is longer than the limit of 16 MiB",
      refusal("a,b\n1,2\n" .. endless))
    assert.matches("limit of 16 MiB", refusal("<mutations><mutation><killingTest>" .. endless))
  end)

  it("lets a bare matrix have longer lines", function()
    assert.equal(17 * MIB, select(2, reports.read_text(("01"):rep(17 * MIB // 2)).value:size()))
    assert.same({ 8 }, reports.read_text("1 2\n" .. (" "):rep(17 * MIB) .. "7\n").value:row(2))
  end)

  it("refuses a small archive before it fills the memory", function()
    local results = ("{},"):rep(300) .. '{"%d":1},'
    local function packed(text) return process.run({ "gzip" }, { input = text }).output end
    local varied = table.concat(ordo.lists.map(ordo.lists.range(1000), function(number)
      return results:format(number)
    end))
    local archive = host.file("a.gz", packed '{"runs":[{"results":[[' .. packed(varied):rep(500))
    assert.matches("past the limit on memory", host.run { "inspect", archive }.errors)
  end)

  it("refuses a list of tests that is too long", function()
    local limits = require "ordo.read.limits"
    local most = limits.listed_tests
    finally(function() limits.listed_tests = most end)
    limits.listed_tests = 3
    assert.matches("past the limit of 3 lines", refusal "A#a\nA#b\nA#c\nA#d\n")
    assert.matches("past the limit of 3 lines", refusal(("A#a\0"):rep(4), { format = "names" }))
  end)

  it("refuses a table that is too wide", function()
    assert.matches("20,000 columns", refusal(("a,"):rep(20001) .. "\n" .. ("1,"):rep(20001)))
  end)

  it("passes over long output in a report", function()
    local output = ("x"):rep(17 * MIB)
    local report = '<testsuite><testcase name="a"/><system-out>%s</system-out></testsuite>'
    assert.same({ "a" }, reports.read_text(report:format(output)).value.tests)
  end)

  it("says that a report is cut short", function()
    assert.matches("cut short", refusal(files.read(reports.path "mutations.xml"):sub(1, 700)))
  end)

  it("takes gzipped files, and names a truncated one", function()
    local packed = process.run { "gzip", "-c", reports.path "metrics.csv" }.output
    assert.equal(4, reports.read_text(packed).value.rows)
    assert.matches("truncated", refusal(packed:sub(1, -20)))
  end)

  it("names what it cannot recognise", function()
    assert.matches("XML with the root <project>", refusal "<project/>")
    assert.matches(":2: there is a NUL byte, so this is binary data", refusal "a\n\0\1\2x")
    assert.matches("workbook", refusal "PK\3\4x")
    assert.matches("did you mean 'lcov'", refusal("x", { format = "lcv" }))
    assert.matches("did you mean 'format'", host.failure(ordo.read, "x", { fromat = "csv" }))
    assert.matches("No such file", host.failure(ordo.read, host.folder() .. "/absent"))
  end)
end)
