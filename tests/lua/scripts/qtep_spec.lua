local host = require "support.host"
local lfs = require "lfs"
local lists = require "ordo.util.lists"
local ordo = require "ordo"
local papers = require "support.papers"
local shared = require "support.shared"
local synthetic = require "support.synthetic_pairs"

local QUICK_WEIGHTS = 5
local MEAN_WEIGHTS = { static = { 16.7, 13.1 }, dynamic = { 18.7, 11.6 } }

local function expected_apfd(pair, name, scenario_name, flagged, class, method)
  local variant, scenario = ordo.variant.parse(name), ordo.variant.parse(scenario_name)
  local tests = scenario.tests == "all" and pair.tests or pair.old
  function variant.weight(unit)
    return 1 + (flagged[unit:match "^[^#]*"] and class or 0)
      + (flagged[unit:match "^[^:]*"] and method or 0)
  end
  tests = scenario.by == "class" and synthetic.by_class(tests) or tests
  return synthetic.apfd(synthetic.order(tests, variant), { "regression", "new-mutant" })
end

local function best_weights(pair, name, suite, flagged)
  local best, weights = -1, nil
  flagged = flagged or synthetic.FLAGGED
  for class = 1, QUICK_WEIGHTS do
    for method = 1, QUICK_WEIGHTS do
      local sum = expected_apfd(pair, name, "C-" .. suite, flagged, class, method)
        + expected_apfd(pair, name, "M-" .. suite, flagged, class, method)
      if sum > best + 1e-9 then
        best, weights = sum, { class, method }
      end
    end
  end
  return weights
end

-- Every trigger of project a fails inside C2.a and C4.b. Those of b fail in an assertion.
local function with_traces(pair)
  local fields, run = synthetic.fields(pair), { tests = {}, verdicts = {}, traces = {} }
  local frames = pair.project == "a"
    and "\n\tat p.C2.a(C2.java:1)\n\tat app//p.C4.b(C4.java:5)" or ""
  for i, test in ipairs(pair.tests) do
    run.tests[i], run.verdicts[i] = test.name, next(test.regression) and "fail" or "pass"
    run.traces[i] = next(test.regression)
      and "java.lang.Error: p.C1.a() failed" .. frames .. "\n\tat p.T1Test.t(T1Test.java:3)"
  end
  fields.runs = { new = run }
  fields.facts = {
    inspections = { BF = { seconds = 3, peak_memory = 5 << 20 } },
    regression = { grouping = { ["p.C1 p.C3"] = "repair", ["p.T2Test"] = "test class" } },
  }
  fields.change = { methods = { "p.C3#b()", "p.C6#a()" } }
  -- The first rule was in FindBugs, and the second came with SpotBugs 4.8.
  fields.warnings.tool = "SpotBugs"
  fields.warnings[1].rule, fields.warnings[2].rule = "NP_ALWAYS_NULL", "CT_CONSTRUCTOR_THROW"
  return fields
end

