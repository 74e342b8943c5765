local lists = require "ordo.util".lists

---Values as a person would want to read them.
local show = {}

local DEEPEST = 4

---@param text string
---@return string
local function quoted(text)
  return (("%q"):format(text):gsub("\\\n", "\\n"))
end

---@param map table
---@return any[] keys Those outside the list part, sorted.
local function named_keys(map)
  return lists.filter(lists.sorted_keys(map), function(key)
    return math.type(key) ~= "integer" or key < 1 or key > #map
  end)
end

---Puts as many items on each line as fit.
---@param items string[]
---@param width integer
---@return string[] lines
local function filled(items, width)
  local lines = {}
  for _, item in ipairs(items) do
    local last = lines[#lines]
    if last and #last + #item + 2 <= width and not (last .. item):find "[\n{]" then
      lines[#lines] = last .. " " .. item .. ","
    else
      lines[#lines + 1] = item .. ","
    end
  end
  return lines
end

---@class ordo.ShowState
---@field open table<table, boolean> The tables being shown, to notice cycles.
---@field items_left number Stops the work once there is more than a screen can hold.

---@param value any
---@param width integer
---@param depth integer
---@param state ordo.ShowState
---@return string
local function render(value, width, depth, state)
  local metatable = debug.getmetatable(value)
  state.items_left = state.items_left - 1
  if type(value) == "string" then
    return depth == 0 and value or quoted(value)
  elseif type(value) ~= "table" or metatable and metatable.__tostring then
    return depth == 0 and tostring(value) or tostring(value):match "[^\n]*"
  elseif state.open[value] or depth >= DEEPEST then
    return next(value) and "{...}" or "{}"
  end

  state.open[value] = true
  local items, keys = {}, named_keys(value)
  for i = 1, #value + #keys do
    if state.items_left <= 0 then
      items[i] = "..."
      break
    end
    local key = i <= #value and i or keys[i - #value]
    local label = i <= #value and ""
      or type(key) == "string" and key:find "^[%a_][%w_]*$" and key .. " = "
      or ("[%s] = "):format(render(key, width, DEEPEST, state))
    items[i] = label .. render(value[key], width - 2, depth + 1, state)
  end
  state.open[value] = nil

  local line = table.concat(items, ", ")
  if #line + 4 <= width and not line:find "\n" then
    return #items > 0 and "{ " .. line .. " }" or "{}"
  end
  local body = #keys == 0 and table.concat(filled(items, width - 2), "\n")
    or table.concat(items, ",\n") .. ","
  return "{\n  " .. body:gsub("\n", "\n  ") .. "\n}"
end

---Values side by side, in full.
---@param values { n: integer, [integer]: any }
---@param columns integer
---@param most_items? number
---@return string
function show.values(values, columns, most_items)
  local shown, state = {}, { open = {}, items_left = most_items or math.huge }
  for i = 1, values.n do
    shown[i] = render(values[i], columns, 0, state)
  end
  return table.concat(shown, "\t")
end

---The same, cut to a screen.
---@param values { n: integer, [integer]: any }
---@param columns integer
---@param rows integer
---@return string
function show.fitted(values, columns, rows)
  local lines, cut = {}, false
  for line in show.values(values, columns, columns * rows):gsub("\n$", ""):gmatch "[^\n]*" do
    if #lines >= math.max(rows - 3, 1) then
      cut = true
      break
    elseif (utf8.len(line) or #line) > columns then
      local kept = utf8.len(line) and utf8.offset(line, math.max(columns - 2, 1)) or columns - 2
      line, cut = line:sub(1, kept - 1) .. "...", true
    end
    lines[#lines + 1] = line
  end
  lines[#lines + 1] = cut and "(cut to fit: show(_) prints it all)" or nil
  return table.concat(lines, "\n")
end

return show
