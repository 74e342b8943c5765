local host = require "support.host"
local lfs = require "lfs"
local lists = require "ordo.util.lists"
local model = require "support.qtep_model"
local ordo = require "ordo"
local papers = require "support.papers"
local synthetic = require "support.synthetic_pairs"

local MEAN_WEIGHTS = model.MEAN_WEIGHTS
local best_weights = model.best_weights
local expected_apfd = model.expected_apfd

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
