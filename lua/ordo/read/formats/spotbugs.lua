---The XML of FindBugs and SpotBugs, in full or in the xdocs layout.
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

---@param text? string
---@return integer? line SpotBugs gives -1 for none.
local function line_in(text)
  local line = math.tointeger(tonumber(text))
  return line and line > 0 and line or nil
end

---@param bug table The annotations of one BugInstance, by kind.
---@return ordo.Warning
local function warning_from(bug)
  local class, method, field = primary(bug.Class) or {}, primary(bug.Method), primary(bug.Field)
  local place = primary(bug.SourceLine) or method and method.place or field and field.place
  local line = place and place.start or bug.line
  -- A warning about a whole class has the class's lines, which would blame its first method.
  if not method and place and class.place and place.start == class.place.start
    and place.last == class.place.last and place.start ~= place.last then
    line = nil
  end
  return {
    class = class.classname or bug.class,
    method = method and method.classname and method.name
      and names.java.bytecode_method(method.classname, method.name, method.signature),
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
    local list, bug, member, file_class = { tool = "SpotBugs" }, nil, nil, nil
    local function open_bug(rule, line, maven_line)
      bug = {
        rule = rule, class = file_class, line = line_in(line or maven_line),
        Class = {}, Method = {}, Field = {}, Type = {}, SourceLine = {},
      }
    end
    local function close_bug()
      list[#list + 1], bug = bug and warning_from(bug), nil
    end
    local function add_line(role, start, last, sourcepath)
      local place = line_in(start)
        and { role = role, start = line_in(start), last = line_in(last), sourcepath = sourcepath }
      if member then
        member.place = place or member.place
      elseif bug and place then
        table.insert(bug.SourceLine, place)
      end
    end
    local rules = {
      { "file @classname", open = function(class) file_class = class end },
      { "BugInstance @type @line @lineNumber", open = open_bug, close = close_bug },
      { "SourceLine @role @start @end @sourcepath", open = add_line },
    }
    for _, kind in ipairs { "Class", "Method", "Field", "Type" } do
      rules[#rules + 1] = {
        kind .. " @role @classname @name @signature",
        open = function(role, classname, name, signature)
          member = { role = role, classname = classname, name = name, signature = signature }
          table.insert(bug and bug[kind] or {}, member)
        end,
        close = function() member = nil end,
      }
    end
    xml.parse(input, rules)
    return warnings.new(list), {}
  end,
}

return format
