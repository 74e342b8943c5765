---lcov's tracefile, with a test name on each record. The units are the instrumented lines.
local file_units = require "ordo.read.file_units"
local incidence = require "ordo.read.incidence"
local names = require "ordo.data".names
local trim = require "ordo.read.trim"

---@class ordo.LcovFile
---@field path string
---@field units table<integer, integer> By line.
---@field functions table<integer, { name?: string, last?: integer }> By first line.

---Reads `FN:start,name`, `FN:start,end,name` and the pair `FNL:id,start,end`, `FNA:id,count,name`.
---@param file ordo.LcovFile
---@param by_id table<string, table>
---@param key string
---@param value string
local function add_function(file, by_id, key, value)
  local id, first, last, name
  if key == "FN" then
    first, last, name = value:match "^(%d+),(%d+),(.+)$"
    if not first then
      first, name = value:match "^(%d+),(.+)$"
    end
  elseif key == "FNL" then
    id, first, last = value:match "^(%d+),(%d+),?(%d*)"
  elseif key == "FNA" then
    id, name = value:match "^(%d+),[^,]*,(.+)$"
    if by_id[id] then
      by_id[id].name = by_id[id].name or name
    end
  end
  first = math.tointeger(tonumber(first))
  if not first then
    return
  end
  file.functions[first] = file.functions[first] or { name = name, last = tonumber(last) }
  if id then
    by_id[id] = file.functions[first]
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
    while #begun > 0 and (begun[#begun].last or line) < line do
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
    local coverage, files, functions_by_id = incidence.new(), {}, {}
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
        if test and (tonumber(count) or 0) > 0 then
          coverage:add(test, file.units[line])
        end
      elseif key == "TN" then
        test_name = value:gsub(",diff$", "")
      elseif key == "SF" then
        local path = names.path(value)
        files[path] = files[path] or { path = path, units = {}, functions = {} }
        file, functions_by_id = files[path], {}
        test = test_name ~= "" and coverage.tests:number(test_name) or nil
      elseif key == "end_of_record" then
        file = nil
      elseif key and file then
        add_function(file, functions_by_id, key, value)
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
      name_units(each, unit_names)
    end
    return coverage:matrix "statement"
  end,
}

return format
