---A list of tests, one on each line: an order, or what `pytest --collect-only -q` prints.
local lists = require "ordo.util".lists
local trim = require "ordo.read.trim"

local HEADERS = lists.set { "test", "tests", "name", "testname", "testcase", "component" }

---@param line string
---@return boolean
local function is_pytest_summary(line)
  return line:find "^%d+/?%d* tests? collected" ~= nil or line:find "^=====" ~= nil
end

---A spreadsheet quotes a name that has a comma, and pads it with empty cells.
---@param line string
---@return string
local function unwrapped(line)
  local name = trim(line:match "^.*[^,;%s]" or "")
  local quoted = name:match '^"(.*)"$'
  return quoted and (quoted:gsub('"[,;]"', ","):gsub('""', '"')) or name
end

---@type ordo.Format
local format = {
  holds = "order",
  general = true,

  recognises = function(input)
    local balance = 0
    for line in input.head:gmatch "[^\r\n]+" do
      local stem = unwrapped(line):match "^[^[(]*"
      if is_pytest_summary(line) then
        break
      end
      if stem ~= "" then
        balance = balance + (stem:find "^[%a_.\128-\255][^%c,;|<>{}= ]*$" and 1 or -1)
      end
    end
    return balance > 0
  end,

  read = function(input)
    local tests = {}
    for line in input:lines() do
      if is_pytest_summary(line) then
        break
      end
      local name = unwrapped(line)
      if #tests < 4 and HEADERS[name:lower():gsub("[ _]", "")] then
        tests = {}
      elseif name ~= "" then
        tests[#tests + 1] = name
      end
    end
    return tests
  end,
}

return format
