---Shows how a long job is going, on standard error. A terminal gets one line that changes, and a
---log gets a line for each named step, and another now and then while a step lasts.
local system = require "ordo.core.system"

---@class ordo.Progress
---@field title string What each line starts with.
---@field private step? string
---@field private width? integer The terminal's.
---@field private started number
---@field private drawn number
local Progress = {}
Progress.__index = Progress

local progress = {}

local LOG_SECONDS = 30
local REDRAW_SECONDS, BAR_WIDTH, CLEAR_LINE = 0.1, 24, "\r\27[K"

---@param title string
---@return ordo.Progress progress Closing it clears its line.
function progress.new(title)
  return setmetatable({
    title = title, width = system.terminal_size(io.stderr), started = system.clock(),
    drawn = -math.huge,
  }, Progress)
end

---@param step string
---@return table closable Closing it goes back to the step that needed this one.
function Progress:begin(step)
  local outer, outer_started = self.step, self.started
  self.step, self.started, self.drawn = step, system.clock(), -math.huge
  if not self.width then
    io.stderr:write(self.title, ": ", step, "\n")
  end
  self:tick()
  return setmetatable({}, {
    __close = function() self.step, self.started = outer, outer_started end,
  })
end

---Redraws the line: a bar and the time left if the counts are known, or else the time taken.
---@param done? integer
---@param total? integer
---@param things? string What is counted, such as "cells".
function Progress:tick(done, total, things)
  local now = system.clock()
  if not self.width then
    if self.step and now - math.max(self.started, self.drawn) >= LOG_SECONDS then
      local count = done and total and (", %d/%d %s"):format(done, total, things) or ""
      local seconds = now - self.started
      io.stderr:write(("%s: %s, %.0f s%s\n"):format(self.title, self.step, seconds, count))
      self.drawn = now
    end
    return
  elseif now - self.drawn < REDRAW_SECONDS then
    return
  end
  local elapsed = now - self.started
  local state = (" %.0f s"):format(elapsed)
  if done and total and total > 0 then
    local filled = BAR_WIDTH * math.min(done, total) // total
    local left = done > 0 and elapsed > 1 and math.ceil(elapsed * (total - done) / done)
    state = (" [%s%s] %d/%d %s%s"):format(("#"):rep(filled), ("."):rep(BAR_WIDTH - filled), done,
      total, things, left and (", %d:%02d left"):format(left // 60, left % 60) or "")
  end
  local title = self.step and self.title .. ": " .. self.step or self.title
  local line = title:sub(1, math.max(self.width - #state - 1, 0)) .. state
  io.stderr:write(CLEAR_LINE, line:sub(1, self.width - 1))
  self.drawn = now
end

---Clears the line for other output.
function Progress:clear()
  if self.width then
    io.stderr:write(CLEAR_LINE)
  end
end
Progress.__close = Progress.clear

return progress
