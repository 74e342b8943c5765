-- The bundled corpora against their recipes, their rules, and faults found without Ordo.
local lists = require "ordo.util.lists"
local ordo = require "ordo"
local recipe = require "ordo.collect.recipe"

local function name_of(subject)
  return subject.project .. "@" .. subject.version
end

local function fault_count(subject, kind)
  return (select(2, subject:faults(kind):size()))
end

local function triggers(subject, kind)
  local faults, names = subject:faults(kind), {}
  for test, count in ipairs(faults:row_counts()) do
    names[#names + 1] = count > 0 and faults:tests()[test]:match "[^.]+$" or nil
  end
  table.sort(names)
  return names
end

for _, rule in ipairs {
  { corpus = "java-releases", kind = "regression", pairs = 20, libraries = 7 },
  { corpus = "java-fixes", kind = "fixed", pairs = 15, libraries = 5 },
} do
  describe(rule.corpus, function()
    local corpus = ordo.corpus(rule.corpus)

    it("holds the pairs of its recipe, measured as the recipe says", function()
      local requests = {}
      for _, request in ipairs(recipe.read("corpora/" .. rule.corpus)) do
        requests[("%s@%s-%s"):format(request.library:match ":(.*)", request.old, request.new)] =
          request
      end
      local names = lists.map(corpus, name_of)
      table.sort(names)
      assert.same(lists.sorted_keys(requests), names)
      for _, subject in ipairs(corpus) do
        local request, facts = requests[name_of(subject)], subject:facts()
        assert.same({ request.jdk, request.seed }, { tonumber(facts.jdk), facts.seed })
      end
    end)

    it("has enough pairs and libraries", function()
      local libraries = lists.groups(corpus, function(subject) return subject.project end)
      assert.is_true(#corpus >= rule.pairs)
      assert.is_true(#libraries >= rule.libraries)
    end)

    it("gives each pair a real fault, and 500 mutants or all that exist", function()
      for _, subject in ipairs(corpus) do
        local enough = math.min(500, subject:facts().mutants.existing)
        assert.is_true(#triggers(subject, rule.kind) > 0, name_of(subject))
        assert.is_true(fault_count(subject, "mutant") >= enough, name_of(subject))
        subject:release()
      end
    end)
  end)
end

describe("the real faults", function()
  it("are ten or more in five pairs of java-fixes", function()
    local rich = 0
    for _, subject in ipairs(ordo.corpus "java-fixes") do
      rich = rich + (fault_count(subject, "fixed") >= 10 and 1 or 0)
    end
    assert.is_true(rich >= 5)
  end)

  -- The names come from running each old suite on both releases without Ordo.
  it("break the tests that are known to break", function()
    local found = {}
    for _, subject in ipairs(ordo.corpus "java-releases") do
      found[name_of(subject)] = triggers(subject, "regression")
    end
    assert.same({
      "DurationFormatUtilsTest#testFormatDurationHMS", "JavaVersionTest#testGetJavaVersion",
      "StopWatchTest#testStopWatchSimpleGet", "StopWatchTest#testStopWatchSplit",
    }, found["commons-lang3@3.3-3.4"])
    assert.same({ "CSVPrinterTest#testEscapeBackslash" }, found["commons-csv@1.4-1.5"])
    assert.same({ "PatternOptionBuilderTest#testExistingFilePattern" },
      found["commons-cli@1.4-1.5.0"])
  end)
end)

describe("a list of corpora", function()
  local pooled = ordo.corpus { "java-releases", "java-fixes" }

  it("has the subjects of each, which know their corpus", function()
    assert.equal(#ordo.corpus "java-releases" + #ordo.corpus "java-fixes", #pooled)
    assert.equal("java-fixes", pooled:find "commons-cli 1.2-1.5.0":view { by = "class" }.corpus)
  end)

  it("finds a subject by its name, or by a part that only it has", function()
    local failure = require "support.host".failure
    assert.equal("xmlsec 3.0.0-3.0.2", pooled:find "XMLSec".name)
    assert.matches("could be commons%-text 1.8%-1.9 of java%-fixes or",
      failure(pooled.find, pooled, "commons-text 1.8-1.9"))
    assert.matches("did you mean 'xmlsec", failure(pooled.find, pooled, "xmlsek 3.0.0-3.0.2"))
  end)
end)
