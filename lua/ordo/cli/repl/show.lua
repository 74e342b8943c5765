---Fits the values of an entry to the screen.
local render = require "ordo.cli.repl.render"
local text = require "ordo.util".text

local show = {}

---No value takes more lines than this, however tall the screen is.
show.MOST_LINES = 40

-- How many items of each table are shown, tried in turn until the whole value fits.
local ITEM_LIMITS = { 2000, 500, 200, 100, 60, 40, 30, 20, 15, 10, 7, 5, 3, 2, 1 }
local CUT_NOTICE = "(cut to fit: show(_) prints it all)"

---Values in full, side by side if each takes one line.
---@param values { n: integer, [integer]: any }
---@param columns integer
---@return string
function show.values(values, columns)
  local state = { open = {}, most_items = math.huge, items_left = math.huge }
  return render(values, columns, state)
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
    shown = render(values, columns, state)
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
