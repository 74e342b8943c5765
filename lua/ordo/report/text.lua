-- A report as plain text.
local escape = require "ordo.util".escape
local layout = require "ordo.results".layout
local lists = require "ordo.util".lists
local text = require "ordo.util".text

local WIDTH = 100

---@param words string
---@param first? string What starts the first line; the others are indented as far.
---@return string
local function paragraph(words, first)
  first = first or ""
  local lines = text.wrap(escape.plain(words), WIDTH - #first)
  return first .. table.concat(lines, "\n" .. (" "):rep(#first)) .. "\n"
end

---@param words string
---@param rule string
---@return string
local function heading(words, rule)
  words = escape.plain(words)
  return words .. "\n" .. rule:rep(layout.width(words)) .. "\n"
end

---@type table<string, fun(block: ordo.Block): string>
local FORMS = {
  chapter = function(block) return "\n" .. heading(block.text, "=") end,
  section = function(block) return "\n" .. heading(block.text, "-") end,
  text = function(block) return paragraph(block.text) end,
  warning = function(block) return paragraph(block.text, "! ") end,
  list = function(block)
    return table.concat(lists.map(block.items, function(item) return paragraph(item, "- ") end))
  end,
  table = function(block) return block.results:text(block.format) end,
  figure = function(block)
    return paragraph(("[%s.svg] %s"):format(block.name, block.text or ""))
  end,
}

---@param title string
---@param blocks ordo.Block[]
---@return string
return function(title, blocks)
  local parts = lists.map(blocks, function(block) return FORMS[block.kind](block) end)
  return heading(title, "=") .. "\n" .. table.concat(parts, "\n")
end
