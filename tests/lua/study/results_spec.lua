local files = require "ordo.util.files"
local host = require "support.host"
local ordo = require "ordo"

local function scores()
  return ordo.results({
    { project = "a", version = "1", technique = "x", apfd = 0.5 },
    { project = "a", version = "1", technique = "y", apfd = 0.75 },
    { project = "a", version = "2", technique = "x", apfd = 0.25 },
    { project = "a", version = "2", technique = "y" },
    { project = "b", version = "1", technique = "x", apfd = 0.125 },
    { project = "b", version = "1", technique = "y", apfd = 1.0 },
  }, { "project", "version", "technique" })
end

describe("a results table", function()
  it("gives rows and columns, with NaN as missing", function()
    local results = ordo.results { { b = 1, a = false }, { b = 0 / 0, c = "z" } }
    assert.same({ "a", "b", "c" }, results:columns())
    assert.same({ 2, { a = false, b = 1 }, { c = "z" } }, { #results, results[1], results[2] })
    assert.is_nil(results[3])
    assert.same({ false }, results:column "a")
  end)

  it("filters by values, lists and functions", function()
    local chosen = scores():where { project = "a", technique = { "x", "z" } }
    assert.same({ 0.5, 0.25 }, chosen:column "apfd")
    assert.equal(1, #scores():where(function(row) return not row.apfd end))
    assert.equal(0.125, scores():find { project = "b" }.apfd)
    assert.is_nil(scores():find { project = "c" })
  end)

  it("sorts stably, downwards on request, with missing values last", function()
    assert.same({ "y", "y", "x", "x", "x", "y" }, scores():sort "-apfd":column "technique")
    assert.same({ 0.5, 0.25, 0.125, 0.75, 1 }, scores():sort "technique":column "apfd")
  end)

  it("adds, renames and selects columns without changing the original", function()
    local original = scores()
    local changed = original:with { apfd = function(row) return (row.apfd or 0) * 2 end, k = 1 }
    assert.same({ score = 1, k = 1 }, changed:rename { apfd = "score" }:select { "score", "k" }[1])
    assert.same(scores()[1], original[1])
  end)

  it("groups, leaving missing values out of summaries", function()
    local grouped = scores():group("technique", {
      apfd = "mean", n = "count", scored = { "count", "apfd" }, top = { "max", "apfd" },
      projects = function(part) return #part:distinct "project" end,
    })
    assert.same({ technique = "y", apfd = 0.875, n = 3, scored = 2, top = 1, projects = 2 },
      grouped[2])
    local only_b = scores():group("project", function(part, key)
      return key.project == "b" and { rows = #part } or nil
    end)
    assert.same({ 1, { project = "b", rows = 2 } }, { #only_b, only_b[1] })
  end)

  it("pivots in order of first appearance", function()
    local pivot = scores():pivot { rows = "project", columns = "technique", value = "apfd" }
    assert.equal("project,x,y\na,0.375,0.75\nb,0.125,1\n", pivot:csv())
  end)

  it("joins as nested loops do", function()
    local rng = ordo.rng(1)
    local function random_rows(field)
      local rows = {}
      for index = 1, rng:integer(1, 12) do
        rows[index] = { a = rng:integer(3), b = rng:integer(2) == 1, [field] = index }
      end
      return rows
    end
    for _ = 1, 40 do
      local left, right, keep, expected = random_rows "l", random_rows "r", rng:integer(2) == 1, {}
      for _, one in ipairs(left) do
        local before = #expected
        for _, other in ipairs(right) do
          if one.a == other.a and one.b == other.b then
            expected[#expected + 1] = { a = one.a, b = one.b, l = one.l, r = other.r }
          end
        end
        expected[#expected + 1] = keep and #expected == before and one or nil
      end
      local joined = ordo.results(left):join(ordo.results(right), { keep = keep })
      assert.same(expected, { table.unpack(joined) })
    end
  end)

  it("works on no rows at all", function()
    local none = ordo.results {}
    assert.equal(0, #none:where { a = 1 }:sort "b":group("a", { b = "mean" }))
    assert.equal(0, #none:pivot { rows = "a", columns = "b", value = "c" })
    assert.is_nil(none:interval "apfd")
    assert.is_nil(none:compare("apfd", { a = 1 }, { a = 2 }))
  end)

  it("says what is wrong", function()
    local results = scores()
    assert.matches("did you mean 'apfd'", host.failure(results.column, results, "afpd"))
    assert.matches("got a table", host.failure(ordo.results, { { a = {} } }))
    assert.matches("list of rows", host.failure(ordo.results, { a = 1 }))
    assert.matches("two columns would be named 'version'",
      host.failure(results.join, results, results, { on = "project" }))
    assert.matches("value 1 is x", host.failure(results.group, results, {}, { technique = "mean" }))
  end)
end)

describe("intervals and comparisons", function()
  it("weigh projects or versions equally", function()
    local x = scores():where { technique = "x" }
    assert.equal(0.25, x:interval "apfd".estimate)
    assert.near(0.875 / 3, x:interval("apfd", { over = "versions" }).estimate, 1e-12)
  end)

  it("do not count repeats as samples", function()
    local repeated = scores():append(scores()):append(scores()):append(scores())
    assert.same(scores():interval "apfd", repeated:interval "apfd")
    local sides = { { technique = "y" }, { technique = "x" } }
    assert.same(scores():compare("apfd", table.unpack(sides)),
      repeated:compare("apfd", table.unpack(sides)))
  end)

  it("resample projects, so many versions of two projects stay uncertain", function()
    local rows = {}
    for version = 1, 100 do
      rows[version] = { project = "p" .. version % 2, version = version, apfd = version % 2 }
    end
    local results, expected = ordo.results(rows), { estimate = 0.5, low = 0, high = 1, n = 100 }
    assert.same(expected, results:interval("apfd", { resamples = 200 }))
    local function mean(drawn) return drawn:mean "apfd" end
    assert.same(expected, results:interval(mean, { resamples = 200 }))
  end)

  it("pair only the subjects that have both sides", function()
    local comparison = scores():compare("apfd", { technique = "y" }, { technique = "x" })
    assert.same({
      estimate = 0.5625, low = 0.25, high = 0.875, n = 2, a = 0.875, b = 0.3125, p = 0.5, a12 = 1,
      effect = "large",
    }, comparison)
  end)
end)

describe("the printed forms", function()
  local results = ordo.results({
    { name = "a_b", n = 12, apfd = 0.5, p = 0.00001 }, { name = "c", n = 3, apfd = -0.0001 },
  }, { "name", "n" })
  local format = { digits = { apfd = 2, p = "p" }, bold = function(row, column)
    return column == "apfd" and row.n == 12
  end }

  it("are text", function()
    assert.equal([[
name   n   apfd       p
----  --  -----  ------
a_b   12  0.50*  <0.001
c      3  0.00        -
]], results:text(format))
  end)

  it("are Markdown", function()
    assert.equal([[
| name | n | apfd | p |
| --- | --: | --: | --: |
| a\_b | 12 | **0.50** | &lt;0.001 |
| c | 3 | 0.00 | - |
]], results:markdown(format))
  end)

  it("are LaTeX", function()
    assert.equal([[
\begin{tabular}{lrrr}
\toprule
name & n & apfd & p \\
\midrule
a\_b & 12 & \textbf{0.50} & \textless{}0.001 \\
c & 3 & 0.00 & - \\
\bottomrule
\end{tabular}
]], results:latex(format))
  end)

  it("are LaTeX floats that each fit a page, and lose no row", function()
    local long = results
    for _ = 1, 6 do
      long = long:append(long)
    end
    local latex = long:latex { caption = "Long." }
    assert.equal(3, select(2, latex:gsub("Continued", "")))
    assert.equal(64, select(2, latex:gsub("\nc & 3", "")))
  end)

  it("are CSV with every digit", function()
    assert.equal('a,b\n0.30000000000000004,"x,""y"""\n-1,\n',
      ordo.results { { a = 0.1 + 0.2, b = 'x,"y"' }, { a = -1 } }:csv())
  end)

  it("nest a pivot's headings and keep its emphasis", function()
    local pivot = scores():with { best = function(row) return row.apfd == 1 end }
    pivot = pivot:pivot {
      rows = "version", columns = { "project", "technique" }, value = "apfd", bold = "best",
    }
    assert.equal([[
         a             b
version      x      y      x       y
-------  -----  -----  -----  ------
1        0.500  0.750  0.125  1.000*
2        0.250      -      -      -
]], pivot:text())
    assert.matches("\\multicolumn{2}{c}{b}", pivot:latex(), 1, true)
  end)
end)

describe("stored results", function()
  it("come back exactly", function()
    local rows = {
      { a = 1, b = 1.0, c = "x\0\255", d = false },
      { a = math.mininteger, b = 0.1 + 0.2, e = math.huge },
      {},
    }
    local path = host.folder() .. "/x.results"
    ordo.results(rows, { "c" }):save(path)
    local loaded = ordo.results(path)
    assert.same(rows, { table.unpack(loaded) })
    assert.same({ "c", "a", "b", "d", "e" }, loaded:columns())
    assert.same({ "integer", "float" }, { math.type(loaded[1].a), math.type(loaded[1].b) })
  end)

  it("of format 1 still load", function()
    local loaded = ordo.results "tests/fixtures/stored/format-1.results"
    assert.equal("project,version,k,apfd,note\np,1,1,0.25,first\np,1,2,0.5,\n", loaded:csv())
    local about = loaded:about()
    assert.same({ "fixture", 7, 4 }, { about.study, about.seed, about.cells })
    assert.equal("project,version,reason,cells\np,1,too few,1\n", loaded:skipped():csv())
    assert.equal("p 1 k=4", loaded:failures()[1].cell)
  end)

  it("are refused with any bit flipped or any end cut off", function()
    local path = host.folder() .. "/x.results"
    scores():save(path)
    local bytes, rng = files.read(path), ordo.rng(1)
    local function assert_refused(damaged)
      assert(io.open(path, "wb")):write(damaged):close()
      assert.matches(path, host.failure(ordo.results, path), 1, true)
    end
    for at = 1, #bytes do
      local flipped = string.char(bytes:byte(at) ~ 1 << rng:integer(0, 7))
      assert_refused(bytes:sub(1, at - 1) .. flipped .. bytes:sub(at + 1))
      assert_refused(bytes:sub(1, at - 1))
    end
  end)
end)

describe("a results table from CSV", function()
  local function rows(text)
    return { table.unpack(ordo.results(host.file("r.csv", text))) }
  end

  it("is the table that was written", function()
    local written = ordo.results({
      { version = "1.10", by = "none", apfd = 0.1 + 0.2, best = true, name = '=a,"b"\nc' },
      { version = "2", by = "1", apfd = math.huge, best = false, count = -3 },
    }, { "version", "by" })
    local read = ordo.results(host.file("r.csv", written:csv()))
    assert.same(written:columns(), read:columns())
    assert.same({ written[1], written[2] }, { read[1], read[2] })
  end)

  it("may come from R or a spreadsheet", function()
    assert.same({ { row = 1, apfd = 0.5, ok = true }, { row = 2, ok = false } },
      rows '"","apfd","ok"\n"1",0.5,TRUE\n"2",NA,FALSE\n')
    assert.same({ { project = "a", apfd = 0.5 }, { project = "b", apfd = 1.25 } },
      rows "\u{feff}My scores;\r\n\r\nproject;apfd\r\na;0,5\r\n;\r\nb;1,25\r\n")
    assert.matches("r.csv: two columns are named 'a'", host.failure(rows, "a,a\n1,2\n"))
  end)
end)

describe("the unit of a mean", function()
  local repeated = scores():append(scores():where { project = "a", version = "1" })
  local function pivot(over)
    return repeated:pivot { columns = "technique", value = "apfd", over = over }
  end

  it("can be the same in a pivot as in a comparison", function()
    assert.near((0.5 + 0.5 + 0.25 + 0.125) / 4, pivot()[1].x, 1e-12)
    for over, mean in pairs { versions = (0.5 + 0.25 + 0.125) / 3, projects = 0.25 } do
      assert.near(mean, pivot(over)[1].x, 1e-12)
      local same = { technique = "x" }
      assert.near(mean, repeated:compare("apfd", same, same, { over = over }).a, 1e-12)
    end
    assert.matches("did you mean 'projects'", host.failure(pivot, "project"))
  end)

  it("is printed", function()
    assert.matches("mean over rows", tostring(pivot()))
    for _, form in ipairs { "text", "markdown", "html", "latex" } do
      local kept = pivot "projects":sort "x":rename { x = "z" }
      assert.matches("mean over projects", kept[form](kept))
    end
    assert.matches("the mean over projects %(3 subjects%)", tostring(repeated:interval "apfd"))
  end)
end)

describe("a table for a paper", function()
  local cells = ordo.results {
    { row = "r", unit = "m", by = "T", apfd = 0.5, p = 0.004 },
    { row = "r", unit = "s", by = "T", apfd = 0.7004, p = 0.3 },
    { row = "r", unit = "m", by = "A", apfd = 0.7001 },
    { row = "q", unit = "m", by = "T", apfd = 0.1, p = 0.04 },
  }
  local pivot = cells:pivot { rows = "row", columns = { "unit", "by" }, value = "apfd" }

  it("groups nested headings", function()
    assert.same({ "row", "m T", "m A", "s T" }, pivot:columns())
    assert.matches("\\multicolumn{2}{c}{m}", pivot:latex(), 1, true)
  end)

  it("sets the best values in bold, with those that print the same", function()
    local function bold(format)
      local found = {}
      for value in pivot:latex(format):gmatch "\\textbf{(.-)}" do
        found[#found + 1] = value
      end
      return table.concat(found, " ")
    end
    assert.equal("0.700 0.700 0.100", bold { best = "highest" })
    assert.equal("0.7004 0.1000", bold { best = "highest", digits = 4 })
    assert.equal("0.700 0.700 0.100", bold { best = "lowest", best_in = "column" })
    assert.equal("0.500", bold { best = { ["m T"] = "highest" } })
  end)

  it("takes a label, both columns of the page, and stars for p-values", function()
    local starred = cells:pivot { rows = "row", columns = { "unit", "by" }, value = "apfd",
      marks = "p" }
    local latex = starred:latex { caption = "Means.", label = "tab:a_b", wide = true }
    assert.matches("^\\begin{table%*}.*\\caption{Means%. .*0%.05.*}\\label{tab:a_b}", latex)
    assert.matches("0.500\\textsuperscript{\\rlap{{*}{*}}", latex, 1, true)
    assert.matches("0.500<sup>**</sup>", starred:html(), 1, true)
    assert.matches("0.100%* .*\n", starred:text())
    assert.matches("need a `caption`", host.failure(pivot.latex, pivot, { label = "x" }))
    assert.matches("only letters", host.failure(pivot.latex, pivot, { label = "}", caption = "" }))
  end)
end)
