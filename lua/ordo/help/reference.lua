---Writes the reference page from the annotations.
local annotations = require "ordo.help.annotations"
local api = require "ordo.help.api"
local lists = require "ordo.util".lists

local INTRODUCTION = [[
# Reference

Every public function, method and type. `make reference` writes this page from the annotations in
`lua/ordo`, which `help(x)` in the REPL also reads. Indices count from 1, `?` marks what is
optional, and a function's results follow `->`. Modules such as `ordo.core.matrix` or
`ordo.util.files`, which are not listed here, are internal and may change.]]

---"faults: Matrix".
---@param item ordo.DocItem
---@return string
local function typed(item)
  local name = item.name ~= "" and api.shown_name(item) .. ": " or ""
  return name .. item.type:gsub("ordo%.", "")
end

---@param lead string
---@param words string
---@return string
local function bullet(lead, words)
  return words == "" and lead or lead .. " " .. words:gsub("\n", " ")
end

---A function's signature and summary, then whatever is said of its parameters and results.
---@param entry ordo.ApiEntry
---@return string
local function function_item(entry)
  local doc = entry.doc
  local results = #doc.results > 0 and " -> " .. table.concat(lists.map(doc.results, typed), ", ")
  local lines = {
    bullet(("- **`%s`**`(%s)%s`"):format(
      entry.name, table.concat(lists.map(doc.parameters, typed), ", "), results or ""), doc.text),
  }
  for _, items in ipairs { doc.parameters, doc.results } do
    for _, item in ipairs(lists.filter(items, function(each) return each.text ~= "" end)) do
      local name = item.name ~= "" and ("`%s`"):format(api.bare_name(item))
      lines[#lines + 1] = bullet(("  - %s:"):format(name or "Result"), item.text)
    end
  end
  return table.concat(lines, "\n")
end

---@param class ordo.TypeDoc
---@return string[] blocks
local function type_section(class)
  local about = { class.text, class.alias and ("`%s`"):format(class.alias) }
  for _, parent in ipairs(class.parents) do
    if annotations.types()[parent] then
      about[#about + 1] = ("It has the fields of `%s` too."):format(parent)
    end
  end
  local items = lists.map(class.fields, function(field)
    return bullet(("- `%s`"):format(typed(field)), field.text)
  end)
  for _, method in ipairs(api.methods(class)) do
    items[#items + 1] = function_item(method)
  end
  local paragraph = table.concat(about, " "):match "^ *(.*)"
  return { "## " .. class.name, paragraph, table.concat(items, "\n") }
end

---The text of docs/reference.md.
---@return string
return function()
  local blocks, functions = { INTRODUCTION }, api.functions()
  local groups, modules = lists.groups(functions, function(entry)
    return entry.name:match "^(.*)%."
  end)
  for i, group in ipairs(groups) do
    blocks[#blocks + 1] = "## " .. modules[i]
    blocks[#blocks + 1] = table.concat(lists.map(lists.pick(functions, group), function_item), "\n")
  end
  for _, class in ipairs(api.types()) do
    lists.extend(blocks, type_section(class))
  end
  return table.concat(lists.filter(blocks, function(block) return block ~= "" end), "\n\n") .. "\n"
end
