---The compact form of a subject's largest parts, for corpora that are measured once and read often.
local codec = require "ordo.core.codec"
local core = require "ordo.core.matrix"
local lists = require "ordo.util".lists

local compact = {}

---What a stored matrix's cells are differences from.
---@class ordo.Differences
---@field distances string A byte for each row: how far above it its model is, or 0 for none.
---@field base? string The key of a matrix whose cells were subtracted before the models were.
---@field by_unit? boolean Whether the stored rows are the units, and not the tests.

---The old release's coverage is mostly that of the new.
---@param source ordo.Parts
---@param key string
---@return string? base The key of a matrix with the same units.
local function base_of(source, key)
  local stem = key:match "^(.*)/old$"
  local base = stem and stem .. "/new"
  if source.keys[base] and lists.equal(source:get(base):units(), source:get(key):units()) then
    return base
  end
end

---@param source ordo.Parts
---@param key string Of a matrix.
---@return ordo.Matrix cells
---@return ordo.Differences
function compact.subtract(source, key)
  local cells, base = source:get(key), base_of(source, key)
  -- Lines that run together are closer still than tests. Static coverage is small either way, and
  -- so dense that turning it back would take long.
  local by_unit = not base and key:find "^coverage/dynamic/" ~= nil
  if base then
    cells = codec.difference(cells, source:get(base))
  elseif by_unit then
    cells = core.transpose(cells)
  end
  local differences, distances = codec.subtract_models(cells)
  return differences, { base = base, by_unit = by_unit, distances = distances }
end

---@param source ordo.Parts
---@param differences ordo.Matrix
---@param from ordo.Differences
---@return ordo.Matrix
function compact.restore(source, differences, from)
  local cells = codec.add_models(differences, from.distances)
  if from.base then return codec.difference(cells, source:get(from.base)) end
  return from.by_unit and core.transpose(cells) or cells
end

---A unit's name is a stem, such as `p.C#m()`, and mostly a colon and a number. The stems are stored
---once for all of a subject's coverage and metrics.
---@class ordo.Stems
---@field list string[]
---@field position table<string, integer>

---Names as runs that share a stem. Each list has an item for each run, except `steps`.
---@class ordo.CompactNames
---@field stems integer[] How far the run's stem is from that of the run before.
---@field counts integer[] How many numbers follow the stem; 0 if it is a whole name.
---@field steps integer[] How far each number is from the one before.

---@param names string[]
---@param stems ordo.Stems Gains those that it lacks.
---@return ordo.CompactNames
function compact.pack_names(names, stems)
  local packed = { stems = {}, counts = {}, steps = {} }
  local run, last_position, last_number = 0, 0, 0
  for _, name in ipairs(names) do
    local stem, digits = name:match "^(.*):([1-9]%d?%d?%d?%d?%d?%d?)$"
    stem = stem or name
    if not stems.position[stem] then
      table.insert(stems.list, stem)
      stems.position[stem] = #stems.list
    end
    if not digits or stems.position[stem] ~= last_position or packed.counts[run] == 0 then
      run = run + 1
      packed.stems[run], packed.counts[run] = stems.position[stem] - last_position, 0
      last_position = stems.position[stem]
    end
    if digits then
      local number = tonumber(digits) --[[@as integer]]
      table.insert(packed.steps, number - last_number)
      packed.counts[run], last_number = packed.counts[run] + 1, number
    end
  end
  return packed
end

---@param packed ordo.CompactNames
---@param stems string[]
---@return string[] names
function compact.unpack_names(packed, stems)
  local names, named, position, number, step = {}, 0, 0, 0, 0
  -- Writing a number as text takes longer than looking it up.
  local steps, endings = packed.steps, {}
  for run, count in ipairs(packed.counts) do
    position = position + packed.stems[run]
    local stem = stems[position]
    if count == 0 then
      named = named + 1
      names[named] = stem
    end
    for _ = 1, count do
      named, step = named + 1, step + 1
      number = number + steps[step]
      endings[number] = endings[number] or (":" .. number)
      names[named] = stem .. endings[number]
    end
  end
  return names
end

---@param metrics ordo.Metrics
---@param stems ordo.Stems
---@return table stored With `packed_names` in the place of `names`.
function compact.pack_metrics(metrics, stems)
  local stored = {}
  for key, field in pairs(metrics) do stored[key] = field end
  if metrics.names then
    stored.names, stored.packed_names = nil, compact.pack_names(metrics.names, stems)
  end
  return stored
end

return compact
