---The XML of FindBugs and SpotBugs.
local names = require "ordo.data".names
local warnings = require "ordo.data".warnings
local xml = require "ordo.read.xml"

---A warning mentions callees, fields and related lines too. The one it is about has no role, or
---a default one; failing that it is the first.
---@param annotations table[]
---@return table?
local function primary(annotations)
  for _, annotation in ipairs(annotations) do
    if not annotation.role or annotation.role:find "_DEFAULT$" then
      return annotation
    end
  end
  return annotations[1]
end

---@param bug table The annotations of one BugInstance, by kind.
---@return ordo.Warning
local function warning_from(bug)
  local class, method, field = primary(bug.Class) or {}, primary(bug.Method), primary(bug.Field)
  local place = primary(bug.SourceLine) or method and method.place or field and field.place
  local line = place and math.tointeger(tonumber(place.start))
  -- A warning about a whole class repeats the class's range, which starts in some innocent method.
  if not method and place and class.place and place.start == class.place.start
    and place["end"] == class.place["end"] and place.start ~= place["end"] then
    line = nil
  end
  return {
    class = class.classname,
    method = method and method.classname and method.name
      and names.jvm_method(method.classname, method.name, method.signature),
    path = (place or class.place or {}).sourcepath,
    line = line,
    rule = bug.rule,
  }
end

---@type ordo.Format
local format = {
  holds = "warnings",

  recognises = function(input) return xml.root(input) == "BugCollection" end,

  read = function(input)
    local list, bug, member = { tool = "SpotBugs" }, nil, nil
    local function open(name, attributes, parent)
      local has_line = name == "SourceLine" and (tonumber(attributes.start) or 0) > 0
      if name == "BugInstance" then
        bug = { rule = attributes.type, Class = {}, Method = {}, Field = {}, SourceLine = {} }
      elseif bug and parent == "BugInstance" then
        member = attributes
        member.place = nil
        if type(bug[name]) == "table" and (has_line or name ~= "SourceLine") then
          table.insert(bug[name], attributes)
        end
      elseif member and has_line then
        member.place = attributes
      end
    end
    local function close(name)
      if name == "BugInstance" and bug then
        list[#list + 1], bug, member = warning_from(bug), nil, nil
      end
    end
    xml.parse(input, function() return { open = open, close = close } end)
    return warnings.new(list), {}
  end,
}

return format
