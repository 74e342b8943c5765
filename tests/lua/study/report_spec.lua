local escape = require "ordo.util.escape"
local files = require "ordo.util.files"
local host = require "support.host"
local lists = require "ordo.util.lists"
local ordo = require "ordo"
local places = require "ordo.util.places"
local process = require "ordo.util.process"
local studies = require "support.studies"
local svg = require "support.svg"

local HOSTILE = {
  "<script>alert(1)</script>", "=cmd()", "a_b%c\\d", "`touch x`", "$(touch x)",
  "@macro", "+1+1", "-a",
  "'; system 'touch x", '"; system "touch x', "a\\", "\\input{/etc/passwd}", "[1]*^~#&|", "(x)",
  "100%s%n", "&amp;]]>", "{/Symbol a}", "\\U+0041 \\101", "日本 é þ", "*star*",
}

describe("a claim", function()
  local function judge(claim)
    claim.claim = "x"
    return ordo.report { title = "t" }:claim(claim)
  end
  local function verdict(claim)
    return (judge(claim))
  end
  local function interval(low, high)
    return { estimate = (low + high) / 2, low = low, high = high }
  end

  it("held only if the whole interval is in its range, and failed only if none is", function()
    assert.equal("held", verdict { ours = interval(0.1, 0.2), above = 0 })
    assert.equal("inconclusive", verdict { ours = interval(0, 0.2), above = 0 })
    assert.equal("did not hold", verdict { ours = interval(-0.2, 0), above = 0 })
    assert.equal("held", verdict { ours = interval(-0.2, -0.1), below = 0 })
    assert.equal("did not hold", verdict { ours = interval(0, 0), below = 0 })
    assert.equal("held", verdict { ours = interval(-1, 1), within = { -1, 1 } })
    assert.equal("inconclusive", verdict { ours = interval(-2, 2), within = { -1, 1 } })
    assert.equal("did not hold", verdict { ours = 2, within = { -1, 1 } })
  end)

  it("is inconclusive with no interval, and not testable with no figure", function()
    assert.equal("inconclusive", verdict { ours = { estimate = 1 }, above = 0 })
    assert.equal("not testable", verdict { above = 0 })
    assert.equal("not testable", verdict { verdict = "held" })
    assert.equal("held", verdict { verdict = "held", ours = "7 of 7" })
    assert.equal("not testable", verdict { ours = 0 / 0, above = 0 })
    assert.equal("not testable", verdict { ours = 1, above = 0, untestable = "no real faults" })
  end)

  it("names what it needs only when there is no figure", function()
    local report = ordo.report { title = "t" }
    report:claim { claim = "a", ours = 1, above = 0, needs = "mutants" }
    report:claim { claim = "b", above = 0, needs = "traces" }
    assert.matches("held +%-\n.*not testable +Needs traces%.", tostring(report))
  end)

  it("with a margin, is negligible when its interval is near no effect, on either side", function()
    local function direction(low, high, claim)
      claim.ours, claim.margin = interval(low, high), claim.margin or 0.02
      return verdict(claim)
    end
    assert.equal("negligible", direction(-0.008, 0.008, { above = 0 }))
    assert.equal("negligible", direction(0.005, 0.02, { above = 0 }))
    assert.equal("negligible", direction(0.45, 0.55, { below = 0.5, margin = 0.06 }))
    assert.equal("held", direction(0.005, 0.021, { above = 0 }))
    assert.equal("reversed", direction(-0.03, -0.001, { above = 0 }))
    assert.equal("reversed", direction(0.01, 0.03, { below = 0 }))
    assert.equal("open", direction(-0.045, 0, { above = 0 }))
    assert.equal("open", direction(-0.021, 0.01, { above = 0 }))
    assert.equal("held", direction(-0.01, 0.01, { within = { -0.02, 0.02 } }))
    assert.equal("held", direction(-0.01, 0.01, { above = -0.02, margin = 0 }))
    assert.equal("open", verdict { ours = { estimate = 0 }, above = 0, margin = 0.02 })
    assert.equal("not testable", direction(0, 0, { above = 0, untestable = "no warnings" }))
    assert.matches("expected 0 or more", host.failure(direction, 0, 0, { above = 0, margin = -1 }))
  end)

  it("with a margin, says whether the published number is in the interval", function()
    local function size(published)
      local claim = { ours = interval(0.01, 0.05), published = published, above = 0, margin = 0.02 }
      return select(2, judge(claim)).Size
    end
    assert.same({ "ours higher", "in interval", "in interval", "ours lower" },
      lists.map({ 0, 0.01, 0.05, 0.076 }, size))
    assert.is_nil(size "significant")
  end)

  it("that is a control is listed apart from the paper's claims", function()
    local report = ordo.report { title = "t" }
    report:claim { claim = "ours", ours = 1, above = 0, control = true }
    report:claim { claim = "theirs", ours = 1, above = 0 }
    assert.same({ "theirs" }, report:claims():column "Claim")
    assert.matches("theirs.*Our controls.*ours", tostring(report))
  end)

  it("needs a range or one of the four verdicts", function()
    assert.matches("`above`, `below` or `within`", host.failure(verdict, { ours = 1 }))
    assert.matches("did you mean 'held'", host.failure(verdict, { verdict = "hold" }))
  end)
end)

