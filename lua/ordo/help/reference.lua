local api = require "ordo.help.api"
local lists = require "ordo.util".lists

local INTRODUCTION = [[
# Reference

Every public function, method and type. `make reference` writes this page from the annotations in
`lua/ordo`, which `help(x)` in the REPL also reads. Indices count from 1, and `?` marks what is
optional. Modules such as `ordo.core.matrix` or `ordo.util.files`, which are not listed here, are
internal and may change.]]

---@param item ordo.DocItem
---@param lead? string
---@return string
local function bullet(item, lead)
  local name = item.name ~= "" and api.shown_name(item) .. ": " or ""
  local words = item.text ~= "" and " " .. item.text or ""
  return ("- %s`%s%s`%s"):format(lead or "", name, item.type, words)
end

---@param blocks string[]
---@param lines string[]
local function add(blocks, lines)
  blocks[#blocks + 1] = table.concat(lines) ~= "" and table.concat(lines, "\n") or nil
end

---@param blocks string[]
---@param entry ordo.ApiEntry
local function add_function(blocks, entry)
  local items = lists.map(entry.doc.parameters, bullet)
  for _, result in ipairs(entry.doc.results) do
    items[#items + 1] = bullet(result, "returns ")
  end
  add(blocks, { ("### `%s`"):format(api.signature(entry)) })
  add(blocks, { entry.doc.text })
  add(blocks, items)
end

---The text of docs/reference.md.
---@return string
return function()
  local blocks, functions = { INTRODUCTION }, api.functions()
  local groups, modules = lists.groups(functions, function(entry)
    return entry.name:match "^(.*)%."
  end)
  for i, group in ipairs(groups) do
    add(blocks, { "## " .. modules[i] })
    for _, entry in ipairs(lists.pick(functions, group)) do
      add_function(blocks, entry)
    end
  end
  for _, class in ipairs(api.types()) do
    add(blocks, { "## " .. class.name })
    add(blocks, { class.text })
    add(blocks, { class.alias and ("`%s`"):format(class.alias) })
    add(blocks, lists.map(api.fields(class), bullet))
    for _, method in ipairs(api.methods(class)) do
      add_function(blocks, method)
    end
  end
  return table.concat(blocks, "\n\n") .. "\n"
end
