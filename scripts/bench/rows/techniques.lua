-- Whole techniques on a large synthetic subject, and QTEP's whole study.
local inputs = require "bench.inputs"
local lfs = require "lfs"
local measure = require "bench.measure"
local native = require "bench_native"
local ordo = require "ordo"

---@type table<string, bench.Row>
local rows = {}

---Stores a subject with classes of 20 tests, methods of 8 statements and classes of 20 methods.
---@param size integer Of tests, and of statements.
---@param folder string
---@return string path
local function store_synthetic(size, folder)
  local file <close> = inputs.scratch_file(function(file) native.write_synthetic(file, size) end)
  local cells = ordo.read(file.path, { format = "lists" }) --[[@as ordo.Matrix]]
  local covered, tests, units = {}, {}, {}
  for i = 0, size - 1 do
    covered[i + 1] = cells:row(i + 1)
    tests[i + 1] = ("org.example.Part%dTest#test%d"):format(i // 20, i % 5003)
    units[i + 1] = ("org.example.Part%d#step%d(int):%d"):format(i // 160, i // 8, i % 160 + 1)
  end
  local coverage = ordo.matrix(covered, { tests = tests, units = units })
  return ordo.subject { project = "synthetic", coverage = coverage }:save(folder)
end

---@param technique string
---@param path string
---@param settings bench.Settings
---@return bench.Usage
local function from_file(technique, path, settings)
  local code = ("require 'ordo'.techniques[%q](require 'ordo'.corpus(%q)[1])")
    :format(technique, path)
  return measure.usage(measure.quoted(settings.ordo) .. " -e " .. measure.quoted(code), settings)
end

function rows.rare_paths(report, settings)
  local folder <close> = inputs.scratch_folder()
  local path, best = store_synthetic(100000, folder.path), {}
  for _ = 1, 5 do
    for _, technique in ipairs { "additional", "ordo" } do
      local seconds = from_file(technique, path, settings).cpu_seconds
      best[technique] = math.min(best[technique] or seconds, seconds)
    end
  end
  local ratio = best.ordo / best.additional
  report("`ordo` on 100,000 tests, synthetic, from the file", "`additional`",
    ("%s, %.2f times as long"):format(measure.duration(best.ordo), ratio), "at most 1.2 times",
    ratio <= 1.2)
end

function rows.diversity(report, settings)
  local folder <close> = inputs.scratch_folder()
  local path = store_synthetic(settings.diverse_tests, folder.path)
  local size = measure.figure(settings.diverse_tests)
  for _, technique in ipairs { "art-f", "clustering" } do
    local usage = from_file(technique, path, settings)
    report(("`%s` on %s tests, synthetic"):format(technique, size), "",
      ("%s, %.2f GB"):format(measure.duration(usage.cpu_seconds), usage.bytes / 1e9), "4 GB",
      usage.bytes <= 4e9)
  end
end

---@param path string
---@return string
local function contents(path)
  local file <close> = assert(io.open(path, "rb"))
  return file:read "a"
end

---@param executable string
---@param script string
---@param out string
---@param settings bench.Settings
---@return number cpu_seconds
local function run_qtep(executable, script, out, settings)
  local words = { executable, script, "java-releases", "--out", out }
  local command = table.concat(ordo.lists.map(words, measure.quoted), " ")
  return measure.usage(command, settings).cpu_seconds
end

function rows.qtep(report, settings)
  local folder <close> = inputs.scratch_folder()
  local function out(name) return folder.path .. "/" .. name end
  local work = "QTEP on `java-releases`"
  local today = run_qtep(settings.ordo, settings.folder .. "../qtep.lua", out "today", settings)
  if not settings.release then
    return report(work, "", measure.duration(today))
  end
  local script = settings.release .. "/scripts/qtep.lua"
  local theirs = run_qtep(settings.release .. "/build/ordo", script, out "theirs", settings)
  local ours = run_qtep(settings.ordo, script, out "ours", settings)
  for name in lfs.dir(out "theirs") do
    -- Table 8 holds measured times.
    assert(not name:find "%.csv$" or name == "table8.csv"
      or contents(out "theirs/" .. name) == contents(out "ours/" .. name), name .. " differs")
  end
  for i, seconds in ipairs { today, ours } do
    report(work .. (i == 1 and "" or ", by the release's script"), "the release",
      ("%s, %.2f of the time"):format(measure.duration(seconds), seconds / theirs), "a quarter",
      seconds <= theirs / 4)
  end
end

return rows
