-- Runs cells on forked workers. Even one job is forked, so that a crash costs one cell and a cell
-- behaves the same at any number of jobs.
local cell = require "ordo.study.cell"
local clock = require("ordo.core.system").clock
local core = require "ordo.core.worker"
local dependencies = require "ordo.util".dependencies
local queue = require "ordo.study.queue"
local value = require "ordo.core.value"
local watch = require "ordo.study.watch"

local pool = {}

---@class ordo.Worker
---@field channel? ordo.Channel
---@field batch integer[] The cells that it has been sent.
---@field done integer How many of them have come back.
---@field size integer How many to send next.
---@field sent number When it was sent them.

-- Batches grow until they take this long, so that quick cells do not wait on the parent.
local BATCH_SECONDS, LARGEST_BATCH = 0.02, 1024
local REFRESH_MS = 200
-- A worker's message is a cell's outcome, unless it is GIVING_UP or starts with DEPENDENCIES, in
-- which case the rest of it is the packed dependencies of the next cell.
local GIVING_UP, DEPENDENCIES = "?", "@"

---@type ordo.Channel? Set only inside a worker.
local parent

---@return boolean
function pool.inside_worker()
  return parent ~= nil
end

---Inside a worker: makes `pool.run` return false at once. No pcall in a cell can get in the way.
function pool.give_up()
  assert(parent):send(GIVING_UP)
  -- Wait for the parent to close the channel.
  while assert(parent):receive() do
  end
  os.exit(false)
end

---@param channel ordo.Channel
---@param task ordo.PoolTask
local function work(channel, task)
  parent = channel
  local _ <close> = dependencies.pause(not task.depended)
  for message in channel.receive, channel do
    for _, index in ipairs(value.unpack(message)) do
      local outcome = task.run(index)
      local taken = task.depended and watch.take() or {}
      if next(taken) then
        channel:send(DEPENDENCIES .. value.pack(taken))
      end
      channel:send(outcome)
    end
  end
end

---@param worker ordo.Worker
---@param batch integer[]
---@param task ordo.PoolTask
local function assign(worker, batch, task)
  worker.batch, worker.done, worker.sent = batch, 0, clock()
  if #batch == 0 then
    -- Nothing is left for this worker, and closing its channel ends it.
    local _ <close> = worker.channel
    worker.channel = nil
    return
  end
  worker.channel = worker.channel or core.start(function(channel) work(channel, task) end)
  worker.channel:send(value.pack(batch))
end

---A worker may be killed through no fault of its cell, so the cell fails only at the second death.
---@param worker ordo.Worker
---@param deaths table<integer, boolean>
---@return string? outcome
local function outcome_of_death(worker, deaths)
  local ending, index = worker.channel:close(), worker.batch[worker.done + 1]
  worker.channel = nil
  if deaths[index] then
    return cell.failure(("its worker died twice (%s)"):format(ending))
  end
  deaths[index] = true
  return nil
end

---@param worker ordo.Worker
---@param waiting ordo.Queue
---@param task ordo.PoolTask
local function keep_busy(worker, waiting, task)
  if worker.done == #worker.batch then
    local quick = clock() - worker.sent < BATCH_SECONDS
    worker.size = quick and math.min(LARGEST_BATCH, 2 * worker.size) or (worker.size + 1) // 2
    assign(worker, waiting:take(worker, worker.size), task)
  elseif not worker.channel then
    assign(worker, table.move(worker.batch, worker.done + 1, #worker.batch, 1, {}), task)
  end
end

---@param workers ordo.Worker[]
---@return ordo.Channel[] channels
---@return table<ordo.Channel, ordo.Worker> owner
local function live_channels(workers)
  local channels, owner = {}, {}
  for _, worker in ipairs(workers) do
    if worker.channel then
      channels[#channels + 1], owner[worker.channel] = worker.channel, worker
    end
  end
  return channels, owner
end

local closing_workers = {
  __close = function(workers)
    for _, channel in ipairs((live_channels(workers))) do
      channel:close()
    end
  end,
}

---@class ordo.PoolTask
---@field cells integer[] Ascending.
---@field grid ordo.Grid
---@field jobs integer
---@field run fun(index: integer): string Called in a worker.
---@field finished fun(index: integer, outcome: string) Called here, in any order.
---@field depended? fun(taken: ordo.Dependencies) Called here, before the cell that took them is
---finished.
---@field waited fun() Called several times a second.

---@param task ordo.PoolTask
---@return boolean completed False when a cell gave up.
function pool.run(task)
  local waiting, deaths = queue.new(task.cells, task.grid), {}
  local workers <close> = setmetatable({}, closing_workers)
  for number = 1, math.min(task.jobs, #task.cells) do
    workers[number] = { batch = {}, done = 0, size = 1, sent = -math.huge }
    keep_busy(workers[number], waiting, task)
  end
  local channels, owner = live_channels(workers)
  while #channels > 0 do
    for _, channel in ipairs(core.ready(channels, REFRESH_MS)) do
      local worker = owner[channel]
      local outcome = channel:receive() or outcome_of_death(worker, deaths)
      if outcome == GIVING_UP then
        return false
      elseif outcome and outcome:sub(1, 1) == DEPENDENCIES then
        task.depended(value.unpack(outcome:sub(2)))
      elseif outcome then
        worker.done = worker.done + 1
        task.finished(worker.batch[worker.done], outcome)
      end
      keep_busy(worker, waiting, task)
      if worker.channel ~= channel then
        channels, owner = live_channels(workers)
      end
    end
    task.waited()
  end
  return true
end

return pool
