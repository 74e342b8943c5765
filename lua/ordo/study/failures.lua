---Reports a study's failed cells as they come. One mistake in a script fails every cell, so a
---traceback is shown once and the list is cut short.
local escape = require "ordo.util".escape
local say = require "ordo.util".say

---@class ordo.FailureLog
---@field bar ordo.Progress
---@field count integer
---@field seen table<string, boolean> The tracebacks that have been shown.
local Log = {}
Log.__index = Log

local failures = {}

local MOST_SHOWN = 20

---@param bar ordo.Progress The study's.
---@return ordo.FailureLog log Closing it counts the failures that were not shown.
function failures.new(bar)
  return setmetatable({ bar = bar, count = 0, seen = {} }, Log)
end

---@param key string
---@param failure ordo.Outcome
function Log:add(key, failure)
  self.count = self.count + 1
  if self.count > MOST_SHOWN then
    return
  end
  self.bar:clear()
  say.note("%s: cell '%s' failed: %s", self.bar.title, escape.plain(key), failure.message)
  if failure.traceback and not self.seen[failure.traceback] then
    self.seen[failure.traceback] = true
    io.stderr:write(failure.traceback .. "\n")
  end
end

function Log:__close()
  if self.count > MOST_SHOWN then
    self.bar:clear()
    say.note("%s: %d more cells failed; results:failures() lists them", self.bar.title,
      self.count - MOST_SHOWN)
  end
end

return failures
