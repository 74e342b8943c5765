-- Times Ordo beside its baselines, checks that their results are equal, and prints a table.
-- `make bench` builds the baselines and runs this. docs/performance.md has the method.
local argparse = require "argparse"
local lfs = require "lfs"
local ordo = require "ordo"

---@alias bench.Report fun(work: string, against: string, result: string)
---@alias bench.Row fun(report: bench.Report, settings: bench.Settings)

---@class bench.Settings
---@field rows string[]
---@field native string
---@field data string
---@field python? string
---@field index_tests integer
---@field diverse_tests integer
---@field folder string Of this script.
---@field ordo string The executable.

local folder = arg[0]:match "^(.*/)" or "./"

-- Each `function rows.NAME` in a file of rows/ is a row. The files cannot be loaded to find out,
-- until the options have said where the baselines are.
local ROWS, group_of = {}, {}
for file in lfs.dir(folder .. "rows") do
  local group = file:match "^(.*)%.lua$"
  if group then
    local source <close> = assert(io.open(folder .. "rows/" .. file))
    for name in source:read "a":gmatch "\nfunction rows%.([%w_]+)" do
      ROWS[#ROWS + 1], group_of[name] = name, group
    end
  end
end
table.sort(ROWS)

local parser = argparse(arg[0], "Times Ordo beside its baselines. Details go to standard error.")
parser:argument("rows", "Which to run; all by default."):args "*":choices(ROWS)
parser:option("--native", "The folder of bench_native.so.", "build/bench")
parser:option("--data", "A folder with aga/ and defects4j-m/.", "../shared/data")
parser:option("--python", "A Python that has Numba, SciPy and submodlib-py.")
parser:option("--index-tests", "The size of large_index.", "250000"):convert(math.tointeger)
parser:option("--diverse-tests", "The size of diversity.", "32000"):convert(math.tointeger)

---@type bench.Settings
local settings = parser:parse(arg)
settings.folder = folder
settings.ordo = assert(lfs.symlinkattributes("/proc/self/exe", "target"))
package.path = settings.folder .. "../?.lua;" .. package.path
package.cpath = settings.native .. "/?.so;" .. package.cpath

local inputs = require "bench.inputs"
inputs.data = settings.data

local lines = { "| Work | Against | Result |", "|---|---|---|" }

---@type bench.Report
local function report(work, against, result)
  lines[#lines + 1] = ("| %s | %s | %s |"):format(work, against, result)
  io.stderr:write(lines[#lines], "\n")
end

if #settings.rows == 0 then
  settings.rows = ROWS
end
for _, name in ipairs(settings.rows) do
  io.stderr:write(name, "\n")
  require("bench.rows." .. group_of[name])[name](report, settings)
end

local processor = assert(io.open "/proc/cpuinfo"):read "a":match "model name%s*: ([^\n]*)"
print(("\nOrdo %s, %s kernel, %s; %d real matrices, %d of them from subjects.\n"):format(
  ordo.version, ordo.kernel(), processor or "unnamed processor",
  #inputs.matrices(), #inputs.subjects()))
print(table.concat(lines, "\n"))
