-- A shard has only its share of a study's cells, so the study returns a stand-in for its results.
-- The script goes on, and later studies run their shares too, until it first uses a stand-in.
local exit = require "ordo.util".exit
local pool = require "ordo.study.pool"

local pending = {}

---Ends the shard, from the script or from a cell.
function pending.stop()
  if pool.inside_worker() then
    pool.give_up()
  end
  os.exit(exit.status, true)
end

local metatable = {
  __name = "ordo.Results", __index = pending.stop, __len = pending.stop, __pairs = pending.stop,
  __tostring = pending.stop,
}

---@return ordo.Results
function pending.results()
  return setmetatable({}, metatable)
end

return pending
