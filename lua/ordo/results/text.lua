-- A results table as aligned plain text.
local escape = require "ordo.util".escape
local frame = require "ordo.results.frame"
local layout = require "ordo.results.layout"
local lists = require "ordo.util".lists
local wrap = require "ordo.util".text.wrap

---@class ordo.Results
local Results = frame.Results

local GAP, WIDEST_PROSE, NARROWEST_TEXT, CAPTION_WIDTH = "  ", 44, 24, 100

---@param text string
---@param width integer
---@param right? boolean
---@return string
local function padded(text, width, right)
  local padding = (" "):rep(width - layout.width(text))
  return right and padding .. text or text .. padding
end

---@param lines string[]
---@param most integer
---@return string[] lines With those that are longer broken, even within a word.
local function broken(lines, most)
  local pieces = {}
  for _, line in ipairs(lines) do
    while layout.width(line) > most do
      local rest = utf8.offset(line, most + 1)
      pieces[#pieces + 1], line = line:sub(1, rest - 1), line:sub(rest)
    end
    pieces[#pieces + 1] = line
  end
  return pieces
end

---@param column ordo.LaidOutColumn
---@param bold_sign string
---@param most? integer The widest that a line may be. Without it, long words stay whole.
---@return string[][] cells Each cell's lines.
---@return integer width
local function wrapped_cells(column, bold_sign, most)
  local endings, longest = {}, 0
  for index = 1, #column.cells do
    endings[index] = escape.plain(column.marks[index] or "")
      .. (column.bold[index] and bold_sign or "")
    longest = math.max(longest, layout.width(endings[index]))
  end
  local cells, width = {}, layout.width(escape.plain(column.heading))
  for index, cell in ipairs(column.cells) do
    cells[index] = wrap(escape.plain(cell) .. padded(endings[index], longest), most or WIDEST_PROSE)
    if most then
      cells[index] = broken(cells[index], most)
    end
    for _, line in ipairs(cells[index]) do
      width = math.max(width, layout.width(line))
    end
  end
  return cells, width
end

---The width to which the wider columns of text must shrink for some columns to fit side by side.
---@param columns ordo.LaidOutColumn[]
---@param room integer
---@return integer? most Nil if they cannot be made to fit.
local function widest_that_fits(columns, room)
  local widths = lists.map(columns, function(column)
    local _, width = wrapped_cells(column, "*")
    return width
  end)
  for most = math.max(NARROWEST_TEXT, table.unpack(widths)), NARROWEST_TEXT, -1 do
    local total = -#GAP
    for position, column in ipairs(columns) do
      local least = column.right and widths[position] or layout.width(escape.plain(column.heading))
      total = total + #GAP + math.max(least, math.min(widths[position], most))
    end
    if total <= room then
      return most
    end
  end
  return nil
end

---Splits a table that is too wide into blocks, which all start with its first column.
---@param columns ordo.LaidOutColumn[]
---@param room integer
---@return ordo.LaidOutColumn[][] blocks
local function blocks_that_fit(columns, room)
  local blocks = { { columns[1] } }
  for position = 2, #columns do
    local block = blocks[#blocks]
    block[#block + 1] = columns[position]
    if #block > 2 and not widest_that_fits(block, room) then
      blocks[#blocks + 1] = { columns[1], table.remove(block) }
    end
  end
  return blocks
end

---Widens the last column under a heading that is longer than its columns.
---@param columns ordo.LaidOutColumn[]
---@param widths integer[]
---@return string?
local function upper_headings(columns, widths)
  local parts = {}
  for position, span in ipairs(layout.spans(columns)) do
    local text, room = escape.plain(span.text), -#GAP
    for column = span.first, span.last do
      room = room + widths[column] + #GAP
    end
    widths[span.last] = widths[span.last] + math.max(0, layout.width(text) - room)
    parts[position] = padded(text, room)
  end
  return parts[1] and table.concat(parts, GAP)
end

---@param lines string[] Added to.
---@param columns ordo.LaidOutColumn[]
---@param bold_sign string
---@param most? integer The widest that a column of text may be.
local function add_block(lines, columns, bold_sign, most)
  local cells, widths = {}, {}
  for position, column in ipairs(columns) do
    cells[position], widths[position] = wrapped_cells(column, bold_sign)
    if most and widths[position] > most and not column.right then
      cells[position], widths[position] = wrapped_cells(column, bold_sign, most)
    end
  end
  lines[#lines + 1] = upper_headings(columns, widths)
  local function add(text_of)
    lines[#lines + 1] = layout.line(columns, function(column, position)
      return padded(text_of(column, position), widths[position], column.right)
    end, GAP)
  end
  add(function(column) return escape.plain(column.heading) end)
  add(function(_, position) return ("-"):rep(widths[position]) end)
  for index = 1, #(cells[1] or {}) do
    local height = 1
    for position = 1, #columns do
      height = math.max(height, #cells[position][index])
    end
    for line = 1, height do
      add(function(_, position) return cells[position][index][line] or "" end)
    end
  end
end

---The table as aligned text, which is also what `print` shows. A star marks emphasized cells, or
---in a table with marks of significance, a <.
---@param format? ordo.TableFormat
---@return string
function Results:text(format)
  local columns, caption, note = layout.columns(self, format)
  local marked = lists.find(columns, function(column) return next(column.marks) end)
  local bold_sign, room = marked and "<" or "*", format and format.width
  local prose_width = math.min(room or CAPTION_WIDTH, CAPTION_WIDTH)
  local lines = caption and wrap(escape.plain(caption), prose_width) or {}
  if room then
    for number, block in ipairs(blocks_that_fit(columns, room)) do
      if number > 1 then
        lines[#lines + 1] = ""
      end
      add_block(lines, block, bold_sign, widest_that_fits(block, room))
    end
  else
    add_block(lines, columns, bold_sign)
  end
  lines[#lines + 1] = note and table.concat(wrap(escape.plain(note), prose_width), "\n")
  return ((table.concat(lines, "\n") .. "\n"):gsub("%f[ ] +\n", "\n"))
end
