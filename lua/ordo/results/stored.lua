-- The .results file: one section a column, so that like values compress together.
local container = require "ordo.util".container
local fail = require "ordo.util".fail
local frame = require "ordo.results.frame"
local value = require "ordo.core.value"

local stored = {}

local FORMAT = { kind = "results", version = 1 }

---@param results ordo.Results
---@param path string
function stored.save(results, path)
  local sections = {}
  for name, values in pairs(results._data) do
    sections[name] = value.pack(values)
  end
  local header = { columns = results._names, rows = results._count, about = results._about }
  container.write(path, FORMAT, header, sections)
end

---@param path string
---@return string checksum Of the contents, which are verified.
function stored.checksum(path)
  local file = container.open(path, FORMAT)
  file:verify()
  return file.checksum
end

---@param path string
---@return ordo.Results
function stored.load(path)
  local file, data = container.open(path, FORMAT), {}
  local header = file.header
  file:verify()
  if type(header) ~= "table" or type(header.columns) ~= "table" or not math.type(header.rows) then
    fail("%s: the file lists no columns and rows", path)
  end
  for _, name in ipairs(header.columns) do
    data[name] = value.unpack(file:read(name))
  end
  return frame.new(header.columns, data, header.rows, header.about)
end

return stored
