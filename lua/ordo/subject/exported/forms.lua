---How each large part of a subject is exported. A form's `write` puts the part's bulk in files of
---its own, and returns the rest for subject.csv. Its `read` puts the two together again.
local fail = require "ordo.util".fail
local files = require "ordo.util".files
local lists = require "ordo.util".lists
local matrix = require "ordo.data".matrix
local reading = require "ordo.read".reading

local forms = {}

---@class ordo.PartFiles
---@field stem string The path that its files' names start with.
---@field tests fun(): string[]
---@field put fun(suffix: string, names: string[], values: any[][]) Writes a sheet. Its first column
---must be full.
---@field take fun(suffix: string, first: string, rows?: integer): any[][] Reads its columns back.

---@class ordo.ExportForm
---@field write fun(value: any, place: ordo.PartFiles): table rest
---@field read fun(rest: table, place: ordo.PartFiles): any

---@param cells ordo.Matrix
---@return string
local function matrix_market(cells)
  local lines = {
    "%%MatrixMarket matrix coordinate pattern general", ("%d %d %d"):format(cells:size()),
  }
  for test = 1, cells:size() do
    local row, lead = cells:row(test), test .. " "
    if row[1] then
      lines[#lines + 1] = lead .. table.concat(row, "\n" .. lead)
    end
  end
  return table.concat(lines, "\n") .. "\n"
end

---@type ordo.ExportForm
forms.matrix = {
  write = function(cells, place)
    local units, about = cells:units(), cells:about()
    files.write(place.stem .. ".mtx", matrix_market(cells))
    place.put("-units", { "column", "unit" }, { lists.range(#units), units })
    local named = matrix.unit_names(cells) ~= nil
    return { unit = about.unit, source = about.source, named = named }
  end,
  read = function(rest, place)
    local path, tests = place.stem .. ".mtx", place.tests()
    local cells = reading.of(path, { format = "matrix-market" }).value
    local rows, columns = cells:size()
    if rows ~= #tests then
      fail("%s: the matrix has %d rows, but tests.csv has %d", path, rows, #tests)
    end
    local units = rest.named and place.take("-units", "column", columns)[2] or nil
    return matrix.label(cells,
      { tests = tests, units = units, unit = rest.unit, source = rest.source })
  end,
}

---@type ordo.ExportForm
forms.tests = {
  write = function(tests, place)
    place.put("", { "row", "test" }, { lists.range(#tests), tests })
    return {}
  end,
  read = function(_, place) return place.take("", "row")[2] end,
}
forms.new_tests = forms.tests

---@type ordo.ExportForm
forms.durations = {
  write = function(seconds, place)
    place.put("", { "row", "test", "seconds" }, { lists.range(#seconds), place.tests(), seconds })
    return {}
  end,
  read = function(_, place) return place.take("", "row", #place.tests())[3] end,
}

---@type ordo.ExportForm
forms.runs = {
  write = function(run, place)
    place.put("", { "row", "test", "verdict", "seconds" },
      { lists.range(#run.verdicts), place.tests(), run.verdicts, run.durations })
    return { traces = run.traces }
  end,
  read = function(rest, place)
    local columns = place.take("", "row", #place.tests())
    return { verdicts = columns[3], durations = columns[4], traces = rest.traces }
  end,
}

---@type ordo.ExportForm
forms.history = {
  write = function(history, place)
    local columns, builds, tests, count = { {}, {}, {}, {}, {} }, {}, place.tests(), 0
    for build, run in ipairs(history) do
      builds[build] = {
        id = run.id, date = run.date, commit = run.commit, changed = run.changed,
        traces = run.traces,
      }
      for row, test in ipairs(tests) do
        if run.verdicts[row] or run.durations[row] then
          count = count + 1
          columns[1][count], columns[2][count], columns[3][count] = build, row, test
          columns[4][count], columns[5][count] = run.verdicts[row], run.durations[row]
        end
      end
    end
    place.put("", { "build", "row", "test", "verdict", "seconds" }, columns)
    return builds
  end,
  read = function(runs, place)
    local tests = place.tests()
    local function blanks() return lists.map(tests, function() return false end) end
    for _, run in ipairs(runs) do
      run.verdicts, run.durations = blanks(), blanks()
    end
    local builds, rows, _, verdicts, seconds = table.unpack(place.take("", "build"))
    for i, build in ipairs(builds) do
      if not (runs[build] and tests[rows[i]]) then
        fail("%s.csv: found build %s and row %s (expected at most %d and %d)", place.stem, build,
          rows[i], #runs, #tests)
      end
      runs[build].verdicts[rows[i]], runs[build].durations[rows[i]] = verdicts[i], seconds[i]
    end
    return runs
  end,
}

---@type ordo.ExportForm
forms.metrics = {
  write = function(metrics, place)
    local values = lists.pick(metrics.values, metrics.columns)
    place.put("", { "row", "name", table.unpack(metrics.columns) },
      { lists.range(metrics.rows), metrics.names or {}, table.unpack(values) })
    return {
      level = metrics.level, columns = metrics.columns, levels = metrics.levels,
      places = metrics.places, named = metrics.names ~= nil,
    }
  end,
  read = function(rest, place)
    local columns, values = place.take("", "row"), {}
    for i, name in ipairs(rest.columns) do
      values[name] = columns[i + 2]
    end
    return {
      level = rest.level, columns = rest.columns, levels = rest.levels, places = rest.places,
      names = rest.named and columns[2] or nil, rows = #columns[1], values = values,
    }
  end,
}

local WARNING_FIELDS = { "class", "method", "path", "line", "rule", "count" }

---@type ordo.ExportForm
forms.warnings = {
  write = function(warnings, place)
    local values = lists.map(WARNING_FIELDS, function(field)
      return lists.map(warnings, function(warning) return warning[field] end)
    end)
    place.put("", { "row", table.unpack(WARNING_FIELDS) },
      { lists.range(#warnings), table.unpack(values) })
    return { tool = warnings.tool }
  end,
  read = function(rest, place)
    local columns, warnings = place.take("", "row"), { tool = rest.tool }
    for row = 1, #columns[1] do
      warnings[row] = {}
      for i, field in ipairs(WARNING_FIELDS) do
        warnings[row][field] = columns[i + 1][row] or nil
      end
    end
    return warnings
  end,
}

return forms
