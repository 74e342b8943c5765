---GZoltar's matrix with its spectra and, in the layout of 1.7, its tests.csv.
local bare_matrix = require "ordo.read.bare_matrix"
local gzoltar_tests = require "ordo.read.formats.gzoltar_tests"
local incidence = require "ordo.read.incidence"
local lists = require "ordo.util".lists
local matrix_text = require "ordo.core.text"
local names = require "ordo.data".names
local run = require "ordo.data".run
local siblings = require "ordo.read.siblings"
local source = require "ordo.read.source"
local test_list = require "ordo.read.formats.names"

---Respells `p$Calc$Inner#add(int,int):12`, and the old layout's `p.Calc$Inner#12`.
---@param component string
---@param has_package_mark boolean Whether the first `$` ends the package.
---@return string
local function unit_name(component, has_package_mark)
  local class, member = component:match "^([^#]*)#?(.*)$"
  if has_package_mark then
    class = class:gsub("%$", ".", 1):gsub("^%.", "")
  end
  if member:find "^%d" then
    return class .. ":" .. member
  end
  -- A spreadsheet puts its own separator between the parameters.
  return member == "" and class or names.java.source_method(class, (member:gsub("[,;\t] *", ",")))
end

---@param path string
---@param count integer The matrix's columns.
---@return string[]
local function read_spectra(path, count)
  local components = test_list.below_heading(test_list.read(source.file(path), {}), count)
  local has_package_mark, folded = true, false
  for _, component in ipairs(components) do
    has_package_mark = has_package_mark and component:find "^[^#]*%$" ~= nil
      and not component:find "#%d"
    folded = folded or component:find "#%d+,%d" ~= nil
  end
  return lists.map(components, function(component)
    return unit_name(folded and component:match "^[^#]*" or component, has_package_mark)
  end)
end

---Reads tests.csv, or the plain list that some people keep with the old layout.
---@param path string
---@param count integer The matrix's rows.
---@return ordo.Run
local function read_tests(path, count)
  local input, listed = source.file(path), run.new()
  if gzoltar_tests.recognises(input) then
    return (gzoltar_tests.read(input, {}))
  end
  for _, test in ipairs(test_list.below_heading(test_list.read(input, {}), count)) do
    run.add(listed, names.java.test(test), "pass")
  end
  return listed
end

---The run, with the verdicts of the matrix itself.
---@param verdicts string
---@param listed? ordo.Run
---@return ordo.Run
local function run_of(verdicts, listed)
  local result = run.new()
  for test = 1, #verdicts do
    run.add(result, listed and listed.tests[test] or tostring(test),
      verdicts:sub(test, test) == "-" and "fail" or "pass",
      listed and listed.durations[test] or nil, listed and listed.traces[test])
  end
  return result
end

---@param input ordo.Source
---@return boolean
local function is_matrix(input)
  if input.head:find "[^01%s,;+-]" then
    return false
  end
  -- The first row of a large matrix goes on past the head.
  return input.head:find "[01][ \t,;]+[+-]" ~= nil
    or #input.head > 60000 and not input.head:find "\n" and input.head:find "^[01] [01] " ~= nil
    and siblings.find(input.path, "matrix", "spectra") ~= nil
end

---The matrix that stands beside a spectra file or tests.csv.
---@param input ordo.Source
---@return string?
local function matrix_beside(input)
  return input.path:find "spectra[^/]*$" and siblings.find(input.path, "spectra", "matrix")
    or gzoltar_tests.recognises(input) and siblings.find(input.path, "tests", "matrix") or nil
end

---@type ordo.Format
local format = {
  holds = "coverage",

  in_folder = function(folder)
    return siblings.in_folder(folder,
      { "matrix.txt", "matrix", "txt/matrix.txt", "sfl/txt/matrix.txt" })
  end,

  recognises = function(input) return is_matrix(input) or matrix_beside(input) ~= nil end,

  read = function(input, options)
    local path = matrix_beside(input)
    local cells, verdicts = matrix_text.read_bits(path or assert(input.file))
    local origins = {
      tests = options.tests or siblings.find(path or input.path, "matrix", "tests"),
      units = options.units or siblings.find(path or input.path, "matrix", "spectra"),
    }
    if not verdicts then
      return input:fail(nil, cells:size() == 0 and "the matrix is empty"
        or "the matrix's rows do not end in GZoltar's verdict, + or -; try the format 'bits'")
    end

    local rows, columns = cells:size()
    local listed = origins.tests and read_tests(origins.tests, rows)
    local units = origins.units and read_spectra(origins.units, columns)
    if not units then
      input:note("there is no spectra file beside it, so units have no names")
    end
    local coverage = bare_matrix.named(input, cells, {
      tests = listed and listed.tests, units = units, unit = units and incidence.unit_kind(units),
    }, origins)
    return coverage, {}, { run = run_of(verdicts, listed) }
  end,
}

return format
