-- Single figures as LaTeX macros, so that a paper's prose follows its data.
local check = require "ordo.util".options.check
local escape = require "ordo.util".escape
local fail = require "ordo.util".fail
local frame = require "ordo.results.frame"
local layout = require "ordo.results.layout"

local macros = {}

---@class ordo.MacroFormat
---@field digits? integer|"p"|"+"|"%" As for a table's column. Integers print whole by default.

---What an interval or a comparison adds to its name, and the field that each part prints. One
---subject gives no interval, but the paper must still compile.
local PARTS = {
  { "", "estimate" }, { "Low", "low", always = true }, { "High", "high", always = true },
  { "N", "n", digits = 0 }, { "Projects", "projects", digits = 0 },
  { "A", "a" }, { "B", "b" }, { "P", "p", digits = "p" }, { "Effect", "effect" },
}

---@param value string|number
---@param digits? integer|string
---@return string latex Numbers can stand in text and in formulas.
local function body(value, digits)
  if type(value) == "string" then
    return escape.latex(value)
  elseif value ~= value then
    return "--"
  end
  local whole = math.type(value) == "integer" and not digits
  local text = whole and tostring(value) or layout.number(value, digits)
  return (text:gsub("%%", "\\%%"):gsub("^[<+-]", "\\ensuremath{{%0}}"))
end

---Adds definitions to a set of them.
---@param defined table<string, string> By name, each macro's LaTeX.
---@param values table<string, string|number|ordo.Interval> By name.
---@param format? ordo.MacroFormat
function macros.add(defined, values, format)
  local digits = check(format, { digits = "integer|string" }).digits
  local function define(name, value, style)
    if not name:find "^%a+$" then
      fail("LaTeX allows only letters in a macro's name, so '%s' will not do", name)
    elseif defined[name] then
      fail("the macro \\%s is defined twice", name)
    end
    defined[name] = body(value, style or digits)
  end
  for _, name in ipairs(frame.sorted_names(values)) do
    local value = values[name]
    if type(value) == "table" and type(value.estimate) == "number" then
      for _, part in ipairs(PARTS) do
        if value[part[2]] or part.always then
          define(name .. part[1], value[part[2]] or (0 / 0), part.digits)
        end
      end
    elseif type(value) == "number" or type(value) == "string" then
      define(name, value)
    else
      fail("macro '%s' must be a number, text or an interval, not a %s", name, type(value))
    end
  end
end

---@param defined table<string, string>
---@return string latex
function macros.latex(defined)
  local lines = {}
  for index, name in ipairs(frame.sorted_names(defined)) do
    lines[index] = ("\\newcommand{\\%s}{%s}\n"):format(name, defined[name])
  end
  return table.concat(lines)
end

return macros
