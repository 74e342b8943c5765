-- Whole techniques on a large synthetic subject, and QTEP's whole study.
local inputs = require "bench.inputs"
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
    ("%s, %.2f times as long"):format(measure.duration(best.ordo), ratio))
end

function rows.diversity(report, settings)
  local folder <close> = inputs.scratch_folder()
  local path = store_synthetic(settings.diverse_tests, folder.path)
  local size = measure.figure(settings.diverse_tests)
  for _, technique in ipairs { "art-f", "clustering" } do
    local usage = from_file(technique, path, settings)
    report(("`%s` on %s tests, synthetic"):format(technique, size), "",
      ("%s, %.2f GB"):format(measure.duration(usage.cpu_seconds), usage.bytes / 1e9))
  end
end

function rows.qtep(report, settings)
  local folder <close> = inputs.scratch_folder()
  local script = settings.folder .. "../qtep.lua"
  local words = { settings.ordo, script, "java-releases", "--out", folder.path .. "/report" }
  local usage = measure.usage(table.concat(ordo.lists.map(words, measure.quoted), " "), settings)
  report("QTEP on `java-releases`", "", measure.duration(usage.cpu_seconds))
end

return rows
