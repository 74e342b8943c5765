---Which tests a Maven project runs: the includes, excludes and groups of its Surefire plugin.
local files = require "ordo.util".files
local lists = require "ordo.util".lists
local lxp = require "lxp"
local tools = require "ordo.collect.java.tools"

---What one execution of the plugin runs.
---@class ordo.collect.Selection
---@field includes string[]
---@field excludes string[]
---@field groups string? As one of JUnit's tag expressions.

local surefire = {}

local INTEGRATION_TESTS = { "**/*IT.java", "**/*ITCase.java" }

---@param xml string
---@return table document An element is its `tag` and a list of texts and elements.
local function parse(xml)
  local open = { {} }
  assert(lxp.new {
    StartElement = function(_, tag)
      table.insert(open, { tag = tag })
      table.insert(open[#open - 1], open[#open])
    end,
    CharacterData = function(_, text) table.insert(open[#open], text) end,
    EndElement = function() table.remove(open) end,
  }:parse(xml))
  return open[1]
end

---@param element table?
---@param tag string? Without it, every child element.
---@return table[]
local function children(element, tag)
  return lists.filter(element or {}, function(node)
    return type(node) == "table" and (not tag or node.tag == tag)
  end)
end

---@param element table?
---@param ... string The tags that lead down from it.
---@return table?
local function below(element, ...)
  for _, tag in ipairs { ... } do element = children(element, tag)[1] end
  return element
end

---@param element table?
---@return string
local function text_of(element)
  local pieces = lists.filter(element or {}, function(node) return type(node) == "string" end)
  return table.concat(pieces):match "^%s*(.-)%s*$"
end

---@param configuration table?
---@param tag "includes"|"excludes"
---@param project string The folder that a file of patterns is relative to.
---@return string[]
local function patterns_of(configuration, tag, project)
  local element = below(configuration, tag)
  local patterns = lists.map({ element or {}, table.unpack(children(element)) }, text_of)
  local path = text_of(below(configuration, tag .. "File"))
  if not path:find "^/" then path = project .. "/" .. path end
  if files.is_file(path) then
    for line in files.read(path):gmatch "%S[^\r\n]*" do
      if not line:find "^#" then patterns[#patterns + 1] = line end
    end
  end
  patterns = lists.filter(patterns, function(pattern) return pattern ~= "" end)
  return lists.map(patterns, function(pattern) return (pattern:gsub("%s*\n%s*", " ")) end)
end

-- Surefire's spellings for JUnit 4's categories, and their counterparts in a tag expression.
local GROUP_SPELLINGS = {
  { ",", "|" }, { "||", "|" }, { "%sOR%s", "|" }, { "&&", "&" }, { "%sAND%s", "&" },
  { "%f[%w]NOT%s", "!" }, { "%.class%f[^%w]", "" },
}

---@param configuration table?
---@param properties table? The POM's, which stand in for what is not configured.
---@return string expression
local function groups_of(configuration, properties)
  local function expression(tag)
    local words = text_of(below(configuration, tag) or below(properties, tag))
    -- Maven leaves a property that is not set as it stands, and hands Surefire nothing.
    words = words:gsub("%${.-}", ""):match "^[%s,]*(.-)[%s,]*$"
    for _, spelling in ipairs(GROUP_SPELLINGS) do words = words:gsub(table.unpack(spelling)) end
    return words ~= "" and words
  end
  local excluded = expression "excludedGroups"
  return ("(%s)%s"):format(expression "groups" or "any() | none()",
    excluded and (" & !(%s)"):format(excluded) or "")
end

---Without includes, every class that holds tests is run, integration tests excepted.
---@param configuration table?
---@param properties table?
---@param project string
---@return ordo.collect.Selection
local function selection_of(configuration, properties, project)
  local includes = patterns_of(configuration, "includes", project)
  local excludes = patterns_of(configuration, "excludes", project)
  if #includes == 0 then
    lists.extend(excludes, INTEGRATION_TESTS)
  end
  return { includes = includes, excludes = excludes, groups = groups_of(configuration, properties) }
end

---@param execution table
---@return boolean
local function is_skipped(execution)
  return text_of(below(execution, "phase")) == "none"
    or text_of(below(execution, "configuration", "skip")) == "true"
    or text_of(below(execution, "configuration", "skipTests")) == "true"
end

---@param effective_pom string Its text, in which Maven has applied parents and properties.
---@param project string The project's folder.
---@return ordo.collect.Selection[]
function surefire.selections(effective_pom, project)
  local model = below(parse(effective_pom), "project")
  local plugins = children(below(model, "build", "plugins"))
  local plugin = lists.find(plugins, function(candidate)
    return text_of(below(candidate, "artifactId")) == "maven-surefire-plugin"
  end)
  local executions = lists.filter(children(below(plugin, "executions")), function(execution)
    return not is_skipped(execution)
  end)
  if #executions == 0 then
    -- The plugin's own configuration applies then, or the defaults if the POM does not name it.
    executions = { plugin or {} }
  end
  return lists.map(executions, function(execution)
    return selection_of(below(execution, "configuration"), below(model, "properties"), project)
  end)
end

---@param job ordo.collect.Job
---@param selections ordo.collect.Selection[]? Nil for a build without a POM, which runs all.
---@param names string[] Each CLASS, or CLASS#METHOD, a tab and its groups.
---@return table<string, true> selected
function surefire.select(job, selections, names)
  if not selections then return lists.set(names) end
  local scratch <close> = job.workspace:scratch()
  local selected = {}
  for _, selection in ipairs(selections) do
    local inputs = {
      includes = selection.includes, excludes = selection.excludes, names = names,
      groups = { selection.groups or groups_of() },
    }
    for name, lines in pairs(inputs) do
      files.write(scratch.path .. "/" .. name, table.concat(lines, "\n"))
    end
    tools.run(job, "surefire", { "ordo.Selection", scratch.path })
    for name in io.lines(scratch.path .. "/selected") do selected[name] = true end
  end
  return selected
end

return surefire
