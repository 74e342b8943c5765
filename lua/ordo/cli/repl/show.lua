---Values as a person would want to read them.
local lists = require "ordo.util".lists
local text = require "ordo.util".text

local show = {}

---No value takes more lines than this, however tall the screen is.
show.MOST_LINES = 40

local DEEPEST = 4
-- How many items of each table are shown, tried in turn until the whole value fits.
local ITEM_LIMITS = { 2000, 500, 200, 100, 60, 40, 30, 20, 15, 10, 7, 5, 3, 2, 1 }
local CUT_NOTICE = "(cut to fit: show(_) prints it all)"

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

---Values in full, side by side if each takes one line.
---@param values { n: integer, [integer]: any }
---@param columns integer
---@return string
function show.values(values, columns)
  local state = { open = {}, most_items = math.huge, items_left = math.huge }
  return side_by_side(values, columns, state)
end

---The start of a text that takes at most some rows of the screen, where long lines wrap.
---@param whole string
---@param columns integer
---@param rows integer
---@return string
local function first_rows(whole, columns, rows)
  local kept = {}
  for line in whole:gmatch "[^\n]*" do
    if rows <= 0 then
      break
    end
    kept[#kept + 1] = text.shortened(line, rows * columns)
    rows = rows - math.max(math.ceil((utf8.len(line) or #line) / columns), 1)
  end
  return table.concat(kept, "\n")
end

---@param values { n: integer, [integer]: any }
---@param columns integer
---@param rows integer
---@return string shown
---@return boolean? is_cut
local function abbreviated(values, columns, rows)
  local shown
  for _, most_items in ipairs(ITEM_LIMITS) do
    local state = { open = {}, most_items = most_items, items_left = columns * rows }
    shown = side_by_side(values, columns, state)
    local room = state.is_cut and rows - 1 or rows
    if first_rows(shown, columns, room) == shown then
      return shown, state.is_cut
    end
  end
  return first_rows(shown, columns, rows - 1), true
end

---The first rows of a table of results, with its heading and its note.
---@param results ordo.Results
---@param rows integer
---@param width? integer
---@return string shown
---@return boolean is_cut
local function first_results(results, rows, width)
  for count = math.min(#results, rows), 1, -1 do
    local shown = results:head(count):text { width = width }
    local _, lines = shown:gsub("\n", "")
    if count == #results and lines <= rows then
      return shown:sub(1, -2), false
    elseif count < #results and lines + 2 <= rows then
      return ("%s... %s"):format(shown, text.count(#results - count, "more row")), true
    end
  end
  return tostring(results:head(1)), #results > 0
end

---@class ordo.Screen
---@field columns integer
---@field rows? integer Absent where the output is not a terminal, whose lines are then not clipped.

---A table or a figure cannot be read once its lines wrap, so they are cut at the screen's edge.
---@param drawn string
---@param is_cut boolean Whether something is missing from it already.
---@param screen ordo.Screen
---@param rows integer
---@return string shown
---@return boolean is_cut
local function clipped(drawn, is_cut, screen, rows)
  local lines = {}
  for line in drawn:gmatch "[^\n]*" do
    lines[#lines + 1] = screen.rows and text.shortened(line, screen.columns) or line
    is_cut = is_cut or lines[#lines] ~= line
  end
  is_cut = is_cut or #lines > rows
  return table.concat(lines, "\n", 1, math.min(#lines, is_cut and rows - 1 or rows)), is_cut
end

---The same, abbreviated to fit the screen.
---@param values { n: integer, [integer]: any }
---@param screen ordo.Screen
---@return string
function show.fitted(values, screen)
  local metatable = values.n == 1 and debug.getmetatable(values[1]) or {}
  local is_results, rows = metatable.__name == "ordo.Results", show.MOST_LINES
  -- A value that prints itself has chosen what matters, so it may scroll. Plain data and tables
  -- leave room on a short screen for the line that was typed and the next prompt.
  if screen.rows and (is_results or not metatable.__tostring) then
    rows = math.max(math.min(rows, screen.rows - 2), 4)
  end
  local shown, is_cut
  if is_results then
    shown, is_cut = first_results(values[1], rows, screen.rows and screen.columns)
    shown, is_cut = clipped(shown, is_cut, screen, rows)
  elseif metatable.__name == "ordo.Figure" then
    shown, is_cut = clipped(tostring(values[1]), false, screen, rows)
  else
    shown, is_cut = abbreviated(values, screen.columns, rows)
  end
  return is_cut and shown .. "\n" .. CUT_NOTICE or shown
end

return show
