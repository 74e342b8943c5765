---The pages that `help(x)` prints.
local annotations = require "ordo.help.annotations"
local api = require "ordo.help.api"
local lists = require "ordo.util".lists
local text = require "ordo.util".text

local WIDTH = 80

---@param words string
---@param indent integer Of the first line; the others get `hanging` more.
---@param hanging? integer
---@return string
local function wrapped(words, indent, hanging)
  local lines = { (" "):rep(indent) }
  for word in words:gmatch "%S+" do
    local line = lines[#lines]
    if line:find "%S" and #line + 1 + #word > WIDTH then
      lines[#lines + 1] = (" "):rep(indent + (hanging or 0)) .. word
    else
      lines[#lines] = line .. (line:find "%S" and " " or "") .. word
    end
  end
  return table.concat(lines, "\n")
end

---@param item ordo.DocItem
---@param indent integer
---@param lead? string
---@return string
local function item_line(item, indent, lead)
  local name = item.name ~= "" and api.shown_name(item) .. ": " or ""
  local words = item.text ~= "" and " -- " .. item.text or ""
  return wrapped((lead or "") .. name .. item.type .. words, indent, 4)
end

---@param entry ordo.ApiEntry
---@return string
local function function_page(entry)
  local lines = { api.signature(entry), wrapped(entry.doc.text, 2), "" }
  for _, parameter in ipairs(entry.doc.parameters) do
    lines[#lines + 1] = item_line(parameter, 2)
    -- A class without methods is a table of options, whose fields are what the reader came for.
    local class = annotations.types()[parameter.type]
    if class and not next(class.methods) then
      for _, field in ipairs(api.fields(class)) do
        lines[#lines + 1] = item_line(field, 4, ".")
      end
    end
  end
  for _, result in ipairs(entry.doc.results) do
    lines[#lines + 1] = item_line(result, 2, "returns ")
  end
  return table.concat(lines, "\n")
end

---@param entries ordo.ApiEntry[]
---@return string
local function index_page(entries)
  return table.concat(lists.map(entries, function(entry)
    local summary = entry.doc.text:gsub("\n", " "):gsub("%. .*", ".")
    return wrapped(api.signature(entry) .. " -- " .. summary, 2, 4)
  end), "\n")
end

---@param class ordo.TypeDoc
---@return string
local function type_page(class)
  local title = class.name .. (class.alias and " = " .. class.alias or "")
  local lines = { title, wrapped(class.text, 2) }
  for _, field in ipairs(api.fields(class)) do
    lines[#lines + 1] = item_line(field, 2, ".")
  end
  if next(class.methods) then
    lines[#lines + 1] = index_page(api.methods(class))
  end
  return table.concat(lines, "\n")
end

---@return string
local function overview()
  local names = lists.map(lists.sorted_keys(api.library), function(key)
    return "ordo." .. key
  end)
  return text.columns(names, WIDTH) .. "\n\n" .. wrapped([[
    help(x) describes a function, a module or an object, as in help(ordo.additional) or
    help "Matrix:merge". In the REPL, _ is the last value and show(x) prints all of a long one.
  ]], 0)
end

---@param name string
---@return string
local function page_by_name(name)
  local pages = {}
  for _, class in ipairs(api.types()) do
    pages[class.name:gsub("^ordo%.", "")] = function() return type_page(class) end
  end
  for _, entry in ipairs(api.entries()) do
    local short = entry.name:gsub("^ordo%.", "")
    pages[short] = function() return function_page(entry) end
    local module = short:match "^(%w+)%."
    if module then
      pages[module] = function()
        return index_page(api.functions(api.library[module], "ordo." .. module))
      end
    end
  end
  name = name:gsub("^ordo%.", "")
  if pages[name] then
    return pages[name]()
  end
  local nearest = text.nearest(name, lists.sorted_keys(pages))
  return ("there is no help for '%s' (%s)"):format(name,
    nearest and ("did you mean '%s'?"):format(nearest) or "help() lists the library")
end

---@param topic any
---@return string
local function page(topic)
  local library = api.library
  if topic == library then
    return overview()
  elseif type(topic) == "string" then
    return page_by_name(topic)
  end
  for name, value in pairs(library) do
    if rawequal(value, topic) then
      return page_by_name(name)
    end
  end
  for _, entry in ipairs(api.entries()) do
    if rawequal(entry.value, topic) or entry.doc == api.doc_of(topic) and entry.doc.text ~= "" then
      return function_page(entry)
    end
  end
  local class = annotations.types()[(debug.getmetatable(topic) or {}).__name]
  return class and type_page(class)
    or ("there is no help for this %s value (help() lists the library)"):format(type(topic))
end

---Prints the manual's entry for a function, a module or an object, or else an overview.
---@param ... any The thing itself, or its name.
local function help(...)
  if select("#", ...) == 0 then
    print(overview())
  elseif ... == nil then
    print "there is no help for nil: is the name spelt right?"
  else
    print(page((...)))
  end
end

return help
