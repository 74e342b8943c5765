---CK's class.csv and method.csv.
local columns = require "ordo.read.columns"
local csv = require "ordo.read.csv"
local metrics = require "ordo.data".metrics
local names = require "ordo.data".names

local COLUMNS = { { "file" }, { "class" }, { "cbo" }, { "wmc" } }
-- `modifiers` is a bit mask and `line` a position; neither measures anything.
local KINDS = { file = "text", class = "text", method = "text", modifiers = "text", line = "text" }

---@param class string
---@param method string Such as `add/2[int,java.util.List<T>]`.
---@return string
local function method_name(class, method)
  local name, parameters = method:match "^([^/]*)/%d+%[?(.-)%]?$"
  if method:find "^%(initializer" then
    return class .. "#<clinit>()"
  end
  if not name then
    return names.java.source_method(class, method)
  end
  return names.java.source_method(class, ("%s(%s)"):format(name, (parameters:gsub("%b<>", ""))))
end

---@type ordo.Format
local format = {
  holds = "metrics",

  recognises = function(input) return csv.find_header(input, table.unpack(COLUMNS)) ~= nil end,

  read = function(input)
    local layout = csv.find_header(input, table.unpack(COLUMNS))
      or input:fail(nil, "expected CK's header, with the columns file, class, cbo and wmc")
    local text, column = csv.read(input, layout), layout.column
    local fields = columns.typed(input, text, KINDS)
    fields.names, fields.level = {}, column.method and "method" or "class"
    for row, cells in ipairs(text.rows) do
      local class = cells[column.class]
      fields.names[row] = column.method and method_name(class, cells[column.method]) or class
    end
    return metrics.new(fields), {}
  end,
}

return format
