-- Orders a file of id lists, and prints the seconds of CPU and by the clock, the growth of peak
-- memory, the entries and a hash of the order.
local ordo = require "ordo"

---@return integer
local function peak_bytes()
  local status <close> = assert(io.open "/proc/self/status")
  return status:read "a":match "VmHWM:%s*(%d+) kB" * 1024
end

local idle = peak_bytes()
local coverage = ordo.read(arg[1], { format = "lists" }) --[[@as ordo.Matrix]]
local start, cpu_start = ordo.clock(), os.clock()
local order = ordo.additional(coverage)
local seconds, cpu_seconds = ordo.clock() - start, os.clock() - cpu_start
local bytes, hash = peak_bytes() - idle, 0
for position = 1, #order do
  hash = hash * 31 + order[position]
end
local _, _, entries = coverage:size()
print(cpu_seconds, seconds, bytes, entries, hash)
