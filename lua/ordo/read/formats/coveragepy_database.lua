---coverage.py's own database, `.coverage`. The units are the lines that some test ran.
local file_units = require "ordo.read.file_units"
local files = require "ordo.util".files
local incidence = require "ordo.read.incidence"
local lists = require "ordo.util".lists
local names = require "ordo.data".names
local split_context = require "ordo.read.contexts"
local sqlite = require "ordo.core.sqlite"

local SCHEMA = 7

---@type integer[][] For each byte, the bits that are set.
local BITS = {}
for byte = 1, 255 do
  BITS[byte] =
    lists.filter({ 0, 1, 2, 3, 4, 5, 6, 7 }, function(bit) return byte >> bit & 1 == 1 end)
end

---Numbers the tests by name. Code outside any test has the static context alone.
---@param database ordo.Database
---@param coverage ordo.Incidence
---@return table<integer, integer> test_by_context
local function number_tests(database, coverage)
  local rows = database:query
    "SELECT id, CAST(context AS TEXT) AS name FROM context WHERE context <> '' ORDER BY context"
  local is_static, test_by_context = { [""] = true }, {}
  for _, row in ipairs(rows) do
    row.test, row.static = split_context(row.name)
    is_static[row.static or ""] = true
  end
  for _, row in ipairs(rows) do
    if row.id and not is_static[row.test] then
      test_by_context[row.id] = coverage.tests:number(row.test)
    end
  end
  return test_by_context
end

---Calls `visit` with each line that a context ran in a file.
---@param database ordo.Database
---@param file integer
---@param visit fun(context: integer, line: integer)
local function each_line(database, file, visit)
  for _, row in ipairs(database:query([[SELECT context_id, CAST(numbits AS BLOB) AS bits
    FROM line_bits WHERE file_id = ? AND numbits IS NOT NULL]], file)) do
    for place in row.bits:gmatch "()[^\0]" do
      for _, bit in ipairs(BITS[row.bits:byte(place)]) do
        visit(row.context_id, (place - 1) * 8 + bit)
      end
    end
  end
  -- With branch coverage the database has jumps between lines instead. A negative line stands for
  -- the entry to a function or the exit from it.
  for _, row in ipairs(database:query([[SELECT DISTINCT context_id, CAST(tono AS INTEGER) AS line
    FROM arc WHERE file_id = ? AND tono > 0]], file)) do
    visit(row.context_id, row.line)
  end
end

---@type ordo.Format
local format = {
  holds = "coverage",

  recognises = function(input)
    return input.head:find "^SQLite format 3\0" ~= nil
      and input.head:find("coverage_schema", 1, true) ~= nil
  end,

  read = function(input)
    local database <close> = sqlite.open(input.file)
    local schema = database:query "SELECT version FROM coverage_schema"[1] or {}
    if schema.version ~= SCHEMA then
      input:fail(nil, "the schema has version %s, and Ordo reads %d; export it with "
        .. "'coverage json --show-contexts'", schema.version, SCHEMA)
    end
    local coverage = incidence.new()
    local test_by_context = number_tests(database, coverage)
    if not next(test_by_context) then
      input:fail(nil, "no line has a test as its context; run pytest with --cov-context=test")
    end

    -- Paths are absolute, and coverage.py's reports give them from the database's folder.
    local folder = files.parent(files.absolute(input.file)) .. "/"
    for _, file in ipairs(database:query
      "SELECT id, CAST(path AS TEXT) AS path FROM file WHERE path <> '' ORDER BY path") do
      local path = file.path:sub(1, #folder) == folder and file.path:sub(#folder + 1) or file.path
      local tests_by_line = {}
      each_line(database, file.id, function(context, line)
        local test = test_by_context[context]
        if test and line > 0 then
          local tests = tests_by_line[line] or {}
          tests_by_line[line], tests[#tests + 1] = tests, test
        end
      end)
      for _, line in ipairs(lists.sorted_keys(tests_by_line)) do
        local unit = coverage.units:number(file_units.name(names.path(path), nil, line))
        for _, test in ipairs(tests_by_line[line]) do
          coverage:add(test, unit)
        end
      end
    end
    return coverage:matrix "statement"
  end,
}

return format
