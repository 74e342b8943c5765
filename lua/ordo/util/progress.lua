---Shows how a long job is going, on standard error. A terminal gets one line that changes, and a
---log gets a line for each named step, and another now and then while a step lasts.
local on_close = require "ordo.util.on_close"
local system = require "ordo.core.system"

---@class ordo.Progress
---@field title string What each line starts with.
---@field private step? string
---@field private width? integer The terminal's width. Nil if the output is a log.
---@field private started number When the step began.
---@field private drawn number When a line was last written.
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
  return on_close(function() self.step, self.started = outer, outer_started end)
end

---" [####....] 12/24 cells, 0:05 left".
---@param done integer
---@param total integer
---@param things? string
---@param elapsed number
---@return string
local function bar(done, total, things, elapsed)
  local filled = BAR_WIDTH * math.min(done, total) // total
  local drawn = (" [%s%s] %d/%d %s"):format(("#"):rep(filled), ("."):rep(BAR_WIDTH - filled), done,
    total, things)
  if done <= 0 or elapsed <= 1 then
    return drawn
  end
  local seconds_left = math.ceil(elapsed * (total - done) / done)
  return ("%s, %d:%02d left"):format(drawn, seconds_left // 60, seconds_left % 60)
end

---Says how far the job is, unless that was said a moment ago. With the counts, a terminal shows a
---bar and the time left. Without them it shows the time taken.
---@param done? integer
---@param total? integer
---@param things? string What is counted, such as "cells".
function Progress:tick(done, total, things)
  local now = system.clock()
  local elapsed, since_drawn = now - self.started, now - self.drawn
  if self.width and since_drawn >= REDRAW_SECONDS then
    local state = (" %.0f s"):format(elapsed)
    if done and total and total > 0 then
      state = bar(done, total, things, elapsed)
    end
    local title = self.step and self.title .. ": " .. self.step or self.title
    local line = title:sub(1, math.max(self.width - #state - 1, 0)) .. state
    io.stderr:write(CLEAR_LINE, line:sub(1, self.width - 1))
    self.drawn = now
  elseif not self.width and self.step and math.min(elapsed, since_drawn) >= LOG_SECONDS then
    local count = done and total and (", %d/%d %s"):format(done, total, things) or ""
    io.stderr:write(("%s: %s, %.0f s%s\n"):format(self.title, self.step, elapsed, count))
    self.drawn = now
  end
end

---Clears the line for other output.
function Progress:clear()
  if self.width then
    io.stderr:write(CLEAR_LINE)
  end
end
Progress.__close = Progress.clear

return progress
