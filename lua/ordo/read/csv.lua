---Tables of separated values, as tools write them and as spreadsheets save them again.
local limits = require "ordo.read.limits"
local lists = require "ordo.util".lists
local lpeg = require "lpeg"
local numbers = require "ordo.read.numbers"
local source = require "ordo.read.source"
local text = require "ordo.util".text

local C, Cs, Ct, P, S = lpeg.C, lpeg.Cs, lpeg.Ct, lpeg.P, lpeg.S

local csv = {}

local SAMPLE_LINES, SAMPLE_BYTES, SAMPLE_CELL_LINES = 60, 256 * 1024, 10
local LAST_RECORD_FOR_A_HEADER = 12
local LONGEST_SAMPLE_LINE = 4 * 1024 * 1024
local SUMMARIES = lists.set { "total", "totals", "grandtotal", "sum", "average", "mean" }
-- A comma is the likeliest of them to be part of a value, so it loses ties.
local SEPARATORS = { "\t", ";", ",", "|" }

---@param separator string
---@return any grammar Matches a whole record, unless it ends inside quotes.
local function grammar_for(separator)
  local blanks = (S " \t" - separator) ^ 0
  local word = (1 - S(" \t" .. separator)) ^ 1
  local inside_quotes = ((1 - P '"') ^ 1 + P '""' / '"') ^ 0
  local quoted = '"' * Cs(inside_quotes) * '"' * blanks * #(separator + P(-1))
  local open_quote = '"' * inside_quotes * -1
  local bare = -open_quote * C((blanks * word) ^ 0) * blanks
  local cell = blanks * (quoted + bare)
  return Ct(cell * (separator * cell) ^ 0) * -1
end

local GRAMMARS = {}
for _, separator in ipairs(SEPARATORS) do
  GRAMMARS[separator] = grammar_for(separator)
end

---The position of the last cell that is not empty.
---@param cells string[]
---@return integer
function csv.used_width(cells)
  local width = #cells
  while cells[width] == "" do
    width = width - 1
  end
  return width
end

---Refuses a table that is too large to hold.
---@param input ordo.Source
---@param line integer
---@param rows integer
---@param columns integer
function csv.check_size(input, line, rows, columns)
  if rows > limits.table_rows or columns > limits.table_columns
    or rows * columns > limits.table_cells then
    input:fail(line, "the table is past the limit of %s rows, %s columns or %s cells",
      text.grouped(limits.table_rows), text.grouped(limits.table_columns),
      text.grouped(limits.table_cells))
  end
end

