-- Runs a shell command, and prints its CPU seconds, its seconds by the clock and its peak memory.
-- A child's peak starts at its parent's, so this has to be a small process of its own.
local ordo = require "ordo"

package.cpath = arg[1] .. "/?.so"
local native = require "bench_native"

local start = ordo.clock()
local succeeded = os.execute(arg[2])
local cpu_seconds, bytes = native.children_usage()
print(cpu_seconds, ordo.clock() - start, bytes)
os.exit(succeeded == true)
