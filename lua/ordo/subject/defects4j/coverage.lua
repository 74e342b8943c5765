local fail = require "ordo.util".fail
local files = require "ordo.util".files
local lists = require "ordo.util".lists
local matrix = require "ordo.data".matrix
local process = require "ordo.util".process
local triples = require "ordo.core.triples"

---@param path string An HDF5 file.
---@param name string
---@param byte_order "LE"|"NATIVE" h5dump writes strings only under the second.
---@return string bytes
---@return integer? string_size
local function dataset(path, name, byte_order)
  local dumped = path .. ".bytes"
  local outcome = process.run({ "h5dump", "-d", name, "-b", byte_order, "-o", dumped, path },
    { install = "Defects4J+M needs HDF5's tools: apt install hdf5-tools" })
  if not outcome.ok then
    fail("h5dump cannot read '%s': %s", name, outcome.errors:match "[^\n]*")
  end
  local file <close> = files.open(dumped, "rb")
  return file:read "a", math.tointeger(outcome.output:match "STRSIZE (%d+)")
end

---@param path string
---@param name string
---@return string bytes
---@return integer size
local function padded_strings(path, name)
  local bytes, size = dataset(path, name, "NATIVE")
  return bytes, size or fail("'%s' does not hold strings of a fixed size", name)
end

---@param bytes string
---@param size integer
---@param index integer From 0.
---@return string
local function string_at(bytes, size, index)
  return bytes:sub(index * size + 1, (index + 1) * size):match "^[^\0]*"
end

---@param path string
---@param name string
---@return string[]
local function names_in(path, name)
  local bytes, size = padded_strings(path, name)
  return lists.map(lists.range(#bytes // size), function(number)
    return string_at(bytes, size, number - 1)
  end)
end

---Reads TestCoverage.h5, whose arrays of names are called the wrong way round.
---@param path string
---@return ordo.Matrix coverage Tests by methods.
---@return ordo.Shares shares
return function(path)
  local tests = names_in(path, "columnTestNamesArray")
  local methods = names_in(path, "rowMethodNamesArray")
  local rows, columns = dataset(path, "row", "LE"), dataset(path, "column", "LE")
  local texts, text_size = padded_strings(path, "data")
  local by_pair, entries = triples.read(rows, columns, texts, text_size, #tests, #methods)

  local index_size = #columns // math.max(#texts // text_size, 1)
  local pairs_found = {}
  for column, entry in ipairs(entries) do
    local share = string_at(texts, text_size, entry)
    pairs_found[column] = {
      column = column,
      method = string.unpack("<I" .. index_size, columns, entry * index_size + 1) + 1,
      share = tonumber(share)
        or fail("entry %d has the share '%s' (expected a number)", entry, share),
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
