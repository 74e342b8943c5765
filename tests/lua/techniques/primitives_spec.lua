local files = require "ordo.util.files"
local host = require "support.host"
local lists = require "ordo.util.lists"
local ordo = require "ordo"
local toy = require "support.toy"

local TESTS = { "a", "b", "c", "d", "e" }

local function scoring(scores)
  return { name = "given", score = function() return scores end }
end

local function subject_with(fields)
  fields.tests = TESTS
  return ordo.subject(fields)
end

describe("the primitives", function()
  it("are all in the public API", function()
    for name, primitive in pairs(require "ordo.primitives") do
      assert.is_true(rawequal(primitive, ordo[name]), name)
    end
  end)

  it("are all that a built-in technique imports, so that a copy is a user's technique", function()
    local function copy_of(module)
      if module == "ordo.primitives" then
        return ordo
      end
      local path = "lua/ordo/techniques/" .. assert(module:match "^ordo%.techniques%.(.*)", module)
        :gsub("%.", "/")
      path = files.is_folder(path) and path .. "/init.lua" or path .. ".lua"
      return assert(loadfile(path, "t", setmetatable({ require = copy_of }, { __index = _G })))()
    end
    local copies = 0
    for _, name in ipairs(files.list "lua/ordo/techniques") do
      local is_index = name == "init.lua" or name == "selectors"
      local declared = is_index and {} or copy_of("ordo.techniques." .. name:gsub("%.lua$", ""))
      for _, fields in ipairs(declared.name and { declared } or declared) do
        local copy, built_in = ordo.technique(fields), ordo.techniques[fields.name]
        if not copy:lacks(toy()) then
          assert.same(built_in(toy()):list(), copy(toy()):list(), fields.name)
        end
        copies = copies + 1
      end
    end
    assert.equal(#lists.sorted_keys(ordo.techniques), copies)
  end)

  it("sum and take the largest of each row, and find the units in some code", function()
    local coverage = toy():coverage()
    assert.same({ 1, 6, 24, 0 }, coverage:row_sums { 1, 2, 4, 8, 16 })
    assert.same({ 1, 4, 16, 0 }, coverage:row_maxima { 1, 2, 4, 8, 16 })
    local in_class, in_method =
      coverage:within { classes = { "p.Parser" }, methods = { "p.Calc#add" } }
    assert.same({ false, false, false, true, true }, in_class)
    assert.same({ true, false, false, false, false }, in_method)
  end)

  it("have total and additional as the two ends of greedy", function()
    for seed = 1, 20 do
      local rng = ordo.rng(seed)
      local coverage = ordo.matrix(lists.map(lists.range(12), function()
        return rng:sample(lists.range(9), rng:integer(0, 5))
      end), { units = 9 })
      assert.same(ordo.total(coverage):list(), ordo.greedy(coverage, { decay = 0 }):list())
      assert.same(ordo.additional(coverage):list(), ordo.greedy(coverage):list())
    end
  end)
end)

describe("ordo.tiers", function()
  local subject = subject_with {
    new_tests = { "e" }, former_tests = { "a" },
    history = { { tests = TESTS, verdicts = { "pass", "pass", "pass", "fail", "fail" } } },
  }
  local tiered = ordo.tiers {
    first = { "new", "failed" }, last = { "former" }, within = scoring { 9, 2, 3, 1, 0 },
  }

  it("puts each test in its first tier, and keeps the inner order elsewhere", function()
    assert.same({ "e", "d", "c", "b", "a" }, tiered(subject):names())
    assert.matches("failed in the last run", tiered:reasons(subject)[4])
    assert.is_nil(tiered:reasons(subject)[2])
  end)

  it("takes a tier of one's own, and refuses an unknown one", function()
    local smoke = { reason = "smoke test", tests = function() return { "b", "d" } end }
    assert.same({ "d", "b", "e", "c", "a" },
      ordo.tiers { first = { smoke }, within = "reverse" }(subject):names())
    assert.matches("did you mean 'failed'",
      host.failure(ordo.tiers, { first = { "faild" }, within = "reverse" }))
  end)
end)

describe("ordo.per_cost", function()
  local timed = subject_with { durations = { tests = TESTS, durations = { 8, 1, 2, 4, 3 } } }

  it("divides scores by durations, and runs the quickest of equals first", function()
    local rate = ordo.per_cost(scoring { 8, 2, 8, 0, 0 })
    assert.same({ "c", "b", "a", "e", "d" }, rate(timed):names())
    assert.same({ "a", "c", "b", "d", "e" }, rate(subject_with {}):names())
  end)

  it("scores an order by its positions, and refuses a negative score", function()
    assert.same({ "b", "c", "e", "d", "a" }, ordo.per_cost "original"(timed):names())
    assert.matches("cannot be divided", host.failure(ordo.per_cost(scoring { -1 }), timed))
  end)
end)

describe("a technique whose ties are broken by the answer", function()
  it("is a bound", function()
    local total = ordo.techniques.total
    assert.is_false(total:is_bound(toy(), { ties = "quickest" }))
    assert.is_true(total:is_bound(toy(), { ties = "optimal" }))
    assert.is_true(total:is_bound(toy(), { ties = ordo.techniques.optimal }))
  end)
end)
