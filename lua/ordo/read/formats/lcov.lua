---lcov's tracefile, with a test name on each record. The units are the instrumented lines.
local file_units = require "ordo.read.file_units"
local incidence = require "ordo.read.incidence"
local lists = require "ordo.util".lists
local names = require "ordo.data".names
local trim = require "ordo.read.trim"

---@class ordo.LcovFile
---@field path string
---@field units table<integer, integer> By line.
---@field functions table<integer, ordo.LcovFunction> By first line.

---@class ordo.LcovFunction
---@field name? string
---@field last? integer
---@field ends_before? integer What the counts show of a function that has no last line.

---One test's counts in one file.
---@class ordo.LcovRecord
---@field functions table<string, ordo.LcovFunction> By name, or by id.
---@field called table<ordo.LcovFunction, boolean>
---@field lines integer[] Those that ran.

---Reads `FN:start,name` or `FN:start,end,name` with `FNDA:count,name`, and `FNL:id,start,end` with
---`FNA:id,count,name`.
---@param file ordo.LcovFile
---@param record ordo.LcovRecord
---@param key string
---@param value string
local function add_function(file, record, key, value)
  local id, first, last, name, count
  if key == "FN" then
    first, last, name = value:match "^(%d+),(%d+),(.+)$"
    if not first then
      first, name = value:match "^(%d+),(.+)$"
    end
  elseif key == "FNL" then
    id, first, last = value:match "^(%d+),(%d+),?(%d*)"
  elseif key == "FNDA" then
    count, name = value:match "^([^,]*),(.+)$"
  elseif key == "FNA" then
    id, count, name = value:match "^(%d+),([^,]*),(.+)$"
  end
  first, last = math.tointeger(tonumber(first)), tonumber(last)
  if first then
    local found = file.functions[first] or { name = name }
    found.last = found.last or last and last >= first and last or nil
    file.functions[first], record.functions[id or name] = found, found
  end
  local counted = count and record.functions[id or name]
  if counted then
    counted.name = counted.name or name
    record.called[counted] = record.called[counted] or tonumber(count) ~= 0
  end
end

---Finds where functions end, which older tracefiles do not say. If a test ran a line but did not
---call the function above it, that function must have ended before the line.
---@param file ordo.LcovFile
---@param record ordo.LcovRecord
local function bound_functions(file, record)
  if not next(record.called) then
    return
  end
  local starts, reached = lists.sorted_keys(file.functions), 0
  for _, line in ipairs(record.lines) do
    while (starts[reached + 1] or math.huge) <= line do
      reached = reached + 1
    end
    local above = file.functions[starts[reached]]
    if record.called[above] == false and line > starts[reached] then
      above.ends_before = math.min(above.ends_before or line, line)
    end
  end
end

---A function without a last line ends where the next begins, at the latest.
---@param file ordo.LcovFile
local function end_functions(file)
  local starts = lists.sorted_keys(file.functions)
  for i, start in ipairs(starts) do
    local each = file.functions[start]
    each.last = each.last or (each.ends_before or starts[i + 1] or math.maxinteger) - 1
  end
end

---Names each line after the innermost function that has begun and not ended.
---@param file ordo.LcovFile
---@param unit_names string[]
local function name_units(file, unit_names)
  local lines, begun = {}, {}
  for line in pairs(file.units) do
    lines[#lines + 1] = line
  end
  for line in pairs(file.functions) do
    if not file.units[line] then
      lines[#lines + 1] = line
    end
  end
  table.sort(lines)
  for _, line in ipairs(lines) do
    while #begun > 0 and begun[#begun].last < line do
      begun[#begun] = nil
    end
    begun[#begun + 1] = file.functions[line]
    if file.units[line] then
      unit_names[file.units[line]] = file_units.name(file.path, (begun[#begun] or {}).name, line)
    end
  end
end

---@type ordo.Format
local format = {
  holds = "coverage",

  recognises = function(input)
    local head = "\n" .. input.head
    return head:find "[\r\n]SF:" ~= nil and head:find "[\r\n][DF][AN]L?:%d" ~= nil
  end,

  read = function(input)
    local coverage, files = incidence.new(), {}
    local record = { functions = {}, called = {}, lines = {} } ---@type ordo.LcovRecord
    local unit_names = coverage.units.names
    local test_name, test, file = "", nil, nil

    for text, number in input:lines() do
      local key, value = trim(text):match "^([%a_]+):?(.*)$"
      if key == "DA" then
        local line, count = value:match "^(%d+),(-?[%d.e+]+)"
        line = math.tointeger(tonumber(line))
        if not (file and line) then
          return input:fail(number, "expected 'DA:LINE,COUNT' after an 'SF:' line")
        end
        if not file.units[line] then
          unit_names[#unit_names + 1] = ""
          file.units[line] = #unit_names
        end
        if (tonumber(count) or 0) > 0 then
          record.lines[#record.lines + 1] = line
          if test then
            coverage:add(test, file.units[line])
          end
        end
      elseif key == "TN" then
        test_name = value:gsub(",diff$", "")
      elseif key == "SF" then
        local path = names.path(value)
        files[path] = files[path] or { path = path, units = {}, functions = {} }
        file, record = files[path], { functions = {}, called = {}, lines = {} }
        test = test_name ~= "" and coverage.tests:number(test_name) or nil
      elseif key == "end_of_record" and file then
        table.sort(record.lines)
        bound_functions(file, record)
        file = nil
      elseif key and file then
        add_function(file, record, key, value)
      end
    end

    if file then
      input:fail(nil, "the last record has no end_of_record; is the file cut short?")
    end
    if #coverage.tests.names == 0 then
      input:fail(nil, "no record has a test name (TN:), so there is no coverage per test; "
        .. "capture each test on its own with 'lcov --capture --test-name NAME'")
    end
    for _, each in pairs(files) do
      end_functions(each)
      name_units(each, unit_names)
    end
    return coverage:matrix "statement"
  end,
}

return format
