-- The corpus python-releases against its recipe, and against pytest run without Ordo.
local lists = require "ordo.util.lists"
local ordo = require "ordo"
local recipe = require "ordo.collect.recipe"

local function triggers(subject)
  local faults, names = subject:faults "regression", {}
  for test, count in ipairs(faults:row_counts()) do
    names[#names + 1] = count > 0 and faults:tests()[test]:match "[^:]+$" or nil
  end
  table.sort(names)
  return names
end

describe("python-releases", function()
  local corpus = ordo.corpus "python-releases"

  it("holds the pairs of its recipe: 12 or more, of 6 projects or more", function()
    local wanted = lists.map(recipe.read "corpora/python-releases", function(request)
      return ("%s %s-%s"):format(request.library, request.old, request.new)
    end)
    assert.same(lists.set(wanted), lists.set(lists.map(corpus, function(s) return s.name end)))
    assert.is_true(#corpus >= 12)
    assert.is_true(#lists.groups(corpus, function(subject) return subject.project end) >= 6)
  end)

  it("gives each pair a real fault, and all that QTEP's dynamic variants need", function()
    for _, subject in ipairs(corpus) do
      assert.is_true(#triggers(subject) > 0, subject.name)
      for _, variant in ipairs { "DMT-BF", "DSA-DP" } do
        assert.equal(#subject:tests(), #ordo.variant.order(variant, subject))
      end
    end
  end)

  it("has the tests that break when pytest runs an old suite on the next release", function()
    assert.same({ "test_grouping_comments", "test_parse_nulls", "test_strip_comments_multi" },
      triggers(corpus:find "sqlparse 0.4.4-0.5.5"))
    -- A fifth, test_autocompletion_deprecated, passes an argument that Click removed.
    local click = corpus:find "click 8.0.4-8.1.8"
    assert.same({
      "test_detect_program_name", "test_filename_formatting", "test_global_show_default",
      "test_show_default_boolean_flag_value",
    }, triggers(click))
    assert.equal(1, click:facts().regression.linkage_errors)
  end)
end)
