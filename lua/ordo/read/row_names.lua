---Finds which class or method each row describes, in a table of metrics from an unknown tool.
local csv = require "ordo.read.csv"
local names = require "ordo.data".names

local row_names = {}

local CLASS_KEYS = {
  "classlongname", "longname", "qualifiedname", "fullname", "classname", "class", "name", "name.1",
  "module", "path", "filepath", "filename", "file",
}
local METHOD_KEYS = { "methodname", "method", "functionname", "function", "signature" }

---Columns that identify a row, and so are text even when they look like numbers.
---@type table<string, "text">
row_names.kinds = { [""] = "text", id = "text", version = "text", name = "text" }

---@param values any[]
---@return integer
local function distinct_texts(values)
  local seen, count = {}, 0
  for _, value in ipairs(values) do
    if type(value) == "string" and not seen[value] and not tonumber(value) then
      seen[value], count = true, count + 1
    end
  end
  return count
end

---The column with the most different texts among those with one of some names.
---@param fields ordo.MetricsFields
---@param keys string[]
---@return (string|false)[]? values
---@return integer distinct
local function most_varied(fields, keys)
  local best, best_count = nil, 0
  for _, key in ipairs(keys) do
    for _, column in ipairs(fields.columns) do
      local count = csv.key(column) == key and distinct_texts(fields.values[column]) or 0
      if count > best_count then
        best, best_count = fields.values[column], count
      end
    end
  end
  return best, best_count
end

---Sets `names` and `level`, if the table has columns for them.
---@param fields ordo.MetricsFields
function row_names.add(fields)
  local classes, distinct = most_varied(fields, CLASS_KEYS)
  local methods = most_varied(fields, METHOD_KEYS)
  -- Data sets often call their label `class`; a label repeats, and a name hardly does.
  if not methods and distinct * 2 <= fields.rows then
    return
  end

  fields.names, fields.level = {}, methods and "method" or "class"
  for row = 1, fields.rows do
    local class, method = classes and classes[row] or "", methods and methods[row]
    if method then
      local complete = class == "" or method:find("#", 1, true)
      fields.names[row] = complete and method or names.java.source_method(class, method)
    else
      fields.names[row] = class
      if class:find("#", 1, true) then
        fields.level = "method"
      end
    end
  end
end

return row_names