describe("scripts/qtep.lua on synthetic pairs #unsanitized", function()
  local PAIRS = {
    synthetic.pair("a", "1", 2), synthetic.pair("a", "2", 3),
    synthetic.pair("b", "1", 1), synthetic.pair("b", "2", 2),
  }
  local corpus, out, scores

  local function score(pair, variant, scenario, weighting)
    return scores:find {
      project = pair.project, version = pair.version, variant = variant, scenario = scenario,
      weighting = weighting,
    }.apfd
  end

  local function each_case(inspection, check)
    for _, pair in ipairs(PAIRS) do
      for _, variant in ipairs(ordo.variant.list { inspection = inspection }) do
        for _, scenario in ipairs(ordo.variant.scenarios()) do
          check(pair, variant, scenario, MEAN_WEIGHTS[ordo.variant.parse(variant).source])
        end
      end
    end
  end

  setup(function()
    corpus = papers.corpus(lists.map(PAIRS, with_traces))
    out = papers.run_and_draw("qtep", corpus, "--quick", "--tune-all")
    scores = out:table "scores"
  end)

  it("scores the eight baselines in the four scenarios as a naive model does", function()
    each_case("none", function(pair, variant, scenario)
      assert.near(expected_apfd(pair, variant, scenario, {}),
        score(pair, variant, scenario, "tuned"), 1e-12)
    end)
  end)

  it("weights by the paper's means, for both inspections and the largest units", function()
    local cases = {
      { "BF", "default", synthetic.FLAGGED },
      { "DP", "default", lists.set { "p.C4", "p.C5", "p.C6" } },
      { "BF", "largest", lists.set { "p.C6", "p.C5", "p.C6#a()", "p.C5#a()" } },
    }
    for _, case in ipairs(cases) do
      each_case(case[1], function(pair, variant, scenario, weights)
        assert.near(expected_apfd(pair, variant, scenario, case[3], table.unpack(weights)),
          score(pair, variant, scenario, case[2]), 1e-12)
      end)
    end
  end)

  it("tunes on a project's first pair, takes the smallest best weights, and uses them", function()
    local tuning, raised = out:results "tuning", 0
    for _, variant in ipairs { "JMT-BF", "JSA-BF", "DST-BF", "DMA-BF" } do
      for suite, tests in pairs { R = "regression", RN = "all" } do
        local weights = best_weights(PAIRS[1], variant, suite)
        local row = tuning:find { project = "a", variant = variant, tests = tests }
        assert.same({ "1", weights[1], weights[2] }, { row.version, row.class, row.method })
        local scenario = "M-" .. suite
        assert.near(
          expected_apfd(PAIRS[2], variant, scenario, synthetic.FLAGGED, table.unpack(weights)),
          score(PAIRS[2], variant, scenario, "tuned"), 1e-12)
        raised = raised + (weights[1] + weights[2] > 2 and 1 or 0)
      end
    end
    assert.is_true(raised > 0)
  end)

  it("tunes every pair for Figure 2 if asked", function()
    local tuning = out:results "tuning"
    local row = tuning:find { project = "b", version = "2", variant = "JMT-BF", tests = "all" }
    assert.same(best_weights(PAIRS[4], "JMT-BF", "RN"), { row.class, row.method })
    local static = tuning:where(function(best) return best.variant:find "^J..%-[BD][FP]$" end)
    assert.equal(#PAIRS * 2 * 8, #static)
    assert.near(static:mean "class",
      out:table "weights":find { coverage = "static", weight = "class" }.mean, 1e-12)
  end)

  it("tunes and scores the variants that have only the rules of 2017", function()
    local flagged = lists.set { "p.C2", "p.C2#a()" }
    for _, variant in ipairs { "JMT-BF2017", "DSA-BF2017" } do
      local weights = best_weights(PAIRS[1], variant, "R", flagged)
      assert.near(expected_apfd(PAIRS[2], variant, "M-R", flagged, table.unpack(weights)),
        score(PAIRS[2], variant, "M-R", "tuned"), 1e-12)
    end
  end)

  it("takes the faulty code as the ceiling's suspects, and dilutes it to no gain", function()
    local faulty = lists.set { "p.C1", "p.C3", "p.C3#b()" }
    local gains = lists.map(PAIRS, function(pair)
      return expected_apfd(pair, "JMT-BF", "M-R", faulty, table.unpack(MEAN_WEIGHTS.static))
        - expected_apfd(pair, "JMT", "M-R", {})
    end)
    local points = out:table "ceiling":where { baseline = "JMT" }
    local mixed = points:where { recall = 1 }
    assert.same({ "the faulty code", "1 clean for each faulty", "all the code" },
      { mixed[1].suspects, mixed[2].suspects, mixed[#mixed].suspects })
    assert.near(lists.sum(gains) / #gains, mixed[1].gain, 1e-12)
    assert.same({ 1, 1 / 2, 2 / 6 }, { mixed[1].precision, mixed[2].precision, mixed[3].precision })
    assert.equal(0, mixed[#mixed].gain)
    assert.same({ 0, 0 }, points:where { suspects = { "BF", "DP" } }:column "recall")
    assert.matches("The bug finder flags 0%% of the faulty classes", out:prose())
  end)

  it("tunes the placebo on the pair that it scores, and counts the paper's one loss", function()
    for _, pair in ipairs(PAIRS) do
      local weights = best_weights(pair, "JMT-BF", "R")
      assert.near(expected_apfd(pair, "JMT-BF", "M-R", synthetic.FLAGGED, table.unpack(weights)),
        score(pair, "JMT-BF", "M-R", "own"), 1e-12)
    end
    assert.matches("In its Table 4, 1 of 224 cells are below", out:prose())
  end)

  it("leaves the tuning pairs out of a verdict", function()
    local gains = lists.map({ 1, 3 }, function(first)
      local weights, pair = best_weights(PAIRS[first], "JMT-BF", "R"), PAIRS[first + 1]
      return expected_apfd(pair, "JMT-BF", "M-R", synthetic.FLAGGED, table.unpack(weights))
        - expected_apfd(pair, "JMT", "M-R", {})
    end)
    local estimate, low, high = out:claim "beats JMT in M-R".Ours:match "^(%S+) %[(%S+), (%S+)%]$"
    assert.near((gains[1] + gains[2]) / 2, tonumber(estimate), 5e-4)
    assert.near(math.min(gains[1], gains[2]), tonumber(low), 5e-4)
    assert.near(math.max(gains[1], gains[2]), tonumber(high), 5e-4)
  end)

  it("averages Table 5 with and without the tuning pairs, beside the published one", function()
    local function mean(chosen)
      return lists.sum(lists.map(chosen, function(number)
        return score(PAIRS[number], "JST-DP", "C-RN", "tuned")
      end)) / #chosen
    end
    local rows = out:table "table5":where { scenario = "C-RN" }
    assert.near(mean { 1, 2, 3, 4 }, rows:find { data = "all pairs" }["JST-DP"], 1e-12)
    assert.near(mean { 2, 4 }, rows:find { data = "without the tuning pairs" }["JST-DP"], 1e-12)
    assert.equal(0.77, rows:find { data = "published" }["JST-DP"])
  end)

  it("has an example of one page that gives the same Table 4", function()
    local example = papers.run("examples/qtep_table", corpus, "--quick")
    assert.is_true(papers.lines "examples/qtep_table" <= 60)
    local rows = example:results "study-2"
    assert.equal(#PAIRS * 4 * 12, #rows)
    for _, row in ipairs(rows) do
      assert.near(score(row, row.variant, row.scenario, "tuned"), row.apfd, 1e-12)
    end
  end)

  it("counts Table 1", function()
    local row = out:table "table1":find { project = "a", version = "2" }
    assert.same({ 6, 18, 3, 1, 4, "3×5" }, { row.RTC, row.RTM, row.RF, row.NTC, row.NTM, row.NF })
  end)

  it("labels code from traces, and counts those with no production frame", function()
    local function rates(level, inspection)
      local row = out:table "table7":find { level = level, inspection = inspection }
      return { row.precision, row.recall, row["clean code flagged"] }
    end
    assert.same({ 1 / 2, 1 / 2, 1 / 4 }, rates("class", "BF"))
    assert.near(1 / 3, rates("class", "DP")[1], 1e-12)
    assert.near(1 / 10, rates("method", "BF")[3], 1e-12)
    local every = out:table "table7":where { data = "every pair, as in the paper" }
      :find { level = "class", inspection = "BF" }
    assert.same({ 1 / 4, 1 / 2 }, { every.precision, every.recall })

    local function triggers(pair)
      return #lists.filter(pair.tests, function(test) return next(test.regression) end)
    end
    local traces = out:table "traces"
    assert.same({ 0, triggers(PAIRS[3]) + triggers(PAIRS[4]) },
      traces:column "traces with no production frame")
    assert.same({ 0, 2 }, traces:column "pairs left out")
  end)

  it("measures the overlap of the inspections, and what they flag", function()
    assert.equal(1 / 2, out:table "overlap":find { level = "class", inspection = "BF" }.ours)
    assert.near(2 / 12, out:table "flagged":find { project = "a" }["method BF"], 1e-12)
  end)

  it("prints one screen, and writes every table and figure", function()
    assert.matches("Quick run.*JMT%-BF beats JMT in M%-R +%+0.076", out.output)
    assert.is_true(select(2, out.output:gsub("\n", "")) <= 32)
    assert.matches(out.folder .. "/index.html", out.errors, 1, true)
    assert.matches('</h1>\n<p class="warning">[^\n]*\n<figure id="main%-claims">',
      out:read "index.html")
    for _, name in ipairs { "table1.tex", "table4.tex", "table4-dynamic-held-out.tex", "table5.tex",
      "table6.tex", "table7.tex", "table8.tex", "wilcoxon.tex", "correlations.tex",
      "combinations.tex", "controls.tex", "claims.md", "figure2.svg", "figure3.svg", "figure4.svg",
      "figure5.svg", "figure6.svg", "ceiling.svg", "findbugs-2017.tex", "index.html" } do
      assert(out:has(name), name)
    end
  end)

  it("counts the paper's claims by their answers, and our controls apart", function()
    for whose, name in pairs { ["the paper's"] = "claims", ["our controls"] = "control-claims" } do
      local counts, claims = out:table "verdicts":find { claims = whose }, out:table(name)
      local counted = 0
      for _, direction in ipairs { "held", "reversed", "negligible", "open", "not testable" } do
        assert.equal(#claims:where { Direction = direction }, counts[direction])
        counted = counted + counts[direction]
      end
      assert.equal(#claims, counted)
    end
    assert.equal(4, #out:table "control-claims")
  end)

  it("sets static against dynamic coverage on old tests too", function()
    local function lead(scenarios)
      local rows = scores:where {
        held_out = "true", weighting = "tuned", inspection = { "DP", "BF" }, scenario = scenarios,
      }
      return rows:where { source = "static" }:mean "apfd"
        - rows:where { source = "dynamic" }:mean "apfd"
    end
    local all, old = out:claim "over all four scenarios", out:claim "on old tests alone"
    assert.near(lead(ordo.variant.scenarios()), papers.estimate(all), 5e-4)
    assert.near(lead { "C-R", "M-R" }, papers.estimate(old), 5e-4)
    -- The first two rows of Table 5 add up to 11.01, and those of Table 6 to 10.50.
    assert.near((11.01 - 10.50) / 16, old.Published, 5e-4)
  end)

  it("gives the same bytes on one worker, but for Table 8, and prints all if asked", function()
    local again =
      papers.run_and_draw("qtep", corpus, "--quick", "--tune-all", "--jobs", "1", "--verbose")
    assert.matches("RQ1 and RQ2.*BF beats as many", again.output)
    for _, name in ipairs(out:differences(again)) do
      assert(name:find "^table8%." or name == "index.html" or name == "report.txt", name)
    end
  end)

  it("writes LaTeX that compiles #tools #needs:pdflatex", function()
    assert.is_true(out:compile_tables() > 15)
  end)
end)

describe("scripts/qtep.lua on two corpora #unsanitized", function()
  local function fields_of(project, version)
    local fields = synthetic.fields(synthetic.pair(project, version, 2))
    fields.coverage[2], fields.metrics, fields.new_tests = nil, nil, nil
    return fields
  end
  local first, second, out

  setup(function()
    local shared_pair = fields_of("a", "2")
    first = papers.corpus { fields_of("a", "1"), shared_pair, fields_of("b", "1"),
      fields_of("b", "2") }
    second = papers.corpus { shared_pair, fields_of("commons-lang3", "3.2-3.3"),
      fields_of("commons-lang3", "3.3-3.4") }
    out = papers.run("qtep", first, second, "--quick")
  end)

  it("counts a shared pair once, and judges each corpus apart as well as pooled", function()
    assert.equal(6, #out:table "table1")
    assert.same({ "1", "3.2-3.3" }, out:results "tuning":distinct "version")
    assert.matches("3 subjects of 3 projects: a 1, b 1, commons-lang3 1.", out:prose(), 1, true)
    local scores = out:table "scores":where { scenario = "M-R", weighting = "tuned" }
    local claim = out:table "claims-by-share"[1]
    for key, rows in scores:where { held_out = "true" }:groups "corpus" do
      local gain = rows:where { variant = "JMT-BF" }:mean "apfd"
        - rows:where { variant = "JMT" }:mean "apfd"
      assert.near(gain, tonumber(tostring(claim[key.corpus .. " Ours"]):match "%S+"), 5e-4)
    end
    for key, rows in out:table "scores":where { scenario = "M-R" }:groups "corpus" do
      -- Every project of a corpus has as many pairs.
      local untuned = rows:where { weighting = "default" }
      local gain = untuned:where { variant = "JMT-BF" }:mean "apfd"
        - untuned:where { variant = "JMT" }:mean "apfd"
      local control = out:table "controls-by-share":find { share = key.corpus }
      assert.near(gain, tonumber(tostring(control.Gain):match "%S+"), 5e-4)
    end
  end)

  it("sets the paper's own pairs beside its tables", function()
    local sizes = out:table "own-pairs":where { pair = "P16" }
    assert.same({ { "ours", "published" }, { 22, 1703 }, { 2, 2 } },
      { sizes:column "data", sizes:column "RTM", sizes:column "RF" })
    local rows = out:table "own-pairs-apfd":where { scenario = "M-R" }
    assert.same({ "ours, P15", "ours, P16", "ours, mean", "published, P15 and P16" },
      rows:column "data")
    assert.near((rows[1].JMT + rows[2].JMT) / 2, rows[3].JMT, 1e-12)
    assert.equal(0.51, rows[4]["JMT-BF"])
  end)

  it("gives each open claim the effect that its interval could detect", function()
    local power = out:table "power"
    local claims = out:table "claims":append(out:table "control-claims")
    assert.same(claims:where { Direction = "open" }:column "Claim", power:column "Claim")
    local scaled = power:where(function(row) return row.detectable end)
    assert.is_true(#scaled > 0)
    for _, row in ipairs(scaled) do
      -- At 80% power and 95%, 1.96 + 0.84 standard errors, of which an interval spans 2 x 1.96.
      local low, high = row.Ours:match "%[(%S+), (%S+)%]"
      assert.near((high - low) * 2.80 / 3.92, row.detectable, 2e-3)
    end
  end)
end)

describe("scripts/qtep.lua on release pairs beside curated bugs #unsanitized", function()
  local BUGS = {
    synthetic.pair("Lang", "1", 1), synthetic.pair("Lang", "2", 1), synthetic.pair("Time", "1", 1),
  }
  local REGRESSIONS = { synthetic.pair("a", "7", 1), synthetic.pair("c", "8", 1) }
  local function bare(pair)
    local fields = synthetic.fields(pair)
    fields.coverage[2], fields.metrics = nil, nil
    fields.faults = { regression = fields.faults.regression }
    return fields
  end
  local function gain_of(pair)
    local class, method = table.unpack(MEAN_WEIGHTS.static)
    return expected_apfd(pair, "JMT-BF", "M-R", synthetic.FLAGGED, class, method)
      - expected_apfd(pair, "JMT", "M-R", {})
  end
  local out

  setup(function()
    local releases = lists.map({ "1", "2", "3" }, function(version)
      return bare(synthetic.pair("a", "1", version == "2" and 1 or 2))
    end)
    -- The second pair has only the first's first fault, and the third has a fault of its own too.
    releases[2].version, releases[3].version = "2", "3"
    local first = releases[1].faults.regression
    releases[3].faults.regression = ordo.sample.mix(first:select { units = { 2 } },
      ordo.matrix(lists.map(first:tests(), function(test)
        return { test:find "#t[123]$" and 1 or nil }
      end), { tests = first:tests() }))

    local bugs = lists.map(BUGS, function(pair)
      local fields = bare(pair)
      fields.faults = { real = fields.faults.regression }
      fields.change = { classes = { "p.C2" }, bound = true }
      return fields
    end)
    local regressions = lists.map(REGRESSIONS, bare)
    regressions[1].facts = { late_triggers = {} }
    regressions[2].facts = { late_triggers = regressions[2].faults.regression:tests() }
    out = papers.run("qtep", papers.corpus(releases, "releases"),
      papers.corpus(regressions, "java-regressions"), papers.corpus(bugs, "defects4j"),
      "--quick", "--versions", "0", "--control-bugs", "1")
  end)

  it("counts faults with the same triggers once", function()
    local sizes = out:table "table1"
    assert.same({ { "1", "3" }, { 2, 1 } }, { sizes:column "version", sizes:column "RF" })
    assert.matches("count once, in the first pair that has them. That leaves out 2.", out:prose())
  end)

  it("judges each body apart, and every bug under the paper's mean weights", function()
    local claims = out:table "claims":where { Claim = out:claim "beats JMT in M-R".Claim }
    assert.same({ "releases", "java-regressions", "defects4j" }, claims:column "Evidence")
    assert.near(lists.sum(lists.map(REGRESSIONS, gain_of)) / 2, papers.estimate(claims[2]), 5e-4)
    local gains = lists.map(BUGS, gain_of)
    assert.near(((gains[1] + gains[2]) / 2 + gains[3]) / 2, papers.estimate(claims[3]), 5e-4)
    assert.matches("defects4j, 3 subjects of 2 projects: Lang 2, Time 1.", out.output, 1, true)
  end)

  it("shows what tuning on a project's first bug gives on its others", function()
    local weights = best_weights(BUGS[1], "JMT-BF", "R")
    local gain = expected_apfd(BUGS[2], "JMT-BF", "M-R", synthetic.FLAGGED, table.unpack(weights))
      - expected_apfd(BUGS[2], "JMT", "M-R", {})
    local control = out:table "headline-controls-defects4j"[1]
    assert.equal(1, control.Pairs)
    assert.near(gain, control.Gain, 5e-4)
  end)

  it("runs the other controls on only a project's first bugs", function()
    local scores = out:table "scores-defects4j":where { project = "Lang", variant = "JMT-BF" }
    assert.same({ "1", "2" }, scores:where { weighting = "default" }:distinct "version")
    assert.same({ "1" }, scores:where { weighting = { "random", "own" } }:distinct "version")
  end)

  it("reports regressions whose triggers were written later apart", function()
    local rows = out:table "headline-by-share-java-regressions"
      :where { Claim = "JMT-BF beats JMT in M-R" }
    assert.matches("In 1 of the 2 regressions, every trigger test was written", out:prose())
    assert.same({ "a trigger existed", "triggers written later" }, rows:column "Evidence")
    for i, pair in ipairs(REGRESSIONS) do
      assert.near(gain_of(pair), papers.estimate(rows[i]), 5e-4)
    end
  end)

  it("gives its main claims to the closing screen, which names a report that is missing", function()
    local results = host.folder()
    assert(lfs.link(out.folder, results .. "/qtep", true))
    local refused = host.run { "scripts/main_claims.lua", results }
    assert.equal(1, refused.code)
    assert.matches("first run: ordo scripts/real_faults.lua", refused.errors, 1, true)

    assert(lfs.link(out.folder, results .. "/real-faults", true))
    local screen = host.run { "scripts/main_claims.lua", results }.output
    local row = out:table "headline-defects4j"[1]
    local line = screen:match "quick run.-\ndefects4j, 3 subjects of 2 projects\n([^\n]*)"
    local cells = { "", row.Claim, "+0.076", row.Ours, #BUGS, row.Direction, row.Size }
    assert.equal(table.concat(cells, " "), (line:gsub(" +", " ")))
  end)
end)

describe("scripts/qtep.lua on Python beside Java #unsanitized", function()
  local TRACE = [[Traceback (most recent call last):
  File "SCRATCH/project/tests/test_a.py", line 3, in test_2
  File "WORK/files/code/shop/cart.py", line 7, in <listcomp>
  File "/usr/lib/python3.11/json/decoder.py", line 337, in decode
ValueError: no]]
  local function python_pair(version)
    local tests = { "tests/test_a.py::test_1", "tests/test_a.py::test_2", "tests/test_b.py::test" }
    local units = {
      "shop/cart.py#Cart.add:2", "shop/cart.py#Cart.total:6", "shop/cart.py#empty:11",
      "shop/tax.py#rate:2", "shop/tax.py#due:5",
    }
    return {
      project = "shop", version = version,
      coverage = ordo.matrix({ { 1, 3 }, { 2 }, { 4, 5 } }, { tests = tests, units = units }),
      faults = { real = ordo.matrix({ {}, { 1 }, {} }, { tests = tests }) },
      warnings = { { path = "shop/cart.py", line = 6, method = "shop/cart.py#Cart.total" } },
      runs = {
        new = { tests = tests, verdicts = { "pass", "fail", "pass" }, traces = { [2] = TRACE } },
      },
      facts = { python = "3.11" },
    }
  end
  local out

  setup(function()
    local java = lists.map({ "a", "b" }, function(project)
      local fields = synthetic.fields(synthetic.pair(project, "1", 2))
      fields.metrics, fields.new_tests = nil, nil
      return fields
    end)
    local python = python_pair "1"
    python.project = "cart"
    out = papers.run("qtep", papers.corpus { python, python_pair "1", python_pair "2" },
      papers.corpus(java), "--quick", "--projects", "3")
  end)

  it("takes the smallest projects of the corpora in turn", function()
    assert.same({ "a", "cart", "shop" }, out:table "table1":distinct "project")
  end)

  it("runs the dynamic variants on it, and says what stands for what", function()
    local scores = out:table "scores":where { project = "shop", version = "2", scenario = "M-R" }
    assert.near(1 / 6, scores:find { variant = "DMT" }.apfd, 1e-12)
    assert.near(1 / 2, scores:find { variant = "DMT-BF", weighting = "default" }.apfd, 1e-12)
    assert.is_nil(scores:find { variant = "JMT" })
    assert.matches("In Python the bug finder is Ruff", out:prose())
  end)

  it("labels the module and the function around a line of a traceback", function()
    for _, level in ipairs { "class", "method" } do
      local row = out:table "table7":find { level = level, inspection = "BF" }
      assert.same({ 1, 1, 0 }, { row.precision, row.recall, row["clean code flagged"] })
    end
  end)
end)

describe("scripts/qtep.lua on a corpus that lacks inputs #unsanitized", function()
  local pair = synthetic.pair("a", "1", 2)

  it("runs one subject of coverage and faults, and names the rest", function()
    local out = papers.run("qtep", papers.corpus {
      { coverage = ordo.matrix { { 1 }, { 1, 2 }, { 3 } }, faults = ordo.matrix { {}, {}, { 1 } } },
    }, "--quick")
    local by_project = out:table "apfd-by-project"
    assert.near(1 / 6, by_project:find { variant = "DST" }.project, 1e-12)
    assert.near(1 / 2, by_project:find { variant = "DSA" }.project, 1e-12)
    assert.matches("No warnings, which rules out the -BF variants", out:prose(), 1, true)
    assert.same({ "not testable" }, out:table "claims":distinct "Direction")
  end)

  it("skips the new-test scenarios of a pair without enough mutants, and says so", function()
    local first, second = synthetic.fields(pair), synthetic.fields(synthetic.pair("a", "2", 2))
    first.faults["new-mutant"] = first.faults["new-mutant"]:select { units = { 1 } }
    local out = papers.run("qtep", papers.corpus { first, second }, "--quick")
    local with_new = out:table "scores"
      :where { scenario = "M-RN", variant = "JMT-BF", weighting = "tuned" }
    assert.same({ "2" }, with_new:column "version")
    assert.matches("fewer mutants that only new tests kill", out:table "skipped"[1].reason)
  end)

  it("scores mutants where there is no real fault, and says which kind", function()
    local fields = { coverage = synthetic.matrix(pair, "static") }
    fields.faults = { regression = ordo.matrix(lists.map(pair.tests, function() return {} end)) }
    local refused = papers.try("qtep", papers.corpus { fields }, "--quick")
    assert.equal(1, refused.code)
    assert.matches("has a fault that its regression tests detect", refused.errors)
    assert.not_matches("traceback", refused.errors)

    fields.faults.mutant = synthetic.matrix(pair, "mutant")
    local out = papers.run("qtep", papers.corpus { fields }, "--quick")
    assert.matches("Kind of fault: mutant", out:prose())
  end)
end)

shared.describe("scripts/qtep.lua on Defects4J+M #unsanitized #slow #needs:h5dump", function()
  it("gives Lang's means as a separate implementation does, and explains -BF", function()
    local out = papers.run("qtep", shared.path "defects4j-m/Lang", "--quick", "--versions", "0")
    local rows = lists.filter(shared.tsv "defects4j-m.expected.tsv", function(row)
      return row.project == "Lang"
    end)
    for variant, column in pairs { DMT = "first_total", DMA = "first_additional" } do
      local apfds = lists.map(rows, function(row) return 1 - (row[column] - 0.5) / row.tests end)
      local ours = out:table "apfd-by-project":find { variant = variant }.Lang
      assert.near(lists.sum(apfds) / #apfds, ours, 1e-12)
    end
    assert.is_true(out:table "flagged"[1]["class BF"] > 0.9)
    assert.matches("Here -BF does not mean FindBugs", out:prose(), 1, true)
    assert.matches("No static method coverage", out:prose())
    assert.equal("not testable", out:claim "-BF variants beat their baselines".Direction)
    assert.equal(#rows, out:table "traces"[1].pairs)
  end)
end)
