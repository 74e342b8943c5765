---Finds out what a technique's program has loaded, for the study that may want to reuse its cells.
---Python lists it in a log (scripts/python/watch). Of any other program nothing is known.
local dependencies = require "ordo.util".dependencies
local files = require "ordo.util".files

local loaded = {}

---@class ordo.LoadLog
---@field technique string
---@field python? string The interpreter.
---@field is_declared boolean Whether the technique's `inputs` name all that cannot be watched.
---@field scratch? table The folder of the log, until the program has opened that.
---@field path? string
---@field file? file*
---@field unread string The start of a record that was still being written.
---@field is_watched boolean Whether the log has been heard from.
local Log = {}
Log.__index = Log

---The log of one process. Its `path` is nil if that will not write one.
---@param technique string Its name.
---@param command ordo.ProgramCommand
---@param is_declared boolean
---@return ordo.LoadLog
function loaded.new(technique, command, is_declared)
  local log = {
    technique = technique, python = command.python, is_declared = is_declared, unread = "",
    is_watched = false,
  }
  if command.python and dependencies.is_recording() then
    log.scratch = files.scratch()
    log.path = log.scratch.path .. "/loaded"
    log.file = files.open(log.path, "w+b")
  end
  return setmetatable(log, Log)
end

---@param reason string Follows the technique's name.
function Log:note_unknown(reason)
  if not self.is_declared then
    dependencies.note("unknown",
      ("the technique '%s' %s, and lists no `inputs`"):format(self.technique, reason))
  end
end

---Passes on what the program has loaded since the last call. It has started by now, so the log's
---name is no longer needed.
function Log:note_news()
  if self.file then
    local _ <close> = self.scratch
    self.scratch = nil
    local records, rest = (self.unread .. self.file:read "a"), 1
    for kind, changed_at, name, after in records:gmatch "(%l+) (%d*) ([^\0]*)\0()" do
      if kind == "watching" then
        self.is_watched = true
        dependencies.note("program", self.python)
        dependencies.note("variable", "PYTHONPATH")
      elseif kind == "unknown" then
        self:note_unknown(name)
      else
        dependencies.note(kind, name, math.tointeger(tonumber(changed_at)))
      end
      rest = after
    end
    self.unread = records:sub(rest)
  end
  if not self.is_watched then
    self:note_unknown "runs a program that Ordo cannot watch"
  end
end

function Log:close()
  local _ <close> = self.file
end

return loaded
