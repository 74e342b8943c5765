---A table with a row for each time that a test ran, as RETECS, COLEMAN, RTPTorrent and CI
---exports have.
local csv = require "ordo.read.csv"
local dates = require "ordo.read.dates"
local history = require "ordo.data".history
local lists = require "ordo.util".lists
local names = require "ordo.data".names
local numbers = require "ordo.read.numbers"
local take_familiar = require "ordo.core.history_rows".take_familiar

local TEST = { "test", "testname", "testcase", "testclassname", "name", "testid" }
-- COLEMAN's tables have a cycle too, but it is only the hour in which the build ran.
local CYCLE = {
  "travisjobid", "buildid", "cycle", "cycleid", "build", "buildnumber", "run", "runid", "commit",
}
local DATE = { "timestamp", "date", "datetime", "started", "lastrun" }
local VERDICT = { "verdict", "outcome", "status", "result", "failures", "failed", "passed" }
local DURATION = { "duration", "time", "runtime", "executiontime", "seconds" }

-- The meaning of each spelling in a column is remembered, up to this many. Times with many digits
-- never repeat, and would otherwise fill the memory.
local MOST_SPELLINGS = 500000

local WORDS = {}
for verdict, words in pairs {
  pass = "pass passed ok success successful flaky",
  fail = "fail failed failure error errored broken timeout crash",
  skip = "skip skipped ignored disabled xfail",
} do
  for word in words:gmatch "%S+" do
    WORDS[word] = verdict
  end
end
local COUNTS = { ["true"] = 1, yes = 1, ["false"] = 0, no = 0 }

---@param input ordo.Source
---@return ordo.CsvLayout?
local function layout_of(input)
  return csv.find_header(input, TEST, VERDICT, CYCLE) or csv.find_header(input, TEST, VERDICT, DATE)
end

---A number counts failures, unless its column is `passed`.
---@param cell string
---@param counts_passes boolean
---@return string?
local function verdict_of(cell, counts_passes)
  local count = COUNTS[cell:lower()] or tonumber((cell:gsub(",", ".")))
  if not count then
    return WORDS[cell:lower():match "^%**(%a+)[*.]*$"]
  end
  return (count > 0) == counts_passes and "pass" or "fail"
end

---@param name string
---@return string
local function test_name(name)
  local source_path = names.java.file_stem(name)
  if not source_path then
    return names.java.test(name)
  end
  return (source_path:gsub("\\", "/"):gsub("^.*src/test/java/", ""):gsub("/", "."))
end

---A field of a row, and how to read it. Each spelling is read once.
---@class ordo.HistoryField: ordo.RowField
---@field read fun(cells: string[], line: integer): any

---@param layout ordo.CsvLayout
---@param columns integer[]
---@param read fun(cells: string[], line: integer): number|boolean
---@return ordo.HistoryField
local function field(layout, columns, read)
  local meanings, count = {}, 0
  local function remembered(cells, line)
    local spelling = columns[2] and table.concat(lists.pick(cells, columns), layout.separator)
      or cells[columns[1]]
    local meaning = meanings[spelling]
    if meaning == nil then
      meaning = read(cells, line)
      if count < MOST_SPELLINGS then
        meanings[spelling], count = meaning, count + 1
      end
    end
    return meaning
  end
  return { columns = columns, meanings = meanings, read = remembered }
end