---Refuses a line of millions of cells before they fill the memory.
---@param input ordo.Source
---@param line string
---@param number integer
---@param separator string
local function check_width(input, line, number, separator)
  if #line > SAMPLE_BYTES then
    local _, separators = line:gsub('"[^"]*"', ""):gsub(separator, "")
    csv.check_size(input, number, 1, separators // 50)
  end
end

---The cells of a line; nil if it ends inside quotes.
---@param line string
---@param separator string
---@return string[]?
function csv.split(line, separator)
  return GRAMMARS[separator]:match(line)
end

---Completes a record whose quoted cell goes on past the end of the line.
---@param input ordo.Source
---@param next_line fun(): string?, integer
---@param grammar any
---@param line string
---@param number integer
---@return string[]
local function continued_record(input, next_line, grammar, line, number)
  local parts, bytes = { line }, #line
  for more in next_line do
    parts[#parts + 1], bytes = more, bytes + #more + 1
    if bytes > limits.line_bytes or #parts > limits.cell_lines then
      input:fail(number, "the quoted cell that starts here is past the limit of %d MiB or %s lines "
        .. "(shorten it, or add its closing quote)", limits.line_bytes >> 20,
        text.grouped(limits.cell_lines))
    end
    local closes = more:gsub('""', ""):find '"'
    local cells = closes and grammar:match(table.concat(parts, "\n"))
    if cells then
      return cells
    end
  end
  return input:fail(number, "a quoted cell starts here and is never closed")
end

---The records that are not blank, with the line on which each starts.
---@param input ordo.Source
---@param separator string
---@param skip? ordo.LineSkipper
---@return fun(): string[]?, integer
local function records(input, separator, skip)
  local grammar, next_line, pass_over = GRAMMARS[separator], input:lines()
  return function()
    if skip then
      pass_over(skip)
    end
    for line, number in next_line do
      check_width(input, line, number, separator)
      local cells = grammar:match(line) or continued_record(input, next_line, grammar, line, number)
      if cells[1] ~= "" or csv.used_width(cells) > 0 then
        return cells, number
      end
    end
    return nil, 0
  end
end

---The lines of a text that may turn out to be no table. Lines are joined if a quote opens in one
---and closes in one of the next few. A quote that stays open is taken as part of the text.
---@param input ordo.Source
---@param separator string
---@param most integer How many more lines it may span.
---@return fun(): string?, integer
function csv.joined_lines(input, separator, most)
  local next_line, ahead, number = input:lines(), {}, 0
  return function()
    local line, first = table.remove(ahead, 1) or next_line(), number + 1
    number = first
    if line and #line < SAMPLE_BYTES and line:find '"' and not csv.split(line, separator) then
      for more = 1, most do
        ahead[more] = ahead[more] or next_line()
        local joined = ahead[more] and line .. "\n" .. table.concat(ahead, "\n", 1, more)
        if not joined or #joined > SAMPLE_BYTES then
          break
        elseif csv.split(joined, separator) then
          ahead, number = { table.unpack(ahead, more + 1) }, first + more
          return joined, first
        end
      end
    end
    return line, first
  end
end

---@class ordo.CsvSample
---@field separator string
---@field records string[][] The first ones.
---@field lines integer[] Where each is.
---@field width integer The commonest number of cells.
---@field agreeing integer How many records have that many.

---@param input ordo.Source
---@param separator string
---@return ordo.CsvSample
local function sample_with(input, separator)
  local sample = { separator = separator, records = {}, lines = {}, width = 1, agreeing = 0 }
  local frequency, bytes = {}, 0
  -- The rows of a bare matrix may be longer than any line of a table.
  if not input.head:find "[^%d%s,;+-]" then
    input = source.text(input.head, input.path)
  end
  for line, number in csv.joined_lines(input, separator, SAMPLE_CELL_LINES) do
    bytes = bytes + #line
    check_width(input, line, number, separator)
    local cells = #line <= LONGEST_SAMPLE_LINE and csv.split(line, separator)
    if cells and csv.used_width(cells) > 0 then
      table.insert(sample.records, cells)
      table.insert(sample.lines, number)
      frequency[#cells] = (frequency[#cells] or 0) + 1
      if #cells > 1 and frequency[#cells] > sample.agreeing then
        sample.width, sample.agreeing = #cells, frequency[#cells]
      end
    end
    if #sample.records == SAMPLE_LINES or number > 20 * SAMPLE_LINES or bytes > SAMPLE_BYTES then
      break
    end
  end
  return sample
end

local samples = setmetatable({}, { __mode = "k" })

---The first records under each separator, the one that gives the most regular table first.
---@param input ordo.Source
---@return ordo.CsvSample[]
function csv.samples(input)
  if not samples[input] then
    local all, rank = {}, {}
    for i, separator in ipairs(SEPARATORS) do
      all[i] = sample_with(input, separator)
      -- More records of the same width win, and then the separator that is listed earlier.
      rank[all[i]] = all[i].agreeing * #SEPARATORS - i
    end
    table.sort(all, function(a, b) return rank[a] > rank[b] end)
    samples[input] = all
  end
  return samples[input]
end

---A column's name without the case, spacing and punctuation that people vary.
---@param name string
---@return string
function csv.key(name)
  return (name:lower():gsub("[%s_-]", ""))
end

---Whether a row is a remark that someone added in a spreadsheet: totals, or units of measure. If
---so, the user is told that it is left out.
---@param input ordo.Source
---@param cells string[]
---@param line integer
---@param is_first boolean Whether it is right under the header, where units stand.
---@return boolean
function csv.is_remark(input, cells, line, is_first)
  if SUMMARIES[csv.key(cells[1]):gsub(":$", "")] then
    input:note("line %d sums up the other rows, so it is left out", line)
  elseif is_first and cells[1]:find "^%-?$" and not lists.find(cells, numbers.is_number) then
    input:note("line %d has no name and no numbers, so it is left out", line)
  else
    return false
  end
  return true
end

---@class ordo.CsvLayout
---@field separator string
---@field header string[]
---@field line integer The header's.
---@field column table<string, integer> Positions by `csv.key`; the first, if a name repeats.
---@field mend? fun(cells: string[]): string[] Tried on a row that has too many cells.

---@param sample ordo.CsvSample
---@param record integer
---@return ordo.CsvLayout
local function layout_at(sample, record)
  local cells = sample.records[record]
  local header, column = lists.first(cells, csv.used_width(cells)), {}
  for i = #header, 1, -1 do
    column[csv.key(header[i])] = i
  end
  return {
    separator = sample.separator, header = header, line = sample.lines[record], column = column,
  }
end

---The position of the first of some columns that a table has.
---@param layout ordo.CsvLayout
---@param keys string[]
---@return integer?
function csv.column(layout, keys)
  for _, key in ipairs(keys) do
    if layout.column[key] then
      return layout.column[key]
    end
  end
end

---Looks among the first records for a header that has one column from each list.
---@param input ordo.Source
---@param ... string[] Lists of `csv.key`s.
---@return ordo.CsvLayout?
function csv.find_header(input, ...)
  for _, sample in ipairs(csv.samples(input)) do
    for record = 1, math.min(#sample.records, LAST_RECORD_FOR_A_HEADER) do
      local layout, complete = layout_at(sample, record), true
      for _, keys in ipairs { ... } do
        complete = complete and csv.column(layout, keys) ~= nil
      end
      if complete then
        return layout
      end
    end
  end
end

---@param cells string[]
---@return integer
local function filled_cells(cells)
  local count = 0
  for _, cell in ipairs(cells) do
    count = count + (cell ~= "" and 1 or 0)
  end
  return count
end

---Takes for the header the first record that is about as full as the table is wide. That passes
---over titles and notes, even when a spreadsheet has padded them with separators.
---@param input ordo.Source
---@return ordo.CsvLayout?
function csv.guess_header(input)
  local sample, fullest = csv.samples(input)[1], 0
  for _, cells in ipairs(sample.records) do
    if #cells == sample.width then
      fullest = math.max(fullest, filled_cells(cells))
    end
  end
  for record, cells in ipairs(sample.records) do
    local unnamed_index = cells[1] == "" and 1 or 0
    if filled_cells(cells) + unnamed_index >= fullest then
      return layout_at(sample, record)
    end
  end
end

---The records below the header, each checked to have a cell for every column.
---@param input ordo.Source
---@param layout ordo.CsvLayout
---@param skip? ordo.LineSkipper Is offered the lines between records. Those it takes are not given.
---@return fun(): string[]?, integer
function csv.rows(input, layout, skip)
  local next_record, width = records(input, layout.separator, skip), #layout.header
  return function()
    for cells, line in next_record do
      if line > layout.line then
        if #cells > width and layout.mend then
          cells = layout.mend(cells)
        end
        if #cells ~= width and (#cells < width or csv.used_width(cells) > width) then
          input:fail(line, "the row has %s, but the header has %d%s",
            text.count(#cells, "cell"), width, #cells < width and ""
              or (" (put quotes around a cell that holds '%s')"):format(layout.separator))
        end
        -- Joining two exports repeats the header.
        local repeated = cells[1] == layout.header[1] and cells[2] == layout.header[2]
        if not repeated then
          return cells, line
        end
      end
    end
    return nil, 0
  end
end

---@class ordo.TextTable
---@field header string[]
---@field rows string[][]
---@field lines integer[] The line of each row.
---@field separator string

---Reads a whole table.
---@param input ordo.Source
---@param layout? ordo.CsvLayout By default, guessed.
---@return ordo.TextTable
function csv.read(input, layout)
  layout = layout or csv.guess_header(input) or input:fail(nil, "the file is empty")
  local rows, lines = {}, {}
  for cells, line in csv.rows(input, layout) do
    rows[#rows + 1], lines[#lines + 1] = cells, line
    csv.check_size(input, line, #rows, #cells)
  end
  return { header = layout.header, rows = rows, lines = lines, separator = layout.separator }
end

return csv
