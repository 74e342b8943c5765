---Runs a command in the foreground to its end.
local foreground = require "ordo.core.foreground"

---@class ordo.Launch
---@field words string[]
---@field environment? table<string, string>
---@field is_needless? boolean Whether no test is affected, so that the command need not start.
---@field on_output? fun(chunk: string) Is given standard output too, which then goes via a pipe.

---What a command has printed, in order.
---@alias ordo.HiddenOutput { stream: file*, text: string }[]

-- Looking for a hook's question costs CPU time, and not looking keeps it waiting. So the pause
-- between looks, in milliseconds, is a hundredth of the time so far.
local SHORTEST_PAUSE, LONGEST_PAUSE = 5, 100

---@param launch ordo.Launch
---@param hidden? ordo.HiddenOutput Takes the command's output, in the place of the user.
---@param meanwhile? fun() Called again and again. Its errors cannot reach the command.
---@return ordo.Ending
return function(launch, hidden, meanwhile)
  local variables = {}
  for name, setting in pairs(launch.environment or {}) do
    variables[#variables + 1] = name .. "=" .. setting
  end
  local function pass_on(stream, text)
    if text ~= "" and hidden then
      hidden[#hidden + 1] = { stream = stream, text = text }
    elseif text ~= "" then
      stream:write(text)
      stream:flush()
    end
  end

  foreground.start(launch.words, variables,
    hidden and "both" or launch.on_output and "output" or "nothing")
  local waited = 0
  while true do
    local pause = math.min(math.max(waited // 100, SHORTEST_PAUSE), LONGEST_PAUSE)
    local ending, output, errors = foreground.wait(pause)
    waited = waited + pause
    pass_on(io.stdout, output)
    pass_on(io.stderr, errors)
    if launch.on_output and output ~= "" then
      pcall(launch.on_output, output)
    end
    if ending then
      return ending
    elseif meanwhile then
      pcall(meanwhile)
    end
  end
end
