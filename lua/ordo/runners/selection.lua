---Chooses the tests of a shard, and those that fit a budget.
local bytes = require "ordo.core.bytes"
local lists = require "ordo.util".lists

local selection = {}

---@param order integer[]
---@param bundles string[]
---@param seconds number[]
---@return table<string, number>
local function bundle_seconds(order, bundles, seconds)
  local sums = {}
  for _, test in ipairs(order) do
    sums[bundles[test]] = (sums[bundles[test]] or 0) + seconds[test]
  end
  return sums
end

---Gives each bundle, longest first, to the shard that has least so far.
---@param bundles string[] For each test.
---@param seconds number[]
---@param shards integer
---@param part string Decides which shard starts, so that no shard gets the longest of every module.
---@return table<string, integer> shard_by_bundle
function selection.split(bundles, seconds, shards, part)
  local sums = bundle_seconds(lists.range(#bundles), bundles, seconds)
  local names = lists.sorted_keys(sums)
  table.sort(names, function(left, right)
    return sums[left] > sums[right] or sums[left] == sums[right] and left < right
  end)
  local loads, shard_of = {}, {}
  for _, name in ipairs(names) do
    local least = 1
    for shard = 2, shards do
      if (loads[shard] or -1) < (loads[least] or -1) then
        least = shard
      end
    end
    loads[least] = (loads[least] or 0) + sums[name]
    shard_of[name] = (least - 1 + bytes.crc32(part)) % shards + 1
  end
  return shard_of
end

---@param order integer[]
---@param bundles string[]
---@param shard_of table<string, integer> A bundle that it lacks goes by its name.
---@param shard { number: integer, of: integer }
---@return integer[]
function selection.shard(order, bundles, shard_of, shard)
  return lists.filter(order, function(test)
    return (shard_of[bundles[test]] or bytes.crc32(bundles[test]) % shard.of + 1) == shard.number
  end)
end

---Takes each bundle that still fits, the most urgent first.
---@param order integer[]
---@param bundles string[]
---@param seconds number[]
---@param budget number
---@return integer[] chosen
---@return number seconds
function selection.budget(order, bundles, seconds, budget)
  local sums, fits, spent = bundle_seconds(order, bundles, seconds), {}, 0
  for _, test in ipairs(order) do
    local bundle = bundles[test]
    if fits[bundle] == nil then
      fits[bundle] = spent + sums[bundle] <= budget
      spent = spent + (fits[bundle] and sums[bundle] or 0)
    end
  end
  return lists.filter(order, function(test) return fits[bundles[test]] end), spent
end

return selection
