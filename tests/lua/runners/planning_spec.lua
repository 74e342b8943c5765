-- Properties of the orders and shards behind `ordo run`, on seeded inputs.
local constraints = require "ordo.runners.constraints"
local independence = require "ordo.runners.independence"
local lists = require "ordo.util.lists"
local ordo = require "ordo"
local script_runner = require "support.script_runner"
local shards = require "ordo.runners.shards"

local function random_listing(count)
  local listing, phase, group = { tests = {}, groups = {}, phases = {}, chains = {} }, 0, 0
  for test = 1, count do
    phase, group = phase + math.random(0, 12) // 12, group + math.random(0, 3) // 3
    listing.tests[test], listing.groups[test] = "t" .. test, "g" .. group
    listing.phases[test] = phase
    listing.chains[test] = math.random(4) == 1 and "chain" .. math.random(3) or nil
  end
  return listing
end

local function sorted(list)
  local copy = lists.copy(list)
  table.sort(copy)
  return copy
end

describe("the plan of ordo run", function()
  it("has every test once, within its phase, and each chain in the runner's order", function()
    for seed = 1, 100 do
      math.randomseed(seed)
      local listing = random_listing(40)
      local order = constraints.arrange(listing, ordo.rng(seed):shuffled(lists.range(40)),
        { listing.groups })
      assert.same(lists.range(40), sorted(order))
      assert.same(listing.phases, lists.pick(listing.phases, order))
      for chain = 1, 3 do
        local chained =
          lists.filter(order, function(test) return listing.chains[test] == "chain" .. chain end)
        assert.same(sorted(chained), chained)
      end
    end
  end)

  it("gives each test to one shard, with its group and its chain", function()
    for seed = 1, 100 do
      math.randomseed(seed)
      local listing, count, shard_of, all = random_listing(40), math.random(5), {}, {}
      local bundles = constraints.bundles(listing, true)
      -- The split was made before the last ten tests were written.
      local split = shards.split(table.move(bundles, 1, 30, 1, {}),
        lists.map(lists.range(30), math.random), count, "")
      for shard = 1, count do
        local tests =
          shards.select(lists.range(40), bundles, split, { number = shard, of = count })
        for _, test in ipairs(tests) do
          for _, key in ipairs { listing.groups[test], listing.chains[test] } do
            assert.equal(shard, shard_of[key] or shard)
            shard_of[key] = shard
          end
          all[#all + 1] = test
        end
      end
      assert.same(lists.range(40), sorted(all))
    end
  end)

  it("splits in the same way whatever order the tests are listed in", function()
    for seed = 1, 50 do
      math.randomseed(seed)
      local groups = random_listing(60).groups
      local seconds = lists.map(groups, function() return math.random(3) / 10 end)
      local shuffled = ordo.rng(seed):shuffled(lists.range(60))
      assert.same(shards.split(groups, seconds, 3, ""),
        shards.split(lists.pick(groups, shuffled), lists.pick(seconds, shuffled), 3, ""))
    end
  end)

  it("knows which tests ran without those that the runner puts before them", function()
    for seed = 1, 100 do
      math.randomseed(seed)
      local listing = random_listing(25)
      local order = constraints.arrange(listing, ordo.rng(seed):shuffled(lists.range(25)), {})
      local place_of = lists.positions(order)
      local expected = lists.filter(order, function(test)
        return not lists.filter(lists.range(test - 1), function(earlier)
          local is_chained =
            listing.chains[test] and listing.chains[test] == listing.chains[earlier]
          return place_of[earlier] < place_of[test] and not is_chained
            and listing.phases[earlier] == listing.phases[test]
        end)[1]
      end)
      assert.same(expected, independence.moved_ahead { listing = listing, order = order })
    end
  end)
end)

describe("run, replay and prioritize #needs:git", function()
  it("give one order for one history, a new test and a change", function()
    local suite = script_runner.project()
    local command = " --list tests.txt --junit report.xml -- sh check report.xml {tests}"
    suite:write { [".git/info/exclude"] = "report.xml\nreports\nedit.diff\n" }
    for build, failing in ipairs { "t9", "t5", "t5 t3", "t9", "t6", "t9" } do
      suite:shell(("FAIL='%s' ordo run%s; install -D report.xml reports/%d/report.xml; "
        .. "touch -d 2020-01-0%d reports/%d/*"):format(failing, command, build, build, build))
    end
    suite:write { ["tests.txt"] = "t6\nt5\nt4\nt9\nt3\nt2\nt1\n" }
    for _, technique in ipairs { "soonest", "quickest", "recently-failed" } do
      local copy =
        ("cp -r .ordo .git/kept; FAIL=t1 ordo run --technique %s%s"):format(technique, command)
      local ran = suite:expect(3, copy).ran:match(("%S+ "):rep(7))
      local replayed
      ordo.replay(ordo.corpus(suite.folder .. "/.ordo")[1], technique, {
        each = function(_, order, subject) replayed = lists.pick(subject:tests(), order:list()) end,
      })
      local printed = suite:expect(0, "rm -r .ordo; mv .git/kept .ordo; git diff > edit.diff; "
        .. "ordo prioritize --suite tests.txt --diff edit.diff --technique " .. technique
        .. " $(printf -- '--reports %s ' reports/*/report.xml)").output
      assert.equal(ran, table.concat(replayed, " ") .. " ")
      assert.equal(ran, (printed:gsub("\n", " ")))
    end
  end)
end)
