---XML as a stream. A reader declares what it wants, and the rest never reaches Lua.
local core = require "ordo.core.xml"
local lpeg = require "lpeg"

local C, P, R, S = lpeg.C, lpeg.P, lpeg.R, lpeg.S

local xml = {}

local space = S " \t\r\n"
local comment = "<!--" * (1 - P "-->") ^ 0 * "-->"
local declaration = "<" * S "?!" * ("[" * (1 - P "]") ^ 0 * "]" + (1 - S "[>")) ^ 0 * ">"
local root_name = (space + comment + declaration) ^ 0 * "<"
  * C((R("az", "AZ", "09") + S "_-.:") ^ 1)

---The name of the root element; nil if the text is not XML.
---@param input ordo.Source
---@return string?
function xml.root(input)
  return root_name:match(input.head)
end

---What a reader wants of an element, as words: first the element, then its fields. `@name` is an
---attribute, `child` the trimmed text of the elements of that name inside it, `child@name` their
---attribute, and `child@` whether there is one. Several values come with a NUL between them.
---With `*` before it, a field comes in a buffer, which `ordo.NameLists` takes and which lasts for
---one call.
---@alias ordo.XmlWish string

---Both functions get the fields. One that returns a string refuses the input with it.
---@class ordo.XmlRule
---@field [1] ordo.XmlWish
---@field open? fun(...: string?): string?
---@field close? fun(...: string?): (string|boolean)?
---@field rows? ordo.XmlRows

---A fast path for elements that come by the million, such as JUnit's cases. For each element the
---parser itself adds "FIRST#SECOND", from the first two fields, to `names`, and the third field to
---`numbers`. Once `close` has returned true, it is not called for the elements that follow while:
--- - their third field is a plain decimal,
--- - their second is not empty, differs from the first and has none of the characters in `marks`,
--- - and every other field is as it was.
---@class ordo.XmlRows
---@field names string[]
---@field numbers number[]
---@field marks? string

---@type table<ordo.XmlWish, table[]>
local fields_of = setmetatable({}, {
  __index = function(known, wish)
    local fields = {}
    for star, word in wish:gmatch "%s(%*?)(%S+)" do
      fields[#fields + 1] = {
        element = word:match "^[^@]+", attribute = word:match "@(.*)",
        buffered = star == "*" or nil,
      }
    end
    known[wish] = fields
    return fields
  end,
})

---Parses a document.
---@param input ordo.Source
---@param rules ordo.XmlRule[]
function xml.parse(input, rules)
  local declared = {}
  for i, rule in ipairs(rules) do
    local fields = fields_of[rule[1]]
    declared[i] = table.move(fields, 1, #fields, 1,
      { element = rule[1]:match "%S+", open = rule.open, close = rule.close, rows = rule.rows })
  end
  local problem, line = input:parsed_by(core.parse, declared)
  if problem then
    input:fail(line, "%s", problem)
  end
end

return xml
