-- Reading text matrices and stored subjects.
local inputs = require "bench.inputs"
local lfs = require "lfs"
local measure = require "bench.measure"
local native = require "bench_native"
local ordo = require "ordo"

---@type table<string, bench.Row>
local rows = {}

local MOST_BIT_ROWS = 3000

---@param coverage ordo.Matrix
---@param separator string
---@return bench.ScratchFile
local function as_bits(coverage, separator)
  local tests, units = coverage:size()
  return inputs.scratch_file(function(file)
    for test = 1, math.min(tests, MOST_BIT_ROWS) do
      local last = 0
      for _, unit in ipairs(coverage:row(test)) do
        file:write(("0" .. separator):rep(unit - last - 1), "1", separator)
        last = unit
      end
      file:write(("0" .. separator):rep(units - last), "\n")
    end
  end)
end

---@param path string
---@return number seconds By the clock, since another process does the work.
local function word_count_seconds(path)
  local best = math.huge
  for _ = 1, 3 do
    local start = ordo.clock()
    assert(measure.output("wc", "-w", path), "wc failed")
    best = math.min(best, ordo.clock() - start)
  end
  return best
end

function rows.reading(report)
  local coverage = inputs.largest().coverage
  local function add(label, format, written)
    local file <close> = written
    local function read() return ordo.read(file.path, { format = format }) end
    assert(#read():row(2) == #coverage:row(2), "the file was misread")
    local seconds = measure.best(read)
    local speed = lfs.attributes(file.path, "size") / seconds / 1e6
    local ratio = word_count_seconds(file.path) / seconds
    report("Reading " .. label, "`wc -w`",
      ("%s MB/s, %s times"):format(measure.figure(speed), measure.figure(ratio)))
  end
  add("id lists", "lists", inputs.as_id_lists(coverage))
  add("0/1 text", "bits", as_bits(coverage, ""))
  add("0/1 text with spaces", "bits", as_bits(coverage, " "))
end

---The sections of a stored file, which follow its directory as docs/storage.md says.
---@param path string
---@return string
local function compressed_sections(path)
  local file <close> = assert(io.open(path, "rb"))
  local _, directory_size = ("<c8I4I4"):unpack(file:read(16))
  file:seek("cur", directory_size)
  return file:read "a"
end

function rows.opening(report)
  local coverage, folder = inputs.largest().coverage, os.tmpname()
  os.remove(folder)
  local about = coverage:about()
  local path = ordo.subject {
    project = "largest", version = "1", tests = coverage:tests(),
    coverage = { { source = about.source, unit = about.unit, matrix = coverage } },
  }:save(folder)
  local sections, entries = compressed_sections(path), 0
  local inflating, opening = measure.best(function() native.inflate_streams(sections) end,
    function()
      local _, _, read = ordo.corpus(path)[1]:coverage():size()
      entries = read
    end)
  os.remove(path)
  lfs.rmdir(folder)
  measure.note("%s bytes; zlib %s", measure.figure(#sections), measure.duration(inflating))
  report(("Opening a stored subject of %.1f million entries"):format(entries / 1e6),
    "zlib inflating it",
    ("%s, %.1f times as long"):format(measure.duration(opening), opening / inflating))
end

return rows
