-- The bundled corpora against their recipes, their rules, and faults found without Ordo.
local cjson = require "cjson"
local files = require "ordo.util.files"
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
  { corpus = "java-releases", kind = "regression", pairs = 20, libraries = 7, mutants = 500 },
  { corpus = "java-fixes", kind = "fixed", pairs = 15, libraries = 5, mutants = 500 },
  { corpus = "java-wide", kind = "regression", pairs = 12, libraries = 6, mutants = 0 },
} do
  describe(rule.corpus, function()
    local corpus = ordo.corpus(rule.corpus)

    it("holds the pairs of its recipe, measured as the recipe says", function()
      local requests = {}
      for _, request in ipairs(recipe.read("corpora/" .. rule.corpus)) do
        requests[("%s@%s-%s"):format(request.project, request.old, request.new)] = request
      end
      local names = lists.map(corpus, name_of)
      table.sort(names)
      assert.same(lists.sorted_keys(requests), names)
      for _, subject in ipairs(corpus) do
        local request, facts = requests[name_of(subject)], subject:facts()
        assert.same({ request.jdk, request.seed }, { tonumber(facts.jdk), facts.seed })
        assert.same(request.exclude, facts.excluded_tests, name_of(subject))
        assert.equal(math.min(request.mutants, facts.mutants.existing), facts.mutants.tried)
      end
    end)

    it("has enough pairs and libraries", function()
      local libraries = lists.groups(corpus, function(subject) return subject.project end)
      assert.is_true(#corpus >= rule.pairs)
      assert.is_true(#libraries >= rule.libraries)
    end)

    it("gives each pair a real fault, and enough mutants or all that exist", function()
      for _, subject in ipairs(corpus) do
        local enough = math.min(rule.mutants, subject:facts().mutants.existing)
        assert.is_true(#triggers(subject, rule.kind) > 0, name_of(subject))
        assert.is_true(fault_count(subject, "mutant") >= enough, name_of(subject))
        subject:release()
      end
    end)
  end)
end

describe("java-wide", function()
  local corpus = ordo.corpus "java-wide"

  it("has three projects that are not Apache's", function()
    local others = lists.filter(corpus, function(subject)
      local library = subject:facts().library
      return not (library:find "^org%.apache%." or library:find "^commons%-")
    end)
    assert.is_true(#lists.groups(others, function(subject) return subject.project end) >= 3)
  end)

  -- The counts come from running each old suite on both releases without Ordo.
  it("has QTEP's P3, P14 and P15, with the tests that are known to break", function()
    for name, broken in pairs {
      ["mime4j-core 0.5-0.6"] = 6, ["xstream 1.4.1-1.4.2"] = 6, ["lang3 3.2-3.3"] = 17,
    } do
      assert.equal(broken, #triggers(corpus:find(name), "regression"), name)
    end
  end)

  it("has a suite that takes minutes", function()
    local seconds = 0
    for _, duration in ipairs(corpus:find "jgrapht":run "new".durations) do
      seconds = seconds + duration
    end
    assert.is_true(seconds >= 120)
  end)

  it("gives each pair coverage of both kinds, warnings and metrics", function()
    for _, subject in ipairs(corpus) do
      for _, source in ipairs { "dynamic", "static" } do
        assert.is_true(select(3, subject:coverage { source = source }:size()) > 0, subject.name)
      end
      assert.is_true(subject:warnings():count() > 0 and subject:metrics "class".rows > 0)
      subject:release()
    end
  end)
end)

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

for name, kind in pairs { defects4j = "real", ["java-regressions"] = "regression" } do
  describe(name, function()
    local corpus = ordo.corpus(name)
    local manifest = cjson.decode(files.read(corpus.path .. "/manifest.json"))

    it("holds the bugs that its manifest calls measured, and a reason for each failure", function()
      local measured = {}
      for _, bug in ipairs(manifest.bugs) do
        if bug.status == "measured" then table.insert(measured, bug.project .. "@" .. bug.id) end
        assert.equal(bug.status == "failed", bug.reason ~= nil)
      end
      local names = lists.map(corpus, name_of)
      table.sort(names)
      table.sort(measured)
      assert.same(measured, names)
    end)

    it("gives each subject one fault, whose triggers alone fail #slow", function()
      for _, subject in ipairs(corpus) do
        local faults, run = subject:faults(kind), subject:run "new"
        local failing = lists.filter(lists.range(#run.verdicts), function(test)
          return run.verdicts[test] ~= "pass"
        end)
        assert.equal(1, fault_count(subject, kind), subject.name)
        assert.same(faults:column(1), failing, subject.name)
        assert.is_true(#failing > 0, subject.name)
        assert.is_true(select(3, subject:coverage { release = "old" }:size()) > 0, subject.name)
        assert.equal(kind == "regression", subject:blind { change = true }:has "change")
        assert.equal(manifest.seed, subject:facts().seed)
        subject:release()
      end
    end)
  end)
end

describe("defects4j", function()
  -- These are the triggers that Defects4J declares for each bug.
  it("has the triggers of its bugs, also where one is put into another version", function()
    local lang = ordo.corpus "defects4j":find "Lang 40"
    assert.same({ "StringUtilsEqualsIndexOfTest#testContainsIgnoreCase_LocaleIndependence" },
      triggers(lang, "real"))
    local others = lang:faults "other-real":select { units = { "Lang 43" } }
    local test = "org.apache.commons.lang.text.ExtendedMessageFormatTest#testEscapedQuote_LANG_477"
    assert.same({ test }, lists.pick(others:tests(), others:column(1)))
  end)
end)
