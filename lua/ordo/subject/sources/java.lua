---Finds the classes and methods in a Java file. It follows brackets and does not parse, so code of
---any Java version will do.
local lpeg = require "lpeg"
local outlines = require "ordo.subject.sources.outline"

local P, S = lpeg.P, lpeg.S

local java = {}

local escaped = P "\\" * 1
local comment_or_literal = "//" * (1 - P "\n") ^ 0
  + "/*" * (1 - P "*/") ^ 0 * "*/"
  + '"""' * (escaped + (1 - P '"""')) ^ 0 * '"""'
  + '"' * (escaped + (1 - S '"\n')) ^ 0 * '"'
  + "'" * (escaped + (1 - S "'\n")) ^ 0 * "'"

-- Blanks of the same length hide the brackets in comments and literals, and move no position.
local without_prose = lpeg.Cs((
  (1 - S "/\"'") ^ 1 + comment_or_literal / function(found) return (" "):rep(#found) end + 1) ^ 0)

local NAME = "[%w_$\128-\255]+"
local CLASS_KEYWORDS = { class = true, interface = true, enum = true, record = true }

---@class ordo.JavaScan
---@field text string
---@field code string The text with its comments and literals blanked out.
---@field outline ordo.Outline

---@param heading string What comes before a member's body.
---@return string
local function without_annotations(heading)
  heading = heading:gsub("@%s*interface%f[%W]", "interface")
  return (heading:gsub("@[%w_$.]+%s*%b()", " "):gsub("@[%w_$.]+", " "))
end

---@param heading string Without annotations.
---@return string? name Nil unless the heading declares a class.
---@return string? keyword
local function declared_class(heading)
  for keyword, after in heading:match "^[^(]*":gmatch "%f[%w_$.](%l+)%s+()" do
    local name = CLASS_KEYWORDS[keyword] and heading:match("^" .. NAME, after)
    if name then
      return name, keyword
    end
  end
end

---@param heading string Of a class, without annotations.
---@return string[] bases What it extends and implements.
local function bases_of(heading)
  local bases, plain = {}, heading:gsub("%b<>", " ")
  local listed = plain:match "%sextends%s(.*)" or plain:match "%simplements%s(.*)" or ""
  for base in listed:gmatch "[%w_$.]+" do
    if base ~= "implements" then
      bases[#bases + 1] = base
    end
  end
  return bases
end

---@param listed string Such as "final Map<K, V> map, int... sizes".
---@return string[] types Without packages and type arguments, such as "Map" and "int[]".
local function parameter_types(listed)
  local types = {}
  for parameter in listed:gsub("%b<>", " "):gsub("%.%.%.", "[] "):gmatch "[^,]+" do
    local plain, dimensions = parameter:gsub("%[%s*%]", " ")
    local class = plain:match("(" .. NAME .. ")%s+" .. NAME .. "%s*$")
    if class then
      types[#types + 1] = class .. ("[]"):rep(dimensions)
    end
  end
  return types
end

---@param code string
---@param opening integer The position of a "(" or a "{".
---@return integer? closing The position of the bracket that closes it.
local function closing_bracket(code, opening)
  local _, closing = code:find(code:sub(opening, opening) == "(" and "^%b()" or "^%b{}", opening)
  return closing
end

---Where the member that starts at `position` ends.
---@param code string
---@param position integer
---@return integer? heading_end At its body's brace, or at its semicolon.
---@return integer? last
---@return boolean? is_assignment
local function member_end(code, position)
  local is_assignment = false
  while true do
    local at, _, mark = code:find("([;{(=}])", position)
    if not at or mark == "}" then
      return nil
    elseif mark == ";" then
      return at, at, is_assignment
    end
    local last = mark == "=" and at or closing_bracket(code, at)
    if not last then
      return nil
    elseif mark == "{" and not is_assignment then
      return at, last, false
    end
    is_assignment, position = is_assignment or mark == "=", last + 1
  end
end

local scan_members

---Adds a class that is declared inside code, under the name that javac gives it: `Outer$1`, or
---`Outer$1Local`.
---@param scan ordo.JavaScan
---@param outer ordo.OutlinedClass
---@param name string Empty for an anonymous class.
---@param brace integer Where its body opens.
---@return integer last
local function add_local_class(scan, outer, name, brace)
  local number = 1
  while scan.outline[("%s$%d%s"):format(outer.name, number, name)] do
    number = number + 1
  end
  local last = closing_bracket(scan.code, brace) or #scan.code
  local full_name = ("%s$%d%s"):format(outer.name, number, name)
  scan_members(scan, outlines.add_class(scan.outline, full_name, scan.text:sub(brace, last), {}),
    brace + 1)
  return last
end

---Looks for anonymous and local classes in a stretch of code.
---@param scan ordo.JavaScan
---@param outer ordo.OutlinedClass
---@param first integer
---@param last integer
local function scan_code(scan, outer, first, last)
  local code, bodies, resume = scan.code:sub(first, last), {}, 0
  for after in code:gmatch "%f[%w_$]new%s()" do
    local brace = code:match("^[%w_$.<>,?%s%[%]]+%b()%s*(){", after --[[@as integer]])
    if brace then
      bodies[#bodies + 1] = { name = "", brace = first + brace - 1 }
    end
  end
  for name, brace in code:gmatch("%f[%w_$.]class%s+(" .. NAME .. ")[^{;]*(){") do
    bodies[#bodies + 1] = { name = name, brace = first + brace - 1 }
  end
  table.sort(bodies, function(left, right) return left.brace < right.brace end)
  for _, body in ipairs(bodies) do
    -- One that lies inside another has been found with that one.
    if body.brace > resume then
      resume = add_local_class(scan, outer, body.name, body.brace)
    end
  end
end

---An enum's constants come first, and each may have a body, which is an anonymous class.
---@param scan ordo.JavaScan
---@param class ordo.OutlinedClass
---@param position integer
---@return integer position After the constants.
local function scan_constants(scan, class, position)
  while true do
    local at, _, mark = scan.code:find("([;{(}])", position)
    if mark == "{" then
      position = add_local_class(scan, class, "", at --[[@as integer]]) + 1
    elseif mark == "(" then
      local last = closing_bracket(scan.code, at --[[@as integer]]) or #scan.code
      scan_code(scan, class, at --[[@as integer]], last)
      position = last + 1
    else
      return at or position
    end
  end
end

---@param class ordo.OutlinedClass
---@param heading string Without annotations.
---@param is_assignment? boolean
---@return string? name As class files have it. Nil for a member that is no part of a method.
---@return string[]? parameters
local function declared_method(class, heading, is_assignment)
  local is_static = heading:match "^[^=]*":find "%f[%w]static%f[%W]"
  local name, listed = heading:match("(" .. NAME .. ")%s*(%b())")
  if name and not is_assignment then
    local is_constructor = name == class.name:match "%d*([^$]*)$"
    return is_constructor and "<init>" or name, parameter_types(listed:sub(2, -2))
  elseif is_static and (is_assignment or heading:find "^%s*static%s*$") then
    return "<clinit>", {}
  end
end

---@param scan ordo.JavaScan
---@param class ordo.OutlinedClass
---@param position integer Where its members start.
function scan_members(scan, class, position)
  local heading_end, last, is_assignment = member_end(scan.code, position)
  while heading_end and last do
    local first = scan.code:find("%S", position) --[[@as integer]]
    local heading = without_annotations(scan.code:sub(first, heading_end - 1))
    local text, class_name, keyword = scan.text:sub(first, last), declared_class(heading)
    if class_name and not is_assignment then
      local full_name = class.name == "" and class_name or class.name .. "$" .. class_name
      local inner = outlines.add_class(scan.outline, full_name, text, bases_of(heading))
      local start = heading_end + 1
      scan_members(scan, inner, keyword == "enum" and scan_constants(scan, inner, start) or start)
    else
      local name, parameters = declared_method(class, heading, is_assignment)
      if name then
        table.insert(class.methods, { name = name, parameters = parameters, text = text })
      end
      scan_code(scan, class, first, last)
    end
    position = last + 1
    heading_end, last, is_assignment = member_end(scan.code, position)
  end
end

---@param text string
---@return ordo.Outline outline By the class's name without its package, such as "Outer$Inner".
function java.outline(text)
  local scan = { text = text, code = without_prose:match(text), outline = {} }
  scan_members(scan, outlines.add_class(scan.outline, "", text, {}), 1)
  return scan.outline
end

return java