---The rows that Lua has to read. Most rows repeat spellings that earlier rows had, and C takes
---those by itself, looking each field up in its `meanings`.
---@param input ordo.Source
---@param layout ordo.CsvLayout
---@param fields ordo.HistoryField[]
---@param into? ordo.Columns Is given the rows that are left out.
---@return fun(): string[]?, integer
local function unfamiliar_rows(input, layout, fields, into)
  return csv.rows(input, layout, function(text, start)
    return take_familiar(text, start, layout.separator, #layout.header, into, table.unpack(fields))
  end)
end

---A row may count the tests of a class, as in RTPTorrent: then errors fail it too, and it is
---skipped if all its tests are.
---@param input ordo.Source
---@param layout ordo.CsvLayout
---@param store ordo.HistoryStore
---@return ordo.HistoryField codes
local function verdict_field(input, layout, store)
  local column, at = csv.column(layout, VERDICT), layout.column
  local are_counts, columns = column == at.failures, { column }
  if are_counts then
    for _, name in ipairs { "errors", "count", "skipped" } do
      columns[#columns + 1] = at[name]
    end
  end
  return field(layout, columns, function(cells, line)
    local verdict = verdict_of(cells[column], column == at.passed)
      or input:fail(line, "'%s' is no verdict; expected pass, fail, skip, 0 or 1", cells[column])
    if are_counts and verdict == "pass" then
      local count = tonumber(cells[at.count] or "")
      if (tonumber(cells[at.errors] or "") or 0) > 0 then
        verdict = "fail"
      elseif count and count == tonumber(cells[at.skipped] or "") then
        verdict = "skip"
      end
    end
    return store:code(verdict)
  end)
end

---The decimal mark is that of the whole file, so the durations have a pass of their own.
---@param input ordo.Source
---@param layout ordo.CsvLayout
---@return ordo.HistoryField? seconds False where a cell is missing; nil if the column is.
local function duration_field(input, layout)
  local column = csv.column(layout, DURATION)
  if not column then
    return nil
  end
  local parse = numbers.parser(input, layout.separator, function(visit)
    local visited = field(layout, { column }, function(cells, line)
      visit(cells[column], line)
      return true
    end)
    for cells, line in unfamiliar_rows(input, layout, { visited }) do
      visited.read(cells, line)
    end
  end)
  return field(layout, { column }, function(cells, line)
    local cell = cells[column]
    return not numbers.is_missing(cell)
      and (parse(cell)
        or input:fail(line, "'%s' in column '%s' is not a number", cell, layout.header[column]))
  end)
end

---Numbered builds go by number, others by their first date, and failing that as the file has them.
---@param input ordo.Source
---@param builds ordo.Build[]
---@param lines integer[]
---@return integer[]? order
local function oldest_first(input, builds, lines)
  local ids, times, numbered = {}, {}, true
  for i, build in ipairs(builds) do
    ids[i], times[i] = build.id, build.date
    numbered = numbered and build.id:find "^%d+$" ~= nil
  end
  return (numbered or times[1]) and dates.order(input, numbered and ids or times, lines) or nil
end

---Reads the table as a stream, so its size is limited only by the columns' memory.
---@param input ordo.Source
---@param describe? fun(builds: ordo.Build[]) Adds what else is known of the builds, by their ids.
---@return ordo.History
local function columns(input, describe)
  local layout = layout_of(input)
    or input:fail(nil, "expected a header such as 'run,test,verdict,duration'")
  local name_column, date_column = csv.column(layout, TEST), csv.column(layout, DATE)
  local id_column = csv.column(layout, CYCLE) or date_column
  local builder, lines, number_of = history.builder(), {}, {}
  local store = builder.store
  local build = field(layout, { id_column }, function(cells, line)
    local id = cells[id_column]
    if not number_of[id] then
      number_of[id] = builder:build { id = id, date = cells[date_column] }
      table.insert(lines, line)
    end
    return number_of[id]
  end)
  local test = field(layout, { name_column }, function(cells)
    return store:number(test_name(cells[name_column]))
  end)
  local verdict, seconds = verdict_field(input, layout, store), duration_field(input, layout)

  local fields = { build, test, verdict, seconds }
  for cells, line in unfamiliar_rows(input, layout, fields, store.columns) do
    local id, name = cells[id_column], cells[name_column]
    local is_whole = id ~= "" and name ~= ""
    -- A test may be called "sum", but no build is.
    local may_be_remark = not is_whole or id_column == 1 and not number_of[id]
    if not (may_be_remark and csv.is_remark(input, cells, line, not lines[1])) then
      if not is_whole then
        input:fail(line, "the row lacks its test or run")
      end
      store.columns:add(build.read(cells, line), test.read(cells, line), verdict.read(cells, line),
        seconds and seconds.read(cells, line))
    end
  end
  if describe then
    describe(store.builds)
  end
  return builder:finish(oldest_first(input, store.builds, lines))
end

---@param input ordo.Source
---@return ordo.Run[]
local function runs(input)
  local read, rows = columns(input), 0
  return lists.map(lists.range(#read), function(build)
    local run = read:run(build)
    rows = rows + #run.tests
    csv.check_size(input, rows, rows, 1)
    return {
      tests = run.tests, verdicts = run.verdicts, durations = run.durations, traces = run.traces,
    }
  end)
end

---@class ordo.HistoryFormat: ordo.Format
return {
  holds = "history",
  recognises = function(input) return layout_of(input) ~= nil end,
  read = runs,
  columns = columns,
}
