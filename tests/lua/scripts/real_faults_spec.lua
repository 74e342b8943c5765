local files = require "ordo.util.files"
local lists = require "ordo.util.lists"
local ordo = require "ordo"
local papers = require "support.papers"
local shared = require "support.shared"
local synthetic = require "support.synthetic_pairs"

local GREEDY = {
  total = { source = "dynamic", strategy = "total" },
  additional = { source = "dynamic", strategy = "additional", reset = false },
  ["additional, reset"] = { source = "dynamic", strategy = "additional" },
}
local KINDS = { real = "regression", mutant = "mutant" }

local function fields(pair)
  return {
    project = pair.project, version = pair.version, coverage = synthetic.matrix(pair, "dynamic"),
    faults = {
      fixed = synthetic.matrix(pair, "regression"), mutant = synthetic.matrix(pair, "mutant"),
    },
  }
end

describe("scripts/real_faults.lua on synthetic versions", function()
  local PAIRS =
    { synthetic.pair("a", "1", 11), synthetic.pair("a", "2", 3), synthetic.pair("b", "1", 6) }
  local corpus, out, scores

  setup(function()
    corpus = papers.corpus(lists.map(PAIRS, fields))
    out = papers.run_and_draw("real_faults", corpus, "--quick", "--samples", "12")
    scores = out:results "scores"
  end)

  it("scores the greedy techniques on both kinds as a naive model does", function()
    for _, pair in ipairs(PAIRS) do
      local own = scores:where { project = pair.project, version = pair.version }
      for technique, rules in pairs(GREEDY) do
        local order = synthetic.order(pair.tests, rules)
        for kind, field in pairs(KINDS) do
          local row = own:find { technique = technique, kind = kind, count = "all" }
          assert.near(synthetic.apfd(order, { field }), row.apfd, 1e-12)
        end
        local singles = own:where { technique = technique, kind = "real", count = 1 }:column "apfd"
        local positions =
          lists.map(singles, function(apfd) return math.floor((1 - apfd) * 22 + 1) end)
        local expected = synthetic.positions(order, { "regression" })
        table.sort(positions)
        table.sort(expected)
        assert.same(expected, positions)
      end
    end
  end)

  it("never pads a sample, and repeats only the randomised techniques", function()
    local function counts(version, kind)
      return scores:where { project = "a", version = version, kind = kind }:distinct "count"
    end
    assert.same({ "all", 1, 5, 10 }, counts("1", "real"))
    assert.same({ "all", 1 }, counts("2", "real"))
    assert.same({ 1 }, scores:where { technique = { "total", "additional" } }:distinct "run")
    assert.same({ 1, 2, 3 }, scores:where { technique = "GA" }:distinct "run")
  end)

  it("gives Table 4's A12 by counting pairs, and Table 5's where versions allow it", function()
    local function a12(condition)
      local rows, wins = scores:where(condition), 0
      local ours = rows:where { technique = "additional" }:column "apfd"
      local baseline = rows:where { technique = "baseline" }:column "apfd"
      for _, x in ipairs(ours) do
        for _, y in ipairs(baseline) do
          wins = wins + (x > y and 1 or x == y and 0.5 or 0)
        end
      end
      return ("%.2f"):format(wins / (#ours * #baseline))
    end
    local function cell(name, column)
      return out:table(name):find { data = "ours", project = "a" }[column]:sub(5)
    end
    assert.equal(a12 { project = "a", kind = "real", count = 1 }, cell("table4", "additional real"))
    for _, count in ipairs { 1, 5, 10 } do
      assert.equal(a12 { project = "a", kind = "real", count = count },
        cell("table5a", "additional " .. count))
    end
    local versions = out:table "versions-by-size":find { project = "a" }
    assert.same({ 2, 1, 2 }, { versions["real 1"], versions["real 10"], versions["mutant 10"] })
    assert.equal("(L) 0.96", out:table "table5b":find { project = "Lang" }["additional 10"])
  end)

  it("turns APFD into Table 3's numbers of tests", function()
    local expected = 0
    for _, technique in ipairs { "total", "additional" } do
      local positions =
        synthetic.positions(synthetic.order(PAIRS[3].tests, GREEDY[technique]), { "regression" })
      expected = expected + lists.sum(positions) / #positions / 4
    end
    local searches = scores:where {
      project = "b", kind = "real", count = 1, technique = { "GA", "random search" },
    }
    expected = expected + ((1 - searches:mean "apfd") * 22 + 0.5) / 2
    assert.near(expected, out:table "table3":find { project = "b" }.real, 1e-9)
  end)

  it("sets each technique against random order, and shows random order's own gap", function()
    local function mean(technique, kind)
      local rows = scores:where { technique = technique, kind = kind, count = "all" }
      return rows:group("project", { apfd = "mean" }):mean "apfd"
    end
    local function shown(technique, column)
      local row = out:table "headline-controls":find { ["Our control"] = technique }
      return tonumber(row[column]:match "%S+")
    end
    assert.near(mean("baseline", "mutant") - mean("baseline", "real"),
      shown("random order", "APFD, mutant - real"), 5e-4)
    for kind in pairs(KINDS) do
      assert.near(mean("total", kind) - mean("baseline", kind),
        shown("total", "over random, " .. kind), 5e-4)
    end
  end)

  it("counts killed mutants only, and the trigger tests of each kind", function()
    assert.equal(12, out:table "table2":find { project = "b" }["killed mutants"])
    local row = out:table "triggers":find { project = "b" }
    for kind, faults in pairs { real = 6, mutant = 12 } do
      local kills = lists.map(PAIRS[3].tests, function(test)
        return #lists.sorted_keys(test[KINDS[kind]])
      end)
      assert.near(lists.sum(kills) / faults, row[kind], 1e-12)
    end
  end)

  it("measures the change in spread within the one project that has ten faults", function()
    local rows, change = scores:where { project = "a", version = "1", kind = "real" }, 0
    for _, technique in ipairs { "total", "additional" } do
      for count, sign in pairs { [1] = -1, [10] = 1 } do
        local values = rows:where { technique = technique, count = count }:column "apfd"
        local mean = lists.sum(values) / #values
        local squares = lists.sum(lists.map(values, function(x) return (x - mean) ^ 2 end))
        change = change + sign * math.sqrt(squares / (#values - 1)) / 2
      end
    end
    local claim = out:claim "Ten real faults vary less"
    assert.near(change, claim.Ours, 5e-4)
    assert.equal("open", claim.Direction)
  end)

  it("has an example of one page that draws Figure 1", function()
    local example = papers.run_and_draw("examples/real_faults_figure", corpus, "--quick")
    assert.is_true(papers.lines "examples/real_faults_figure" <= 60 and example:has "figure1.svg")
    local rows = example:results "study-1":where { project = "b", kind = "real" }
    for _, technique in ipairs { "total", "additional" } do
      local order = synthetic.order(PAIRS[3].tests, GREEDY[technique])
      assert.near(synthetic.apfd(order, { "regression" }),
        rows:where { technique = technique }:mean "apfd", 1e-12)
    end
  end)

  it("finds a better APLC on a larger budget", function()
    for _, rows in out:table "budgets":groups { "kind", "technique" } do
      assert.same({ 50, 200 }, rows:column "budget")
      assert.is_true(rows[2].APLC > rows[1].APLC)
    end
  end)

  it("marks the figures, and gives the same bytes on one worker", function()
    for _, name in ipairs { "figure1", "figure2a", "figure2b" } do
      local svg = files.read(("%s/%s.svg"):format(out.folder, name))
      assert(svg:find "✓[NSML]" or svg:find "✗[NSML]", name)
    end
    local again =
      papers.run_and_draw("real_faults", corpus, "--quick", "--samples", "12", "--jobs", "1")
    assert.same({}, out:differences(again))
  end)

  it("writes LaTeX that compiles #tools #needs:pdflatex #unsanitized", function()
    assert.is_true(out:compile_tables() > 10)
  end)
end)

describe("scripts/real_faults.lua on a corpus shaped like defects4j", function()
  local PROJECTS = { "Chart", "Cli", "Closure", "Codec", "Csv", "Gson", "Lang" }
  local OTHER_BUGS = { Chart = 4, Lang = 9 }
  local pairs_of, out, scores = {}, nil, nil

  setup(function()
    local bugs = lists.map(PROJECTS, function(project)
      local others = OTHER_BUGS[project]
      local pair = synthetic.pair(project, "1", 1 + (others or 0))
      local real = synthetic.matrix(pair, "regression")
      pairs_of[project] = pair
      return {
        project = project, version = "1",
        coverage = {
          { release = "new", matrix = synthetic.matrix(pair, "dynamic") },
          { release = "old", matrix = synthetic.matrix(pair, "static") },
        },
        faults = {
          real = real:select { units = { 1 } },
          mutant = others and synthetic.matrix(pair, "mutant"),
          ["other-real"] = others and real:select { units = { table.unpack(real:units(), 2) } },
        },
      }
    end)
    out = papers.run_and_draw("real_faults", papers.corpus(bugs, "defects4j"), "--quick",
      "--samples", "1", "--coverage", "fixed")
    scores = out:results "scores"
  end)

  it("joins a version's bug with other bugs of its project, where it has enough", function()
    for project, count in pairs { Chart = 5, Lang = 10 } do
      -- The coverage of the fixed version was made from the synthetic pair's static coverage.
      local order = synthetic.order(pairs_of[project].tests, { source = "static" })
      local real = scores:where { project = project, kind = "real", technique = "total" }
      assert.near(synthetic.apfd(order, { "regression" }), real:find { count = count }.apfd, 1e-12)
    end
    assert.same({ 1, 1, 0 },
      lists.map({ "real 1", "real 5", "real 10" }, function(column)
        return out:table "versions-by-size":find { project = "Chart" }[column]
      end))
  end)

  it("sets the paper's row under ours, project by project", function()
    for _, name in ipairs { "table2", "table3", "table4", "table5a", "table5b" } do
      local rows = out:table(name):head(2)
      assert.same({ { "Chart", "Chart" }, { "ours", "published" } },
        { rows:column "project", rows:column "data" }, name)
    end
    assert.equal("(L) 0.75", out:table "table4"[2]["additional mutant"])
    assert.equal(703.4, out:table "table3"[2].real)
  end)

  it("runs the searches less often where the paper has no results, and judges its five apart",
    function()
      local searches = scores:where { technique = "GA" }
      assert.same({ 1, 2, 3 }, searches:where { project = "Lang" }:distinct "run")
      assert.same({ 1 }, searches:where { project = "Closure" }:distinct "run")
      assert.same({ "3 subjects of 3 projects", "4 subjects of 4 projects" },
        out:table "headline-by-share":distinct "Subjects")
    end)

  it("draws six projects to a figure, and each project once", function()
    local drawn = lists.map({ "figure1.svg", "figure1-2.svg" }, function(name)
      local svg = out:read(name)
      return #lists.filter(PROJECTS, function(each) return svg:find(">" .. each .. "[< ]") end)
    end)
    assert.same({ 6, 1 }, drawn)
    -- Table 3 has 818.9 and 611.4 of 1960.8 tests.
    assert.matches(">Lang (paper: real 0.58, mutant 0.69)<", out:read "figure1.svg", 1, true)
  end)
end)

describe("scripts/real_faults.lua on one subject of coverage and faults", function()
  local UNTESTABLE = { real = "With mutants, prioritization", mutant = "With real faults, it" }
  for kind, claim in pairs(UNTESTABLE) do
    it("runs with only " .. kind .. " faults, and tests no claim that needs others", function()
      local out = papers.run("real_faults", papers.corpus { {
        coverage = ordo.matrix { { 1 }, { 1, 2 }, { 3 } },
        faults = { [kind] = ordo.matrix { {}, {}, { 1 } } },
      } }, "--quick")
      assert.near(1 / 6, out:table "gains":find { technique = "total" }.APFD, 1e-12)
      for _, words in ipairs { claim, "A mutant gives a higher", "That is significant" } do
        assert.equal("not testable", out:claim(words).Direction)
      end
    end)
  end
end)

shared.describe("scripts/real_faults.lua on Defects4J+M #slow #needs:h5dump", function()
  it("agrees with a separate implementation, and marks what the data cannot test", function()
    local out = papers.run("real_faults", shared.path "defects4j-m/Lang", "--quick")
    local scores, checked = out:results "scores", 0
    local columns = {
      total = "first_total", additional = "first_additional_no_reset",
      ["additional, reset"] = "first_additional",
    }
    for _, row in ipairs(shared.tsv "defects4j-m.expected.tsv") do
      for technique, column in pairs(columns) do
        local ours = scores:find {
          project = row.project, version = row.bug, technique = technique, kind = "real", count = 1,
        }
        if ours then
          assert.near(1 - (row[column] - 0.5) / row.tests, ours.apfd, 1e-12)
          checked = checked + 1
        end
      end
    end
    assert.equal(6, checked)
    assert.same({ "real", "mutant" }, scores:where { count = 10 }:distinct "kind")
    assert.matches("dynamic method coverage", out:prose())
    assert.matches("can only be approximated", out:prose())
    assert.equal("not testable", out:claim "A mutant gives a higher".Direction)
  end)

  it("refuses a folder of kill maps that is not there", function()
    local refused =
      papers.try("real_faults", shared.path "defects4j-m/Lang/5", "--mutants", "nowhere")
    assert.equal(1, refused.code)
    assert.matches("there is no folder nowhere", refused.errors)
  end)
end)
