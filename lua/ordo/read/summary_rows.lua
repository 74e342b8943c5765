---Finds the rows that people add to a table of results in a spreadsheet: totals, means and
---subtotals. The label alone cannot decide, since "total" is also the name of a technique.
local csv = require "ordo.read.csv"
local lists = require "ordo.util".lists
local memoized = require "ordo.util".memoized
local numbers = require "ordo.read.numbers"

local summary_rows = {}

local MOST_SUMMARIES = 100
local LABELS = lists.set {
  "total", "totals", "grandtotal", "subtotal", "sum", "average", "avg", "mean", "median", "overall",
}
local NAMES_A_SUBJECT = lists.set { "project", "version", "subject", "program" }
local NAMES_A_TECHNIQUE = lists.set { "technique", "strategy", "order", "ties", "variant" }

---@param cell string
---@return boolean is_label Whether it is such as "Total:" or "Lang total".
local function is_label(cell)
  return LABELS[csv.key(cell):gsub("[:*]", "")] or cell:lower():find "%S s?u?b?total$" ~= nil
end

---For each row that has a label, its first column with one. A label in very many rows is a value.
---@param rows string[][]
---@return table<integer, integer> column_of
local function label_columns(rows)
  local column_of, is_label_once = {}, memoized(is_label)
  for column = #(rows[1] or {}), 1, -1 do
    local labelled = {}
    for row, cells in ipairs(rows) do
      local cell = cells[column] or ""
      if cell:find "^[%a*]" and is_label_once(cell) then
        labelled[#labelled + 1] = row
      end
    end
    if #labelled <= MOST_SUMMARIES then
      for _, row in ipairs(labelled) do
        column_of[row] = column
      end
    end
  end
  return column_of
end

---@param cell string
---@return number? value
---@return number? rounding Half of its last decimal place.
local function number_in(cell)
  local plain = cell:gsub(",", "."):gsub(" ?%%$", "")
  return tonumber(plain), 0.5 * 10 ^ -#(plain:match "%.(%d*)" or "")
end

---Whether one of a row's numbers is the sum of the column's in some other rows, or all are means.
---@param cells string[]
---@param others string[][]
---@param may_be_mean boolean
---@return boolean
local function adds_up(cells, others, may_be_mean)
  local numbers_seen, means_seen = 0, 0
  for column, cell in ipairs(cells) do
    local own, rounding = number_in(cell)
    local values = {}
    for _, other in ipairs(others) do
      local value = number_in(other[column] or "")
      if value then
        values[#values + 1] = value
      end
    end
    local nonzero = lists.filter(values, function(value) return value ~= 0 end)
    if own and #nonzero > 1 then
      local sum, slack = lists.sum(values), rounding + 1e-9 * math.abs(own)
      if math.abs(sum - own) <= slack then
        return true
      end
      numbers_seen = numbers_seen + 1
      means_seen = means_seen + (math.abs(sum / #values - own) <= slack and 1 or 0)
    end
  end
  return may_be_mean and numbers_seen > 0 and means_seen == numbers_seen
end

---Whether a row is empty in a column of text that the other rows all fill.
---@param cells string[]
---@param others string[][]
---@return boolean
local function lacks_a_name(cells, others)
  for column, cell in ipairs(cells) do
    local named = cell == "" and lists.filter(others, function(other)
      return other[column] ~= "" and not numbers.is_number(other[column])
    end)
    if named and #named > 0 and #named == #others then
      return true
    end
  end
  return false
end

---@param heading string The `csv.key` of the column that has the label.
---@param label string
---@param cells string[]
---@param plain string[][] The rows that have no label.
---@param just_above string[][] Those of them since the last label.
---@param is_last boolean
---@return boolean
local function is_summary(heading, label, cells, plain, just_above, is_last)
  if NAMES_A_TECHNIQUE[heading] then
    return is_last and #just_above == #plain and adds_up(cells, plain, false)
  end
  -- Ordo writes its own values in lower case, and a few small counts may add up by chance.
  local is_as_typed = label:find "^[%u*]" ~= nil
  return NAMES_A_SUBJECT[heading] or lacks_a_name(cells, plain)
    or (is_as_typed or is_last) and adds_up(cells, plain, true)
    or is_as_typed and adds_up(cells, just_above, false)
end

---Takes the summaries out of a table, and says so. A doubtful row stays, with a warning.
---@param input ordo.Source
---@param read ordo.TextTable
function summary_rows.drop(input, read)
  local first, second = read.rows[1], read.rows[2]
  -- A row of units, such as "s", stands right under the header.
  if second and first[1] == "" and lists.find(second, numbers.is_number)
    and csv.is_remark(input, first, read.lines[1], true) then
    table.remove(read.rows, 1)
    table.remove(read.lines, 1)
  end
  local column_of, plain = label_columns(read.rows), {}
  for row, cells in ipairs(read.rows) do
    if not column_of[row] then
      plain[#plain + 1] = cells
    end
  end
  if #plain == 0 or #plain == #read.rows then
    return
  end
  local kept, just_above = {}, {}
  for row, cells in ipairs(read.rows) do
    local column, line = column_of[row], read.lines[row]
    local heading = column and csv.key(read.header[column] or "")
    if not column then
      kept[#kept + 1], just_above[#just_above + 1] = row, cells
    elseif is_summary(heading, cells[column], cells, plain, just_above, row == #read.rows) then
      input:note("line %d sums up other rows, so it is left out", line)
    else
      kept[#kept + 1] = row
      if row == #read.rows and cells[column]:find "^%u" and not NAMES_A_TECHNIQUE[heading] then
        input:note("line %d is kept, since its numbers do not add up; delete it if '%s' means a "
          .. "summary of the other rows", line, cells[column])
      end
    end
    just_above = column and {} or just_above
  end
  read.rows, read.lines = lists.pick(read.rows, kept), lists.pick(read.lines, kept)
end

return summary_rows