describe("a report", function()
  local work, page
  setup(function()
    local names = lists.map(HOSTILE, function(name) return ("%q"):format(name) end)
    work = studies.workspace("local names = {" .. table.concat(names, ",") .. "}" .. [[
      local results = ordo.study {
        grid = { test = names },
        run = function(_, _, rng) return { apfd = rng:float(), k = 1 } end,
      }
      local all, report = table.concat(names, " ") .. "\27[2J\255", ordo.report { title = names[1] }
      report:section(all)
      report:text(all)
      report:list(names)
      report:table("long", results, { caption = all })
      report:table("wide", results:pivot { columns = { "test", "k" }, value = "test" })
      local figure = ordo.plot.box(results, { x = "test", value = "apfd" })
      report:figure("box", figure, { caption = all })
      report:claim { claim = all, published = names[2], ours = 0.5, above = 0, note = all }
      report:write()
    ]])
    work:succeed("study.lua", "--out", "out")
    page = work:read "out/index.html"
  end)

  it("writes a file for each table and figure, and ends with the claims", function()
    assert.same({
      ".journal", "box.pdf", "box.svg", "claims.csv", "claims.md", "claims.tex", "index.html",
      "long.csv", "long.md", "long.tex", "report.txt", "study-1.results", "wide.csv", "wide.md",
      "wide.tex",
    }, files.list(work:path "out"))
    assert.matches('>Claims</h2>.*class="verdict held".*</table>\n</div>\n</body>', page)
    assert.is_false(files.is_file(work:path "x"))
  end)

  it("is one HTML file, in which names stay text", function()
    local tags = {}
    for tag in page:gmatch "<(%a%w*)" do
      tags[tag] = true
    end
    assert.equal("body caption div figcaption figure h1 h2 head html img li meta p style "
      .. "table tbody td th thead title tr ul", table.concat(lists.sorted_keys(tags), " "))
    assert.matches("<li>&lt;script&gt;alert(1)&lt;/script&gt;</li>", page, 1, true)
    local embedded = page:match 'src="data:image/svg%+xml,([^"]*)"':gsub("%%(%x%x)", function(hex)
      return string.char(tonumber(hex, 16))
    end)
    assert.same(svg.texts(work:read "out/box.svg"), (svg.texts(embedded)))
    local rest = page:gsub('src="data:[^"]*"', "")
    assert.is_nil(rest:find "src=" or rest:find "href=" or rest:find "url%(")
  end)

  it("keeps names from being formulas in a spreadsheet, or codes in a terminal", function()
    local csv = work:read "out/long.csv"
    for _, start in ipairs { "\n'=cmd(),", "\n'@macro,", "\n'+1+1,", "\n'-a,", "\na_b%c\\d," } do
      assert.matches(start, csv, 1, true)
    end
    assert.is_nil(work:read "out/wide.csv":find "[\n,]\"?[=+@-]")
    assert.is_nil(work:read "out/report.txt":find "[\27\255]")
  end)

  it("has LaTeX tables that compile and show the names unchanged #tools #needs:pdflatex", function()
    work:write("out/all.tex", "\\documentclass{article}\\usepackage{booktabs}\\begin{document}"
      .. "\\input{long}\\input{claims}\\clearpage\\input{wide}\\end{document}")
    local command = { "pdflatex", "-interaction=nonstopmode", "-no-shell-escape", "all.tex" }
    local compiled = process.run(command, { folder = work:path "out" })
    assert(compiled.ok, compiled.output)
    local shown = process.run { "pdftotext", "-layout", work:path "out/all.pdf", "-" }.output
    for _, name in ipairs { HOSTILE[1], "b%c\\d", "$(touch x)", HOSTILE[12], "[U+65E5]" } do
      assert.matches(name, shown, 1, true)
    end
    files.remove(work:path "out/all.pdf")
    for _, extension in ipairs { "tex", "aux", "log" } do
      files.remove(work:path("out/all." .. extension))
    end
  end)

  it("refuses names that would leave its folder or clash", function()
    local report, results = ordo.report { title = "t" }, ordo.results {}
    assert.matches("will name a file", host.failure(report.table, report, "../x", results))
    assert.matches("already has", host.failure(report.table, report, "claims", results))
  end)
end)

