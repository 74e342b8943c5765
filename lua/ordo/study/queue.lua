-- Decides which cells each worker runs next. A worker stays on one subject, whose matrices it has
-- loaded; when no subject is left to start, it takes half of what another worker has waiting.

---@class ordo.Queue
---@field cells integer[]
---@field unstarted ordo.Stretch[] Last first.
---@field held table<any, ordo.Stretch> By worker.
local Queue = {}
Queue.__index = Queue

---@alias ordo.Stretch { first: integer, last: integer } Positions in `cells`.

local queue = {}

---@param cells integer[] Ascending.
---@param grid ordo.Grid
---@return ordo.Queue
function queue.new(cells, grid)
  local unstarted = {}
  for position = #cells, 1, -1 do
    local following = cells[position + 1]
    if following and grid:subject_of(following) == grid:subject_of(cells[position]) then
      unstarted[#unstarted].first = position
    else
      unstarted[#unstarted + 1] = { first = position, last = position }
    end
  end
  return setmetatable({ cells = cells, unstarted = unstarted, held = {} }, Queue)
end

---@param stretch? ordo.Stretch
---@return integer
local function length(stretch)
  return stretch and stretch.last - stretch.first + 1 or 0
end

---@param held table<any, ordo.Stretch>
---@return ordo.Stretch?
local function split_longest(held)
  local longest
  for _, stretch in pairs(held) do
    if length(stretch) > length(longest) then
      longest = stretch
    end
  end
  if not longest then
    return nil
  end
  local taken = { first = longest.first + length(longest) // 2, last = longest.last }
  longest.last = taken.first - 1
  return taken
end

---@param worker any
---@param most integer
---@return integer[] batch Empty when nothing is left.
function Queue:take(worker, most)
  if length(self.held[worker]) == 0 then
    self.held[worker] = table.remove(self.unstarted) or split_longest(self.held)
  end
  local stretch = self.held[worker]
  if not stretch then
    return {}
  end
  -- A worker takes no more than half, so that an idle worker finds something to take.
  local count = math.min(most, (length(stretch) + 1) // 2)
  stretch.first = stretch.first + count
  return table.move(self.cells, stretch.first - count, stretch.first - 1, 1, {})
end

return queue
