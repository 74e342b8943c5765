---SARIF 2.1, from any tool. A result counts once, at its first location.
local json = require "ordo.read.json"
local names = require "ordo.data".names
local warnings = require "ordo.data".warnings

---@param uri string
---@return string
local function path_of(uri)
  local path = uri:gsub("^file:/*(%a:)", "%1"):gsub("^file:/+", "/")
    :gsub("%%(%x%x)", function(code) return string.char(tonumber(code, 16)) end)
  return names.path(path)
end

---The path stays relative to its base, which only says where one machine kept the project.
---@param run table
---@param place? table A physical location.
---@return string?
local function artifact_path(run, place)
  local index = json.get("number", place, "artifactLocation", "index")
  local uri = json.get("string", place, "artifactLocation", "uri")
    or index and json.get("string", run, "artifacts", index + 1, "location", "uri")
  return uri and path_of(uri)
end

---@param result any
---@return boolean
local function is_defect(result)
  for _, suppression in ipairs(json.list(result, "suppressions")) do
    if (json.get("string", suppression, "status") or "accepted") == "accepted" then
      return false
    end
  end
  return (json.get("string", result, "kind") or "fail") == "fail"
    and json.get("string", result, "baselineState") ~= "absent"
end

---@param run table
---@param result any
---@return ordo.Warning
local function warning_from(run, result)
  local place = json.get("table", result, "locations", 1, "physicalLocation")
  local rule_index = json.get("number", result, "ruleIndex") or -1
  return {
    path = artifact_path(run, place),
    line = math.tointeger(json.get("number", place, "region", "startLine")),
    rule = json.get("string", result, "ruleId") or json.get("string", result, "rule", "id")
      or json.get("string", run, "tool", "driver", "rules", rule_index + 1, "id"),
  }
end

---@type ordo.Format
local format = {
  holds = "warnings",

  recognises = function(input)
    return json.mentions(input, "runs") or json.mentions(input, "$schema")
      and input.head:lower():find "sarif" ~= nil
  end,

  read = function(input)
    local runs = json.get("table", json.decode(input), "runs")
      or input:fail(nil, "expected SARIF, with a list of 'runs'")
    local list, tools, set_aside = {}, {}, 0
    for i, run in ipairs(runs) do
      tools[i] = json.get("string", run, "tool", "driver", "name") or "unnamed"
      for _, result in ipairs(json.list(run, "results")) do
        if is_defect(result) then
          list[#list + 1] = warning_from(run, result)
        else
          set_aside = set_aside + 1
        end
      end
    end
    list.tool = table.concat(tools, "+")
    return warnings.new(list), { runs = #runs, ["suppressed or no defect"] = set_aside }
  end,
}

return format
