---Writes Lua values as text, with as many of their items as the caller allows.
local lists = require "ordo.util".lists
local text = require "ordo.util".text

-- Tables that are nested deeper than this are shown as {...}.
local DEEPEST = 4

---@param value string
---@return string
local function quoted(value)
  return (("%q"):format(value):gsub("\\\n", "\\n"))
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
---@field most_items number Of each table. Infinite when everything is to be shown.
---@field items_left number Stops the work once there is more than a screen can hold.
---@field is_cut? boolean Whether anything has been left out.

---A type whose metatable has `__summary` is plain data that prints only a summary of itself. Asked
---for everything, the REPL shows its fields instead.
---@param value any
---@param state ordo.ShowState
---@return boolean
local function prints_itself(value, state)
  local metatable = debug.getmetatable(value) or {}
  if metatable.__summary and state.most_items == math.huge then
    return false
  end
  return type(value) ~= "table" or metatable.__tostring ~= nil
end

---@param value string
---@param width integer
---@param state ordo.ShowState
---@return string
local function inner_string(value, width, state)
  local shown = value
  if state.most_items < math.huge then
    shown = text.shortened(value, 3 * width)
    state.is_cut = state.is_cut or shown ~= value
  end
  return quoted(shown)
end

local render

---@param map table
---@param width integer
---@param depth integer
---@param state ordo.ShowState
---@return string[] items
---@return boolean has_named_keys
local function table_items(map, width, depth, state)
  local items, keys = {}, named_keys(map)
  local function add(count, item_at)
    for position = 1, count do
      if position > state.most_items or state.items_left <= 0 then
        items[#items + 1] = ("... %s more"):format(text.grouped(count - position + 1))
        state.is_cut = true
        return
      end
      items[#items + 1] = item_at(position)
    end
  end
  add(#map, function(position) return render(map[position], width - 2, depth + 1, state) end)
  add(#keys, function(position)
    local key = keys[position]
    local is_name = type(key) == "string" and key:find "^[%a_][%w_]*$"
    local label = is_name and key or ("[%s]"):format(render(key, width, DEEPEST, state))
    return label .. " = " .. render(map[key], width - 2, depth + 1, state)
  end)
  return items, #keys > 0
end

---@param value any
---@param width integer
---@param depth integer
---@param state ordo.ShowState
---@return string
function render(value, width, depth, state)
  state.items_left = state.items_left - 1
  if type(value) == "string" then
    return depth == 0 and value or inner_string(value, width, state)
  elseif prints_itself(value, state) then
    return depth == 0 and tostring(value) or tostring(value):match "[^\n]*"
  elseif state.open[value] or depth >= DEEPEST then
    return next(value) and "{...}" or "{}"
  end

  state.open[value] = true
  local items, has_named_keys = table_items(value, width, depth, state)
  state.open[value] = nil

  local line = table.concat(items, ", ")
  if #line + 4 <= width and not line:find "\n" then
    return #items > 0 and "{ " .. line .. " }" or "{}"
  end
  local body = has_named_keys and table.concat(items, ",\n") .. ","
    or table.concat(filled(items, width - 2), "\n")
  return "{\n  " .. body:gsub("\n", "\n  ") .. "\n}"
end

---Several values on one line if each fits one, and otherwise one below the other.
---@param values { n: integer, [integer]: any }
---@param columns integer
---@param state ordo.ShowState
---@return string
local function side_by_side(values, columns, state)
  local shown = {}
  for position = 1, values.n do
    shown[position] = render(values[position], columns, 0, state)
  end
  local line = table.concat(shown, "\t")
  return line:find "\n" and table.concat(shown, "\n") or line
end

return side_by_side
