-- Runs cells inside a worker. A cell's outcome is a string: one character that says whether it
-- finished or failed, and then its packed data. Workers send that string, and journals store it.
local bytes = require "ordo.core.bytes"
local fail = require "ordo.util".fail
local frame = require "ordo.results".frame
local host = require "ordo.core.host"
local new_rng = require "ordo.util".rng.new
local value = require "ordo.core.value"

local cell = {}

local FINISHED, FAILED = "+", "!"

---@class ordo.Outcome
---@field rows? integer
---@field columns? table<string, ordo.Value[]>
---@field skipped? string Why the cell has no rows.
---@field message? string Why it failed.
---@field traceback? string

---@param message string
---@param traceback? string
---@return string outcome
function cell.failure(message, traceback)
  return FAILED .. value.pack { message = message, traceback = traceback }
end

---@param outcome? string
---@return boolean
function cell.failed(outcome)
  return outcome ~= nil and outcome:sub(1, 1) == FAILED
end

---@param outcome string
---@return ordo.Outcome
function cell.unpack(outcome)
  return value.unpack(outcome:sub(2))
end

---A row may repeat the value of an axis. With another value it would pass for another cell's row.
---@param columns table<string, ordo.Value[]>
---@param labels table<string, ordo.Value> The cell's, by axis.
local function check_axes_kept(columns, labels)
  for _, name in ipairs(frame.sorted_names(labels)) do
    for _, own in pairs(columns[name] or {}) do
      if own ~= labels[name] then
        fail("a row has %s = %s, but the grid's axis '%s' is %s in this cell; rename one of them",
          name, tostring(own), name, tostring(labels[name]))
      end
    end
  end
end

---@param labels table<string, ordo.Value>
---@param returned any
---@param reason any
---@return string outcome
local function finished(labels, returned, reason)
  if not returned then
    return FINISHED .. value.pack { skipped = reason ~= nil and tostring(reason) or nil }
  elseif type(returned) ~= "table" then
    fail("`run` must return a row such as { apfd = 0.5 }, or a list of rows, not %s",
      host.describe(returned))
  end
  local is_list = returned[1] ~= nil or next(returned) == nil or returned._names
  local rows = is_list and returned or { returned }
  local columns = frame.columns_of(rows)
  check_axes_kept(columns, labels)
  return FINISHED .. value.pack { rows = #rows, columns = columns }
end

---The traceback stops at the cell. The frames below it depend on how the script was started, and
---would make the results of a merge differ from those of one run.
---@param problem any
---@return string outcome
local function caught(problem)
  local frames = debug.traceback("", 2):gsub("\n\t%[C%]: in function 'xpcall'.*", "")
  frames = frames:gsub("\n\t%[built in%][^\n]*", ""):gsub("\n\t%(%.%.%.tail calls%.%.%.%)", "")
  return cell.failure(tostring(problem), frames:sub(2))
end

---The generator that a cell's `run` is given.
---@param seed integer
---@param key string The cell's.
---@return ordo.Rng
function cell.generator(seed, key)
  return new_rng(seed, "cell", key)
end

---@param study ordo.StudyOptions
---@param grid ordo.Grid
---@param seed integer
---@return fun(index: integer): string run Gives a cell's outcome.
function cell.runner(study, grid, seed)
  local current, is_prepared, prepared
  local function run(index)
    local subject = grid.subjects[grid:subject_of(index)]
    if subject ~= current then
      if current and type(current.release) == "function" then
        current:release()
      end
      current, is_prepared, prepared = subject, false, nil
      collectgarbage()
    end
    local given = grid.has_subjects and subject or nil
    if study.prepare and not is_prepared then
      prepared = study.prepare(given, new_rng(seed, "prepare", grid:subject_key(index)))
      is_prepared = true
    end
    local key = grid:key(index)
    -- This makes a cell repeatable even if it uses math.random instead of its generator.
    math.randomseed(seed, bytes.crc32(key))
    local rng = cell.generator(seed, key)
    return finished(grid:coordinates(index, "labels"),
      study.run(given, grid:coordinates(index, "values"), rng, prepared))
  end
  return function(index)
    local _, outcome = xpcall(run, caught, index)
    -- Lua calls no handler when it runs out of memory.
    return outcome == "not enough memory" and cell.failure(outcome) or outcome
  end
end

return cell
