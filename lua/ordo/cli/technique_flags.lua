---The flags that say how a technique is set, and how a runner would run its order.
local fail = require "ordo.util".fail
local technique_of = require "ordo.order".technique

local flags = {}

local WORDS = { ["true"] = true, ["false"] = false }

---@param word string
---@return integer?
function flags.integer(word)
  return math.tointeger(tonumber(word))
end

---@param parser any
---@return any option
function flags.together(parser)
  return parser:option("--together", "What the runner keeps together: classes, or files or "
    .. "packages and the classes in them."):argname "class|module":choices { "class", "module" }
end

---Declares the flags of `ordo.schedule`.
---@param parser any
function flags.schedule(parser)
  parser:group("The runner", flags.together(parser),
    parser:option("--workers", "How many tests or groups run at once."):argname "N"
      :convert(flags.integer),
    parser:option("--budget", "Only count what ends within so many seconds, or within a share of "
      .. "the suite's time, such as 10%."):argname "TIME"
      :convert(function(word) return (word:gsub("(%d)s$", "%1")) end))
end

---@param typed string[] Each `--technique`.
---@return ordo.Technique[] techniques Each once.
function flags.techniques(typed)
  local found, by_name = {}, {}
  for _, word in ipairs(typed) do
    for _, technique in ipairs(technique_of.find(word)) do
      local earlier = by_name[technique.name]
      if not earlier then
        by_name[technique.name] = technique
        table.insert(found, technique)
      elseif earlier ~= technique then
        fail("%s: two techniques have the name '%s' (choose another)", word, technique.name)
      end
    end
  end
  return found
end

---Adds the settings of `--set NAME=VALUE` to a technique's options.
---@param settings string[]
---@param given table
---@return table given
function flags.set(settings, given)
  for _, setting in ipairs(settings) do
    local name, value = setting:match "^([^=]+)=(.*)$"
    if not name then
      fail("--set takes NAME=VALUE, found '%s'", setting)
    end
    if WORDS[value] ~= nil then
      given[name] = WORDS[value]
    else
      given[name] = tonumber(value) or value
    end
  end
  return given
end

return flags
