---Finds in the output of `go test` the lines that end a package.
local json = require "cjson"

local events = {}

local JSON_VERDICTS = { pass = "pass", fail = "fail", skip = "skip" }
-- With -cover, the line of a package that has no tests starts with no word.
local TEXT_VERDICTS = { ["ok"] = "pass", ["FAIL"] = "fail", ["?"] = "skip", [""] = "skip" }

---@param line string
---@return table? event Only one about a whole package.
local function package_event(line)
  -- Most lines are about a single test or the build, and are not worth decoding.
  if not line:find '^{.*"Package":"' or line:find '"Test":"' then
    return nil
  end
  local is_json, event = pcall(json.decode, line)
  return is_json and event or nil
end

---@param line string A line of `go test -json`.
---@return string? package
---@return string? verdict
function events.ending_in_json(line)
  local event = package_event(line)
  if event and JSON_VERDICTS[event.Action] then
    return event.Package, JSON_VERDICTS[event.Action]
  end
end

---Reads a line such as `ok  <tab>shop/cart<tab>0.012s`. With -json it stands inside an event.
---@param line string
---@return string? package
---@return string? verdict
---@return number? seconds Nil if go took the result from its cache, or built no test.
function events.ending(line)
  local event = package_event(line)
  local text = event and event.Output or line
  -- With -cover, go leaves unfinished the line of a package that has no statements.
  while text:find "^\t%S+\t\t." and not text:find "^\t%S+\t\tcoverage: " do
    text = text:match "^\t%S+\t\t(.*)"
  end
  -- With -v=test2json, go may put the control character 22 before a line of its own.
  local word, package, rest = text:match "^\22?(%S*) *\t(%S+)%s(.*)"
  local verdict = TEXT_VERDICTS[word]
  if not verdict or word == "" and not rest:find "^\tcoverage: " then
    return nil
  elseif verdict == "pass" and rest:find("[no tests to run]", 1, true) then
    return package, "skip"
  end
  return package, verdict, tonumber(rest:match "^([%d.]+)s")
end

return events
