---What the commands tell the user on standard error, which leaves standard output to the result.
local say = {}

---@param topic string
---@param message string
---@param ... any Values for the message, as in `string.format`.
function say.fact(topic, message, ...)
  io.stderr:write(topic, ": ", message:format(...), "\n")
end

---@param message string
---@param ... any
function say.note(message, ...)
  say.fact("ordo", message, ...)
end

---@param message string
---@param ... any
function say.warning(message, ...)
  say.fact("ordo: warning", message, ...)
end

return say
