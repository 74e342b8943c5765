---PMD's XML.
local names = require "ordo.data".names
local warnings = require "ordo.data".warnings
local xml = require "ordo.read.xml"

---@param violation table<string, string>
---@param path? string
---@return ordo.Warning
local function warning_from(violation, path)
  local class, package = violation.class, violation.package
  if class and package and package ~= "" then
    class = package .. "." .. class
  end
  return {
    class = class,
    method = class and violation.method and names.source_method(class, violation.method),
    path = path,
    -- Only the first line: a warning about a class spans all its methods.
    line = math.tointeger(tonumber(violation.beginline or violation.line)),
    rule = violation.rule,
  }
end

---@type ordo.Format
local format = {
  holds = "warnings",

  recognises = function(input) return xml.root(input) == "pmd" end,

  read = function(input)
    local list, path, files = { tool = "PMD" }, nil, 0
    local function open(name, attributes)
      if name == "file" then
        path, files = attributes.name and names.path(attributes.name), files + 1
      elseif name == "violation" then
        list[#list + 1] = warning_from(attributes, path)
      end
    end
    xml.parse(input, function() return { open = open } end)
    return warnings.new(list), { files = files }
  end,
}

return format