describe("a report with a summary", function()
  local work = studies.workspace [[
    local report = ordo.report { title = "t", brief = true }
    for _, title in ipairs { "One", "Two <b>", "Three" } do
      report:section(title)
      report:text(("long "):rep(10000))
    end
    report:claim { claim = "It works.", ours = 1, above = 0 }
    report:summary()
    report:text("Verdict: %s.", report:claims()[1].Verdict)
    report:section "Four"
    report:write()
  ]]

  it("prints only that, and opens its page with it and the contents", function()
    assert.equal("t\n=\n\nVerdict: held.\n", work:succeed("study.lua", "--out", "out").output)
    assert.matches("^t\n=\n\nVerdict: held.*Three.*Four", work:read "out/report.txt")
    local page, listed = work:read "out/index.html", {}
    assert.matches("</h1>\n<p>Verdict: held.</p>\n<nav", page)
    for id, heading in page:gmatch '<a href="#(.-)">(.-)</a>' do
      assert.matches(('<h2 id="%s">%s</h2>'):format(id, heading), page, 1, true)
      table.insert(listed, heading)
    end
    assert.same({ "One", "Two &lt;b&gt;", "Three", "Four", "What was run", "Claims" }, listed)
  end)

  it("prints everything when there is no folder for the rest", function()
    assert.matches("Verdict: held.*Three", work:succeed "study.lua".output)
  end)

  it("writes its files even if nothing reads what it prints", function()
    work:write("long.lua", (work:read "study.lua":gsub("brief = true", "")))
    process.run({ "sh", "-c", '"$0" long.lua --out piped | true', places.executable() },
      { folder = work.folder })
    assert.matches("Verdict: held", work:read "piped/index.html")
  end)
end)

describe("a report's macros", function()
  local work = studies.workspace [[
    local results = ordo.results {
      { project = "p", side = "a", v = 0.25 }, { project = "p", side = "b", v = 0.75 },
    }
    local report = ordo.report { title = "t" }
    if not os.getenv "WITHOUT" then
      report:macros { tests = 1200, name = "a_b%", mean = results:interval "v" }
      report:macros({ share = 0.125, loss = -0.5 }, { digits = "%" })
    end
    report:write()
  ]]

  it("print numbers, text and intervals, and go when the script drops them", function()
    work:succeed("study.lua", "--out", "out")
    local defined = {}
    for name, body in work:read "out/macros.tex":gmatch "\\newcommand{\\(%a+)}{(.-)}\n" do
      defined[name] = body
    end
    assert.same({
      tests = "1200", name = "a\\_b\\%", share = "12.5\\%", loss = "\\ensuremath{{-}}50.0\\%",
      mean = "0.500", meanLow = "--", meanHigh = "--", meanN = "1", meanProjects = "1",
    }, defined)
    work.environment = { WITHOUT = "1" }
    work:succeed("study.lua", "--out", "out")
    assert.is_false(files.is_file(work:path "out/macros.tex"))
  end)

  it("refuse names that LaTeX would", function()
    local report = ordo.report { title = "t" }
    assert.matches("only letters", host.failure(report.macros, report, { a12 = 1 }))
    report:macros { gain = 1 }
    assert.matches("defined twice", host.failure(report.macros, report, { gain = 2 }))
  end)
end)

describe("hostile names", function()
  it("stay text in every part of a plot", function()
    local marker = host.folder() .. "/x"
    local names = lists.copy(HOSTILE)
    local results = ordo.results(lists.map(names, function(name) return { name = name, v = 1 } end))
    for part, options in pairs {
      tic = { x = "name" }, legend = { x = "v", color = "name", series = "name" },
      panel = { x = "v", panel = "name" },
    } do
      options.value, options.title = "v", ("`touch %s`\nsystem 'touch %s'"):format(marker, marker)
      local texts, elements = svg.texts(ordo.plot.box(results, options):svg())
      for _, name in ipairs(names) do
        assert.is_true(lists.set(texts)[name], part .. ": " .. name)
      end
      assert.is_nil(elements.script)
    end
    assert.is_false(files.is_file(marker))
  end)

  it("stay one word each in a shell command", function()
    local command = "printf '%s\\n' " .. table.concat(lists.map(HOSTILE, escape.shell), " ")
    assert.equal(table.concat(HOSTILE, "\n") .. "\n",
      process.run({ "sh", "-c", command }, { folder = host.folder() }).output)
  end)
end)
