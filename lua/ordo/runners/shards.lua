---Divides a suite into shards. Every shard works the division out by itself, so it may depend on
---the store and the tests' names, but not on their order or on any option.
local bytes = require "ordo.core.bytes"
local lists = require "ordo.util".lists

local shards = {}

---@alias ordo.Shard { number: integer, of: integer }

-- Whole numbers add up to the same in any order.
local TICKS_PER_SECOND = 1e6

---Gives each bundle, longest first, to the shard that has least so far.
---@param bundles string[] For each test.
---@param seconds number[]
---@param count integer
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
    local least = 1
    for shard = 2, count do
      if (loads[shard] or -1) < (loads[least] or -1) then
        least = shard
      end
    end
    loads[least] = (loads[least] or 0) + ticks[name]
    shard_of[name] = (least - 1 + bytes.crc32(module)) % count + 1
  end
  return shard_of
end

---@param order integer[]
---@param bundles string[]
---@param shard_of table<string, integer> A bundle that it lacks goes by its name.
---@param shard ordo.Shard
---@return integer[]
function shards.select(order, bundles, shard_of, shard)
  return lists.filter(order, function(test)
    return (shard_of[bundles[test]] or bytes.crc32(bundles[test]) % shard.of + 1) == shard.number
  end)
end

---The shards of one commit share a stored split, so that what one records cannot shift the next.
---@param session ordo.Session
---@param plan ordo.Plan
---@param bundles string[] From before any test was pinned, which a shard might do too.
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
