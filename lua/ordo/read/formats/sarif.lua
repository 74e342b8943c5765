---SARIF 2.1, from any tool. A result counts once, at its first location.
local escape = require "ordo.util".escape
local json = require "ordo.read.json"
local lists = require "ordo.util".lists
local names = require "ordo.data".names
local warnings = require "ordo.data".warnings

local MOST_BASES = 20

---@param uri string
---@return string
local function path_of(uri)
  local path = uri:gsub("^file:/*(%a:)", "%1"):gsub("^file:/+", "/")
  return names.path(escape.from_percent(path))
end

---@class ordo.SarifRun
---@field results { place: any, line: integer?, rule: string?, rule_index: number }[]
---@field artifacts table<any, any> Their locations, from 1.
---@field rules table<any, any> Their ids, from 1.
---@field bases? any
---@field tool? any

---A location's path, joined to its base, and that to its own, until one is absolute.
---@param run ordo.SarifRun
---@param place any An artifact's location.
---@return string? path
---@return string? relative Without the bases.
local function artifact_path(run, place)
  if not json.get("string", place, "uri") then
    place = run.artifacts[(json.get("number", place, "index") or -1) + 1]
  end
  local relative = json.get("string", place, "uri")
  if not relative then
    return nil, nil
  end
  local uri = relative
  for _ = 1, MOST_BASES do
    local id = json.get("string", place, "uriBaseId")
    if not id or uri:find "^[/\\]" or uri:find "^%a[%w+.-]*:" then
      break
    end
    -- Some tools put the folder itself in the place of its id.
    place = json.get("table", run.bases, id) or id:find "[/\\]" and { uri = id }
    local base = json.get("string", place, "uri") or ""
    uri = base == "" and uri or base .. "/" .. uri
  end
  return path_of(uri), path_of(relative)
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

---A run's results may come before the files and rules that they refer to, so they are kept here
---until the whole run has been read.
---@param input ordo.Source
---@return ordo.SarifRun[] runs
---@return integer set_aside
local function read_runs(input)
  local runs, set_aside = {}, 0
  local function run(number)
    if math.type(number) == nil then
      input:fail(nil, "expected SARIF, with a list of 'runs'")
    end
    runs[number] = runs[number] or { results = {}, artifacts = {}, rules = {} }
    return runs[number]
  end
  local function add_result(result, number)
    if not is_defect(result) then
      set_aside = set_aside + 1
      return
    end
    local place = json.get("table", result, "locations", 1, "physicalLocation")
    table.insert(run(number).results, {
      place = json.get("table", place, "artifactLocation"),
      line = math.tointeger(json.get("number", place, "region", "startLine")),
      rule = json.get("string", result, "ruleId") or json.get("string", result, "rule", "id"),
      rule_index = json.get("number", result, "ruleIndex") or -1,
    })
  end
  json.parse(input, {
    { "runs", "*", "results", "*", take = add_result },
    { "runs", "*", "originalUriBaseIds", take = function(bases, at) run(at).bases = bases end },
    { "runs", "*", "tool", "driver", "name", take = function(name, at) run(at).tool = name end },
    { "runs", "*", "tool", "driver", "rules", "*", "id",
      take = function(id, at, rule) run(at).rules[rule] = id end },
    { "runs", "*", "artifacts", "*", "location",
      take = function(place, at, artifact) run(at).artifacts[artifact] = place end },
  })
  if not next(runs) and not input.head:find '"runs"%s*:%s*%[' then
    input:fail(nil, "expected SARIF, with a list of 'runs'")
  end
  return lists.pick(runs, lists.sorted_keys(runs)), set_aside
end

---@type ordo.Format
local format = {
  holds = "warnings",

  recognises = function(input)
    return json.mentions(input, "runs") or json.mentions(input, "$schema")
      and input.head:lower():find "sarif" ~= nil
  end,

  read = function(input)
    local runs, set_aside = read_runs(input)
    local list, tools, relative = {}, {}, {}
    for i, run in ipairs(runs) do
      tools[i] = json.get("string", run.tool) or "unnamed"
      for _, result in ipairs(run.results) do
        local path, without_base = artifact_path(run, result.place)
        local rule = result.rule or json.get("string", run.rules[result.rule_index + 1])
        list[#list + 1] = { path = path, line = result.line, rule = rule }
        relative[#list] = without_base
      end
    end
    list.tool = table.concat(tools, "+")
    return warnings.new(list), { runs = #runs, ["suppressed or no defect"] = set_aside },
      { relative_paths = relative }
  end,
}

return format
