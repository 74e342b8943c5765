---A running program that answers each line that it is sent with a line.
local core = require "ordo.core.process"
local fail = require "ordo.util".fail
local pipe = require "ordo.core.pipe"
local system = require "ordo.core.system"

local link = {}

local TICK_MS, LONGEST_LINE_MB, ERRORS_KEPT = 50, 256, 2000

---@class ordo.Link
---@field owner integer The process that started it. A forked worker must start its own.
---@field ends file*[] For each standard stream, the program's end and then ours. Holding both means
---that writing to a program which has died kills nothing.
---@field child ordo.Process
---@field errors string The last of its standard error.
---@field surplus string What it printed after its last answer.
local Link = {}
Link.__index = Link

---@param words string[]
---@param folder string
---@return ordo.Link
function link.start(words, folder)
  local its_input, input = pipe.open()
  local output, its_output = pipe.open()
  local errors, its_errors = pipe.open()
  local child, problem = core.start(words, folder, its_input, its_output, its_errors)
  return setmetatable({
    child = child or fail("cannot start %s: %s", words[1], problem), owner = system.process_id(),
    ends = { its_input, input, its_output, output, its_errors, errors }, errors = "", surplus = "",
  }, Link)
end

function Link:close()
  self.child:kill()
  for _, file in ipairs(self.ends) do
    file:close()
  end
end

---Passes on what the program writes to its standard error.
---@param self ordo.Link
---@param message string
---@param sent integer
---@param milliseconds integer
---@return integer sent
---@return string output
---@return boolean quiet
local function exchange(self, message, sent, milliseconds)
  local ends = self.ends
  local now_sent, output, errors =
    pipe.exchange(ends[2], ends[4], ends[6], message, sent, milliseconds)
  if errors ~= "" then
    io.stderr:write(errors)
    self.errors = (self.errors .. errors):sub(-ERRORS_KEPT)
  end
  return now_sent, output, now_sent == sent and output == "" and errors == ""
end

---@param self ordo.Link
---@param code integer
---@return string
local function ending(self, code)
  local last_words = self.errors:match "([^\n]*%S)%s*$"
  local how = code > 128 and ("was killed by signal %d"):format(code - 128)
    or ("exited with status %d"):format(code)
  return how .. " before it answered" .. (last_words and ": " .. last_words or "")
end

---Sends a line, and waits for one.
---@param message string
---@param deadline number By `system.clock`.
---@return string? line Nil past the deadline, or if there is a problem.
---@return string? problem
function Link:ask(message, deadline)
  local _, waiting = exchange(self, "", 0, 0)
  local unasked = self.surplus .. waiting
  if unasked:find "%S" then
    return nil, ("printed '%s' unasked (logs go to standard error)")
      :format(unasked:match "%S[^\n]*":sub(1, 60))
  end
  local pieces, size, sent, ended = {}, 0, 0, nil
  message = message .. "\n"
  while system.clock() < deadline do
    local output, quiet
    sent, output, quiet = exchange(self, message, sent, ended and 0 or TICK_MS)
    local line_end = output:find("\n", 1, true)
    pieces[#pieces + 1], size = output:sub(1, line_end), size + #output
    if line_end then
      self.surplus = output:sub(line_end + 1)
      return table.concat(pieces)
    elseif size > LONGEST_LINE_MB << 20 then
      return nil, ("printed a line of over %d MB"):format(LONGEST_LINE_MB)
    elseif quiet and ended then
      return nil, ending(self, ended.code)
    elseif quiet then
      ended = self.child:wait(0)
    end
  end
  return nil
end

return link
