local lists = require "ordo.util.lists"
local model = require "support.qtep_model"
local ordo = require "ordo"
local papers = require "support.papers"
local synthetic = require "support.synthetic_pairs"

local MEAN_WEIGHTS = model.MEAN_WEIGHTS
local best_weights = model.best_weights
local expected_apfd = model.expected_apfd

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
