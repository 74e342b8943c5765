---Finds the classes and functions in a Python file by its indentation. It runs no Python.
local lpeg = require "lpeg"
local outlines = require "ordo.subject.sources.outline"

local P, S = lpeg.P, lpeg.S

local python = {}

---@param quote string
---@return table pattern
local function string_in(quote)
  local escaped, long = P "\\" * 1, quote:rep(3)
  return long * (escaped + (1 - P(long))) ^ 0 * long
    + quote * (escaped + (1 - S(quote .. "\n"))) ^ 0 * quote
end

local literal, comment = string_in '"' + string_in "'", "#" * (1 - P "\n") ^ 0

-- A literal may be a statement by itself, as a docstring is, so it is not left blank.
local without_prose = lpeg.Cs((
  literal / function(found) return ("'"):rep(#found) end
  + comment / function(found) return (" "):rep(#found) end
  + P "\\\n" / "  " + 1) ^ 0)

---@param text string
---@return string code As long as the text, with each statement on one line.
local function logical_lines(text)
  local code = without_prose:match(text)
  for _, brackets in ipairs { "%b()", "%b[]", "%b{}" } do
    code = code:gsub(brackets, function(inside) return (inside:gsub("\n", " ")) end)
  end
  return code
end

---@class ordo.PythonDefinition
---@field name string In full, such as "Cart.add" or "outer.inner".
---@field owner string The full name of the class or function around it.
---@field indent integer
---@field first integer Where its first decorator, or else its keyword, starts.
---@field last integer
---@field bases? string Only for a class.

---@param text string
---@return ordo.PythonDefinition[]
local function definitions_in(text)
  local all, open, decorated_from = {}, {}, nil
  for first, line in logical_lines(text):gmatch "()([^\n]*[^%s])" do
    local indent, last = line:find "%S" - 1, first + #line - 1
    while open[1] and open[#open].indent >= indent do
      table.remove(open)
    end
    local keyword, name, rest = line:gsub("^%s*async%s", ""):match "^%s*(%l+)%s+([^%s(:[]+)(.*)"
    if keyword == "def" or keyword == "class" then
      local owner = open[1] and open[#open].name or ""
      all[#all + 1] = {
        name = owner == "" and name or owner .. "." .. name, owner = owner, indent = indent,
        first = decorated_from or first,
        bases = keyword == "class" and (rest:match "^%s*(%b())" or "") or nil,
      }
      open[#open + 1] = all[#all]
    end
    decorated_from = line:find "^%s*@" and (decorated_from or first) or nil
    for _, definition in ipairs(open) do
      definition.last = last
    end
  end
  return all
end

---@param text string
---@return ordo.Outline outline By dotted name. A function counts as the class of those inside it.
function python.outline(text)
  local outline = {}
  outlines.add_class(outline, "", text, {})
  for _, definition in ipairs(definitions_in(text)) do
    local own_text, bases = text:sub(definition.first, definition.last), {}
    for base in (definition.bases or ""):gmatch "[%w_.]+" do
      bases[#bases + 1] = base
    end
    outlines.add_class(outline, definition.name, own_text, bases)
    if not definition.bases then
      table.insert(outline[definition.owner].methods,
        { name = definition.name:match "[^.]*$", text = own_text })
    end
  end
  return outline
end

return python
