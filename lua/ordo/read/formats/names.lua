---A list of tests: one on each line, a column of a table, or what `pytest --collect-only` prints.
local csv = require "ordo.read.csv"
local limits = require "ordo.read.limits"
local lists = require "ordo.util".lists
local loose = require "ordo.read.loose"
local names = require "ordo.data".names
local pytest_list = require "ordo.read.pytest_list"
local text = require "ordo.util".text
local trim = require "ordo.read.trim"

local TEST = { "test", "tests", "testname", "testcase", "nodeid", "name", "component", "testid" }

---@param input ordo.Source
---@param line integer
local function check_length(input, line)
  if line > limits.listed_tests then
    input:fail(line, "the list is past the limit of %s lines", text.grouped(limits.listed_tests))
  end
end

---A spreadsheet quotes a name that has a comma, and may pad it with empty cells.
---@param line string
---@param padded boolean
---@return string
local function unwrapped(line, padded)
  if not line:find '[%s,;"\']' then
    return line
  end
  local name = trim(line:match(padded and "^.*[^,;%s]" or "^.*[^,;%s].*") or "")
  local quoted = name:match '^"(.*)"$'
  if quoted and not quoted:gsub('"[,;]?"', ""):find '"' then
    name = quoted:gsub('"[,;]"', ","):gsub('""', '"')
  end
  return names.from_line(name)
end

---Whether lines end in empty cells. A few titles that end in a comma are no sign of that.
---@param input ordo.Source
---@return boolean
local function is_padded(input)
  for line in input.head:gmatch "[^\r\n]+" do
    if line:find "[,;]%s*$" and not trim(line):find " " then
      return true
    end
  end
  return not (input.head:match "^.*\n" or ""):find "[^,;%s][ \t]*\r?\n"
end

---@param cell string
---@return boolean
local function is_whole_test(cell)
  local stem = cell:gsub("%b[]", ""):gsub("%b()", "")
  local _, method = names.split_test(stem)
  return method ~= nil and not stem:find "[%s[(]"
end

---A table has a header that says where the tests are, or a test at the start of every row.
---@param input ordo.Source
---@return ordo.CsvLayout?
local function layout_of(input)
  local layout, sample = csv.find_header(input, TEST), csv.samples(input)[1]
  if layout then
    return #layout.header > 1 and layout or nil
  end
  local width = sample.width
  for _, cells in ipairs(sample.records) do
    if #cells ~= width or csv.used_width(cells) < 2 or not is_whole_test(cells[1]) then
      return nil
    end
  end
  return sample.records[1] and {
    separator = sample.separator, header = lists.range(width), line = 0, column = { test = 1 },
  }
end

---@param input ordo.Source
---@param layout ordo.CsvLayout
---@return string[]
local function read_table(input, layout)
  local tests, test = {}, csv.column(layout, TEST)
  local class = csv.column(layout, { "class", "classname", "testclass" })
  layout.mend = layout.separator == "," and loose.by_brackets or nil
  for cells in csv.rows(input, layout) do
    local name = names.from_line(cells[test])
    if class and cells[class] ~= "" and name ~= "" and not is_whole_test(name) then
      name = cells[class] .. "#" .. name
    end
    if name ~= "" then
      tests[#tests + 1] = name
    end
  end
  return tests
end

---A list has no header, since a test may well be called `test` or `name`.
---@param input ordo.Source
---@return string[]
local function read_lines(input)
  local tests, padded = {}, is_padded(input)
  for line, number in input:lines() do
    check_length(input, number)
    if pytest_list.ends_at(line) then
      break
    end
    local name = unwrapped(line, padded)
    if name ~= "" then
      tests[#tests + 1] = name
    end
  end
  return tests
end

---Reads names that each end in a NUL, as `ordo prioritize -z` prints them.
---@param input ordo.Source
---@return string[]
local function read_nul_separated(input)
  if (input.text or ""):find "\n[^\0]+$" then
    input:fail(nil, "there are NUL bytes, but line breaks end the last names; use one or the other")
  end
  local tests = {}
  for name, number in input:lines "\0" do
    check_length(input, number)
    if name:find "%S" then
      tests[#tests + 1] = name
    end
  end
  return tests
end

---The names of a matrix's rows or columns. Their number is known, so here a heading, and a title
---above it, can be told from a name.
---@param listed string[]
---@param count integer
---@return string[]
local function below_heading(listed, count)
  local heading = listed[#listed - count]
  if heading and lists.set(TEST)[csv.key(heading)] then
    return table.move(listed, #listed - count + 1, #listed, 1, {})
  end
  return listed
end

---@class ordo.NamesFormat: ordo.Format
local format = {
  holds = "order",
  general = true,
  below_heading = below_heading,

  recognises = function(input)
    -- It is a list of tests if most lines look like names.
    local balance = 0
    for line in input.head:gmatch "[^\r\n]+" do
      local stem = unwrapped(line, true):match "^[^[(]*"
      if pytest_list.ends_at(line) then
        break
      end
      if stem ~= "" then
        balance = balance + (stem:find "^[%a_.\128-\255][^%c,;|<>{}= ]*$" and 1 or -1)
      end
    end
    return balance > 0 or pytest_list.is_tree(input)
  end,

  read = function(input, _)
    if input.head:find "\0" then
      return read_nul_separated(input)
    elseif pytest_list.is_tree(input) then
      return pytest_list.of_tree(input)
    end
    local layout = layout_of(input)
    return layout and read_table(input, layout) or read_lines(input)
  end,
}

return format
