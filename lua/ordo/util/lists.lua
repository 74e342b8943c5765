local fail = require "ordo.util.fail"
local name_lists = require "ordo.core.name_lists"

---Small operations on lists and sets.
local lists = {}

-- This is the most tests that a matrix can have. A mistaken count far beyond it would use up the
-- machine's memory.
local LONGEST_RANGE = 100000000

-- The C sort has to copy the keys, which for a short list costs more than it saves.
local FEWEST_TO_SORT_IN_C = 32

---@generic T
---@param list T[]
---@return T[]
function lists.copy(list)
  return table.move(list, 1, #list, 1, {})
end

---The numbers from 1 to `count`.
---@param count integer
---@return integer[]
function lists.range(count)
  if count > LONGEST_RANGE then
    fail("a range runs to %d at most, not to %s", LONGEST_RANGE, count)
  end
  local numbers = {}
  for number = 1, count do
    numbers[number] = number
  end
  return numbers
end

---A list of what `transform` gives for each item.
---@generic T, U
---@param list T[]
---@param transform fun(item: T): U
---@return U[]
function lists.map(list, transform)
  local mapped = {}
  for i = 1, #list do
    mapped[i] = transform(list[i])
  end
  return mapped
end

---The items that `keep` accepts.
---@generic T
---@param list T[]
---@param keep fun(item: T): any
---@return T[]
function lists.filter(list, keep)
  local kept = {}
  for i = 1, #list do
    if keep(list[i]) then
      kept[#kept + 1] = list[i]
    end
  end
  return kept
end

---The first item that `accept` accepts, or nil.
---@generic T
---@param list T[]
---@param accept fun(item: T): any
---@return T?
function lists.find(list, accept)
  for i = 1, #list do
    if accept(list[i]) then
      return list[i]
    end
  end
  return nil
end

---The items at the given positions.
---@generic T
---@param list T[]
---@param positions integer[]
---@return T[]
function lists.pick(list, positions)
  local picked = {}
  for i = 1, #positions do
    picked[i] = list[positions[i]]
  end
  return picked
end

---A table with the items as its keys.
---@generic T
---@param list T[]
---@return table<T, true>
function lists.set(list)
  local set = {}
  for i = 1, #list do
    set[list[i]] = true
  end
  return set
end

---For each item, the position at which it first appears.
---@generic T
---@param list T[]
---@return table<T, integer>
function lists.positions(list)
  local positions = {}
  for i = #list, 1, -1 do
    positions[list[i]] = i
  end
  return positions
end

---The positions of the items that share a key, and the keys, in order of first appearance.
---@generic T, K
---@param list T[]
---@param key_of fun(item: T): K
---@return integer[][] groups
---@return K[] keys
function lists.groups(list, key_of)
  local groups, keys, group_of = {}, {}, {}
  for i = 1, #list do
    local key = key_of(list[i])
    local group = group_of[key]
    if not group then
      group = {}
      groups[#groups + 1], keys[#keys + 1], group_of[key] = group, key, group
    end
    group[#group + 1] = i
  end
  return groups, keys
end

---The first `count` items, or all if there are fewer.
---@generic T
---@param list T[]
---@param count integer
---@return T[]
function lists.first(list, count)
  return table.move(list, 1, math.min(count, #list), 1, {})
end

---The items from one position to another, both included.
---@generic T
---@param list T[]
---@param first integer
---@param last? integer The end of the list by default.
---@return T[]
function lists.slice(list, first, last)
  return table.move(list, first, last or #list, 1, {})
end

---Adds items to the end of a list.
---@generic T
---@param list T[]
---@param items T[]
---@return T[] list
function lists.extend(list, items)
  return table.move(items, 1, #items, #list + 1, list)
end

---The items of several lists, one list after another.
---@generic T
---@param ... T[]
---@return T[]
function lists.joined(...)
  local items = {}
  for _, list in ipairs { ... } do
    lists.extend(items, list)
  end
  return items
end

---The items without repeats, in order of first appearance.
---@generic T
---@param list T[]
---@return T[]
function lists.distinct(list)
  local items, seen = {}, {}
  for i = 1, #list do
    local item = list[i]
    if not seen[item] then
      items[#items + 1], seen[item] = item, true
    end
  end
  return items
end

---Whether two lists have the same items in the same order.
---@param first any[]
---@param second any[]
---@return boolean
function lists.equal(first, second)
  if #first ~= #second then
    return false
  end
  for i = 1, #first do
    if first[i] ~= second[i] then
      return false
    end
  end
  return true
end

---The sum of the numbers, added in order.
---@param numbers number[]
---@return number
function lists.sum(numbers)
  local sum = 0
  for i = 1, #numbers do
    sum = sum + numbers[i]
  end
  return sum
end

---@param left any
---@param right any
---@return boolean
local function numbers_first(left, right)
  local left_type, right_type = type(left), type(right)
  if left_type == "number" and right_type == "number" then
    return left < right
  elseif left_type == "number" or right_type == "number" then
    return left_type == "number"
  elseif left_type ~= right_type then
    return left_type < right_type
  end
  return tostring(left) < tostring(right)
end

---A table's keys, numbers before the rest, in an order that is the same on every run.
---@generic K
---@param map table<K, any>
---@return K[]
function lists.sorted_keys(map)
  local keys, all_text = {}, true
  for key in pairs(map) do
    keys[#keys + 1], all_text = key, all_text and type(key) == "string"
  end
  if not all_text then
    table.sort(keys, numbers_first)
  elseif #keys >= FEWEST_TO_SORT_IN_C then
    return name_lists.sorted(keys)
  else
    table.sort(keys)
  end
  return keys
end

return lists
