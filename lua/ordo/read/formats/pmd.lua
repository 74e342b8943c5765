---PMD's XML.
local names = require "ordo.data".names
local warnings = require "ordo.data".warnings
local xml = require "ordo.read.xml"

---From 7.0 to 7.17, PMD names a nested class without the classes around it.
---@param version? string
---@return boolean
local function drops_outer_classes(version)
  local minor = tonumber((version or ""):match "^7%.(%d+)")
  return minor ~= nil and minor <= 17
end

---@type ordo.Format
local format = {
  holds = "warnings",

  recognises = function(input) return xml.root(input) == "pmd" end,

  read = function(input)
    local list, path, files, simple_names = { tool = "PMD" }, nil, 0, false
    local function open_file(name)
      path, files = name and names.path(name), files + 1
    end
    -- Only the first line counts: a warning about a class spans all its methods.
    local function add_violation(package, class, method, first_line, line, rule)
      class = class ~= "" and class or nil
      local outer = simple_names and class and path and path:match "([^/]+)%.java$"
      if outer and class ~= outer and not class:find "[$.]" then
        class = outer .. "$" .. class
      end
      if class and package and package ~= "" then
        class = package .. "." .. class
      end
      list[#list + 1] = {
        class = class, method = class and method and names.java.source_method(class, method),
        path = path, line = math.tointeger(tonumber(first_line or line)), rule = rule,
      }
    end
    xml.parse(input, {
      { "pmd @version", open = function(version) simple_names = drops_outer_classes(version) end },
      { "file @name", open = open_file },
      { "violation @package @class @method @beginline @line @rule", open = add_violation },
    })
    return warnings.new(list), {
      files = files, ["nested classes"] = simple_names and "without their outer ones" or nil,
    }
  end,
}

return format
