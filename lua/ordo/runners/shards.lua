---Divides a suite into shards. Every shard works the division out by itself, so it may depend on
---the store and the tests' names, but not on their order or on any option.
---
---What is divided is bundles. A bundle is a set of tests that must run in the same shard.
local bytes = require "ordo.core.bytes"
local lists = require "ordo.util".lists

local shards = {}

---@alias ordo.Shard { number: integer, of: integer }

-- Durations are counted in whole ticks, since whole numbers add up to the same in any order.
local TICKS_PER_SECOND = 1e6

---Gives each bundle, longest first, to the shard that has least so far.
---@param bundles string[] The name of each test's bundle.
---@param seconds number[] Each test's expected duration.
---@param count integer How many shards there are.
---@param module string Decides which shard starts, so that none gets the longest of every module.
---@return table<string, integer> shard_by_bundle
function shards.split(bundles, seconds, count, module)
  local ticks = {}
  for test, bundle in ipairs(bundles) do
    ticks[bundle] = (ticks[bundle] or 0) + math.ceil(seconds[test] * TICKS_PER_SECOND)
  end
  local names = lists.sorted_keys(ticks)
  table.sort(names, function(left, right)
    return ticks[left] > ticks[right] or ticks[left] == ticks[right] and left < right
  end)
  local loads, shard_of = {}, {}
  for _, name in ipairs(names) do
    -- A shard with no bundle yet counts as lighter than one whose bundles take no time.
    local lightest = 1
    for shard = 2, count do
      if (loads[shard] or -1) < (loads[lightest] or -1) then
        lightest = shard
      end
    end
    loads[lightest] = (loads[lightest] or 0) + ticks[name]
    shard_of[name] = (lightest - 1 + bytes.crc32(module)) % count + 1
  end
  return shard_of
end

---The tests of an order that belong to one shard.
---@param order integer[]
---@param bundles string[]
---@param shard_of table<string, integer> A bundle that it lacks is placed by a checksum of its
---name.
---@param shard ordo.Shard
---@return integer[]
function shards.select(order, bundles, shard_of, shard)
  return lists.filter(order, function(test)
    local bundle = bundles[test]
    local number = shard_of[bundle] or bytes.crc32(bundle) % shard.of + 1
    return number == shard.number
  end)
end

---Cuts a plan's order down to the session's shard. The first shard of a commit stores its split for
---the others. Otherwise the durations that it records would give the next shard another split.
---@param session ordo.Session
---@param plan ordo.Plan
---@param bundles string[] As they are without pinned tests, since an earlier shard may have pinned
---one.
function shards.narrow(session, plan, bundles)
  local shard, suite = session.options.shard --[[@as ordo.Shard]], session.suite
  local module = plan.listing.module or ""
  local key = ("%s %d %s"):format(session:known().now.revision, shard.of, module)
  local split = suite:split(key)
  if not split then
    split = shards.split(bundles, plan.seconds, shard.of, module)
    -- A store that cannot be written to stays as it is, and gives the next shard this split too.
    if session.purpose == "order" and pcall(suite.add_split, suite, key, split) then
      split = suite:split(key) or split
    end
  end
  plan.order = shards.select(plan.order, bundles, split, shard)
end

return shards
