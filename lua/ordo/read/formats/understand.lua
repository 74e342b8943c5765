---The metrics that SciTools Understand exports: packages, files, classes and methods in one table.
local columns = require "ordo.read.columns"
local csv = require "ordo.read.csv"
local metrics = require "ordo.data".metrics
local names = require "ordo.data".names

local KINDS = { kind = "text", name = "text", file = "text" }
local LEVELS = {
  class = "class", interface = "class", enum = "class", struct = "class",
  method = "method", constructor = "method", ["function"] = "method",
}

---@param kind string Such as `Public Abstract Generic Class`.
---@return string|false
local function level_of(kind)
  local level = false ---@type string|false
  for word in kind:lower():gmatch "%a+" do
    level = LEVELS[word] or level
  end
  return level
end

---@param level string|false
---@param name string Such as `p.Calc.Inner.add`.
---@param file? string
---@return string
local function row_name(level, name, file)
  local in_classes = not file or file == "" or names.java.holds_classes(file)
  if not in_classes then
    -- Coverage of other languages names files, and functions within them.
    local path = names.path(file --[[@as string]])
    if level ~= "method" then
      return level and path or name
    end
    -- A function's name starts with its package and module, which the path already says.
    local module = ("/" .. path):match "^.*/([^.]*)"
    local _, own_name_start = ("." .. name):find("." .. module .. ".", 1, true)
    return path .. "#" .. name:sub(own_name_start or 1)
  end
  local class, method = name:match "^(.*)%.([^.]*)$"
  return level == "method" and class and names.java.source_method(class, method) or name
end

---@type ordo.Format
local format = {
  holds = "metrics",

  recognises = function(input) return csv.find_header(input, { "kind" }, { "name" }) ~= nil end,

  read = function(input)
    local layout = csv.find_header(input, { "kind" }, { "name" })
      or input:fail(nil, "expected Understand's header, with the columns Kind and Name")
    local text, column = csv.read(input, layout), layout.column
    local fields = columns.typed(input, text, KINDS)
    fields.names, fields.levels = {}, {}
    for row, cells in ipairs(text.rows) do
      fields.levels[row] = level_of(cells[column.kind])
      fields.names[row] = row_name(fields.levels[row], cells[column.name], cells[column.file])
    end
    return metrics.new(fields), {}
  end,
}

return format
