local host = require "support.host"
local ordo = require "ordo"

-- A synthetic corpus in which only the last and smallest test detects the real fault.
local function corpus(runs, withheld)
  local folder = host.folder()
  for version = 1, 4 do
    ordo.subject {
      project = "p" .. version % 2, version = version,
      coverage = ordo.matrix({ { 1, 2, 3 }, { 1, 2 }, { 1, 2 }, { 4 } },
        { units = { "A#a():1", "A#a():2", "A#a():3", "B#b():1" } }),
      faults = {
        real = ordo.matrix { {}, {}, {}, { 1 } },
        mutant = ordo.matrix { { 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12 }, {}, {}, {} },
      },
      change = { classes = { "B" }, bound = version == 1 or withheld, withheld = withheld },
      runs = runs,
    }:save(folder)
  end
  return folder
end

local function leaderboard(...)
  return host.run { "scripts/leaderboard.lua", corpus(), "--quick", ... }
end

describe("the leaderboard", function()
  it("ranks a user's technique with the rest, on real faults and mutants apart", function()
    local file = host.file("mine.lua", [[
      local ordo = require "ordo"
      return ordo.technique { name = "last", score = function() return { 1, 2, 3, 4 } end }
    ]])
    local result = leaderboard("--technique", file, "--only", "total", "--only", "ordo-change",
      "--only", "fep-total", "--only", "quickest")
    assert(result.ok, result.errors)
    local real, mutants = result.output:match "\nReal faults\n(.*)\nMutants\n(.*)"
    assert.matches("\n1 +last +0.875 +0.875 +0.875 +%+0.250", real)
    assert.matches("\n3 +total +0.125", real)
    assert.matches("\nbound +ordo%-change +0.875", real)
    assert.not_matches("fep%-total", real)
    assert.matches("fep%-total +0.875", mutants)
    assert.matches("last +0.125", mutants)
    assert.matches("want of their inputs: quickest", mutants)
  end)

  it("scores in time with the true durations, and can hide the change", function()
    local run = { tests = { "1", "2", "3", "4" }, verdicts = {}, durations = { 1, 1, 2, 6 } }
    local result = host.run { "scripts/leaderboard.lua", corpus { new = run }, "--quick",
      "--score", "apfdc", "--without-change", "--only", "total", "--only", "ordo-change",
      "--only", "quickest" }
    assert(result.ok, result.errors)
    -- The last test fails, half way through its 6 s of 10, and after the budget of 5 s.
    assert.matches(" 2 +total +0.300 [^\n]* 0.125 +10.000 +0.000\n", result.output)
    assert.matches("want of their inputs: ordo%-change, quickest", result.output)
  end)

  it("refuses to rank what looks at a change that is withheld, unless it is hidden", function()
    local folder = corpus(nil, true)
    local function output(...)
      local result = host.run { "scripts/leaderboard.lua", folder, "--quick", "--only", "soonest",
        "--only", "ordo-change", "--only", "ekstazi", ... }
      assert(result.ok, result.errors)
      return (result.output:gsub("%s+", " "))
    end
    assert.matches("gives the fault away: ordo%-change, soonest, ekstazi%.", output())
    assert.not_matches("soonest 0%.", output())
    assert.matches(" %d soonest 0%..*their inputs: ordo%-change, ekstazi",
      output "--without-change")
  end)

  it("scores selectors, a user's too, by what they save and miss", function()
    local first = host.file("first.lua",
      'return { name = "first", select = function() return { 1 } end }')
    local result = leaderboard("--selector", first, "--only", "greedy-cover")
    assert(result.ok, result.errors)
    -- Only the last test runs the changed class, so it alone is the reference.
    assert.matches("greedy%-cover +4 +0.000 +0.500 +%- +1.000 +0.500\n", result.output)
    assert.matches("first +4 +1.000 +0.750 +%- +0.000 +0.000\n", result.output)
  end)

  it("measures the effect of ties only where it can afford to, and says so by a dash", function()
    local folder, row = host.folder(), ordo.lists.range(1500)
    local rows = ordo.lists.map(row, function() return row end)
    local faults = ordo.lists.map(row, function(test) return test == 1 and { 1 } or {} end)
    ordo.subject { coverage = ordo.matrix(rows), faults = ordo.matrix(faults) }:save(folder)
    local function output(...)
      return host.run { "scripts/leaderboard.lua", folder, "--quick", "--only", "total", ... }
        .output
    end
    assert.matches("total +1.000 [^\n]* %- +%- +%d+%.%d +1 ", output())
    assert.matches("total +1.000 [^\n]* 0%.%d+ +0%.%d+ +%d+%.%d +1 ", output "--all-repeats")
  end)

  it("runs the documented example", function()
    local example = require "ordo.util.files".read "docs/techniques.md"
      :match "```lua\n(%-%- rare%.lua.-)```"
    local result = leaderboard("--technique", host.file("rare.lua", example), "--only", "total")
    assert(result.ok, result.errors)
    assert.matches(" rare +0.625", result.output)
  end)

  it("refuses a file that gives no technique, or a name that is taken", function()
    for source, message in pairs {
      ["return 1"] = "must return one technique",
      ["return { name = 'total', score = print }"] = "'total' is taken",
    } do
      local result = leaderboard("--technique", host.file("bad.lua", source))
      assert.is_false(result.ok)
      assert.matches(message, result.errors)
    end
  end)
end)
