---Ordo's own stored files. Their values belong to later layers, which add themselves to `openers`.
local container = require "ordo.util".container

---@class ordo.StoredFormat: ordo.Format
---@field openers table<string, fun(path: string): any, table> By what is stored: the value, and
---the facts that `ordo inspect` prints.
local format = { holds = "subject", openers = {} }

function format.recognises(input)
  return container.recognises(input.head)
end

function format.read(input)
  local stored = container.open(input.file)
  stored:verify()
  local open = format.openers[stored.kind]
    or input:fail(nil, "this is a stored %s (expected a subject or results)", stored.kind)
  local value, facts = open(input.file)
  return value, facts, { holds = stored.kind }
end

return format
