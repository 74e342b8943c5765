-- Reads TestCoverage.h5. One call of h5dump says where its arrays lie, and they are read in place.
local fail = require "ordo.util".fail
local files = require "ordo.util".files
local lists = require "ordo.util".lists
local matrix = require "ordo.data".matrix
local process = require "ordo.util".process
local triples = require "ordo.core.triples"

---Where a one-dimensional array lies in an HDF5 file.
---@class ordo.Hdf5Array
---@field offset integer
---@field count integer
---@field item_size integer In bytes.

---@param path string
---@return string description Of every array's type, size and place.
local function describe(path)
  local outcome = process.run({ "h5dump", "--header", "--properties", path },
    { install = "Defects4J+M needs HDF5's tools: apt install hdf5-tools" })
  if not outcome.ok then
    fail("h5dump cannot read the coverage: %s", outcome.errors:match "[^\n]*")
  end
  return outcome.output
end

---@param description string
---@param name string
---@param items "strings"|"integers"
---@return ordo.Hdf5Array
local function find_array(description, name, items)
  local facts = description:match('DATASET "' .. name .. '" (%b{})')
    or fail("the coverage has no array '%s'", name)
  local item_size = facts:match "STRSIZE (%d+)"
  if items == "integers" then
    local bits = facts:match "H5T_STD_[IU](%d+)LE"
    item_size = bits and bits // 8
  end
  local size, offset = facts:match "CONTIGUOUS%s+SIZE (%d+)%s+OFFSET (%d+)"
  if not (item_size and size) then
    fail("the coverage's array '%s' is not laid out as in Defects4J+M (expected %s of one size, "
      .. "little-endian and uncompressed; `h5repack -l CONTI` removes compression)", name, items)
  end
  item_size = math.tointeger(item_size)
  return {
    offset = math.tointeger(offset), item_size = item_size,
    count = math.tointeger(size) // item_size,
  }
end

---@param item string
---@return string text Without the zeros that pad it.
local function unpadded(item)
  return item:sub(1, (item:find("\0", 1, true) or 0) - 1)
end

---@param file file*
---@param array ordo.Hdf5Array
---@return string[]
local function texts_in(file, array)
  file:seek("set", array.offset)
  return lists.map(lists.range(array.count), function()
    return unpadded(file:read(array.item_size) or fail "an array runs past the end of the file")
  end)
end

---@param path string
---@return ordo.Matrix coverage Tests by methods.
---@return ordo.Shares shares
return function(path)
  local description = describe(path)
  local file <close> = files.open(path, "rb")
  -- The arrays of names are called the wrong way round: `row` counts tests, and `column` methods.
  local tests = texts_in(file, find_array(description, "columnTestNamesArray", "strings"))
  local methods = texts_in(file, find_array(description, "rowMethodNamesArray", "strings"))
  local rows = find_array(description, "row", "integers")
  local columns = find_array(description, "column", "integers")
  local texts = find_array(description, "data", "strings")
  if rows.count ~= texts.count or columns.count ~= texts.count
    or rows.item_size ~= columns.item_size then
    fail "the arrays of tests, methods and shares differ in length"
  end
  local by_pair, method_items, share_items = triples.read(file, rows.offset, columns.offset,
    texts.offset, texts.count, rows.item_size, texts.item_size, #tests, #methods)

  local pairs_found, index_format = {}, "<I" .. columns.item_size
  for column, item in ipairs(share_items) do
    local method, share = string.unpack(index_format, method_items[column]) + 1, unpadded(item)
    pairs_found[column] = {
      column = column, method = method,
      share = tonumber(share)
        or fail("%s has the share '%s' (expected a number)", methods[method], share),
    }
  end
  table.sort(pairs_found, function(left, right)
    if left.method ~= right.method then
      return left.method < right.method
    end
    return left.share < right.share or left.share == right.share and left.column < right.column
  end)

  local shares, sorted = { method = {}, share = {} }, {}
  local of_method = lists.map(methods, function() return {} end)
  for i, pair in ipairs(pairs_found) do
    shares.method[i], shares.share[i], sorted[i] = pair.method, pair.share, { pair.column }
    table.insert(of_method[pair.method], pair.column)
  end
  matrix.label(by_pair, { tests = tests })
  shares.matrix = matrix.group_units(by_pair, sorted)
  return matrix.group_units(by_pair, of_method, methods, "method"), shares
end
