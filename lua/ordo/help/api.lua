local annotations = require "ordo.help.annotations"
local lists = require "ordo.util".lists

---The public API: the `ordo` table, and the types that its annotations lead to.
---@class ordo.help.api
---@field library table The `ordo` table, which hands itself to `help.about`.
local api = {}

---@class ordo.ApiEntry
---@field name string Such as "ordo.stats.mean" or "Matrix:row".
---@field doc ordo.FunctionDoc
---@field value? any

---@type ordo.FunctionDoc
local UNDOCUMENTED = { text = "", parameters = {}, results = {} }

---A function's documentation. A table that can be called, such as a technique, has that of its
---`__call`, with the table's `summary` for the text.
---@param value any
---@return ordo.FunctionDoc? doc Nil if the value cannot be called.
function api.doc_of(value)
  if type(value) == "function" then
    return annotations.of_function(value) or UNDOCUMENTED
  end
  local call = type(value) == "table" and (debug.getmetatable(value) or {}).__call
  local doc = call and api.doc_of(call)
  return doc and {
    text = value.summary or doc.text,
    parameters = lists.filter(doc.parameters, function(item) return item.name ~= "self" end),
    results = doc.results,
  } or nil
end

---The functions in a module and in the tables under it, by name.
---@param module? table The whole library by default.
---@param prefix? string
---@return ordo.ApiEntry[]
function api.functions(module, prefix)
  local entries = {}
  module = module or api.library
  for _, key in ipairs(lists.sorted_keys(module)) do
    local name, value = (prefix or "ordo") .. "." .. key, module[key]
    local doc = api.doc_of(value)
    if doc then
      table.insert(entries, { name = name, doc = doc, value = value })
    elseif type(value) == "table" then
      lists.extend(entries, api.functions(value, name))
    end
  end
  return entries
end

---@param class ordo.TypeDoc
---@return ordo.ApiEntry[]
function api.methods(class)
  return lists.map(lists.sorted_keys(class.methods), function(name)
    return { name = class.name:gsub("^ordo%.", "") .. ":" .. name, doc = class.methods[name] }
  end)
end

---A class's fields, the inherited ones last.
---@param class ordo.TypeDoc
---@return ordo.DocItem[]
function api.fields(class)
  local fields = lists.copy(class.fields)
  for _, parent in ipairs(class.parents) do
    local own = lists.set(lists.map(fields, api.bare_name))
    local inherited = annotations.types()[parent]
    if inherited then
      for _, field in ipairs(api.fields(inherited)) do
        if not own[api.bare_name(field)] then
          table.insert(fields, field)
        end
      end
    end
  end
  return fields
end

---The annotated types that a type's text mentions.
---@param type_text string
---@return ordo.TypeDoc[]
function api.types_in(type_text)
  local found = {}
  for name in type_text:gmatch "ordo%.[%w_.]+" do
    found[#found + 1] = annotations.types()[name]
  end
  return found
end

---The types that public functions take and give, directly or not, by name.
---@return ordo.TypeDoc[]
function api.types()
  local reached, mentions = {}, {}
  local function note(items)
    for _, item in ipairs(items) do
      mentions[#mentions + 1] = item.type
    end
  end
  local function note_signatures(entries)
    for _, entry in ipairs(entries) do
      note(entry.doc.parameters)
      note(entry.doc.results)
    end
  end
  note_signatures(api.functions())
  -- The list grows while it is walked.
  for _, mention in ipairs(mentions) do
    for _, class in ipairs(api.types_in(mention)) do
      if not reached[class.name] then
        reached[class.name] = class
        note(class.alias and { { type = class.alias } } or api.fields(class))
        note_signatures(api.methods(class))
        lists.extend(mentions, class.parents)
      end
    end
  end
  return lists.pick(reached, lists.sorted_keys(reached))
end

---Every public function and method.
---@return ordo.ApiEntry[]
function api.entries()
  local entries = api.functions()
  for _, class in ipairs(api.types()) do
    lists.extend(entries, api.methods(class))
  end
  return entries
end

---"ordo.total(coverage, options?)".
---@param entry ordo.ApiEntry
---@return string
function api.signature(entry)
  local names = lists.map(entry.doc.parameters, api.shown_name)
  return ("%s(%s)"):format(entry.name, table.concat(names, ", "))
end

---An item's name as users see it. In the source a parameter of options is often called `given`,
---because `options` is the module that checks it.
---@param item ordo.DocItem
---@return string
function api.shown_name(item)
  return item.is_parameter and item.name:gsub("^given(%??)$", "options%1") or item.name
end

---The shown name, without the "?" that marks an optional item.
---@param item ordo.DocItem
---@return string
function api.bare_name(item)
  return (api.shown_name(item):gsub("%?$", ""))
end

return api
