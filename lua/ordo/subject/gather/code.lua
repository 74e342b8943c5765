---What a command line says about the code: warnings, metrics and the change. Each is joined to
---the coverage here, to tell the user how much of it matched.
local fail = require "ordo.util".fail
local join = require "ordo.data".join
local lists = require "ordo.util".lists
local names = require "ordo.data".names
local say = require "ordo.util".say
local source_files = require "ordo.subject.gather.source_files"
local wanted = require "ordo.read".wanted
local warnings = require "ordo.data".warnings

local code = {}

---Reports how many of some classes or files the coverage has. None at all is an error.
---@param path string
---@param owners table<string, any>
---@param coverage? ordo.Matrix
local function check_join(path, owners, coverage)
  if not coverage then
    return
  end
  local _, count = join.class_values(coverage, owners)
  if count.given > 0 and count.matched == 0 then
    fail("%s: nothing matches the coverage: it has names like '%s', and the coverage '%s' "
      .. "(both must be about the same code)", path, lists.sorted_keys(owners)[1],
      coverage:units()[1])
  end
  say.fact(path, "%d of %d classes or files are in the coverage", count.matched, count.given)
end

---Reads one report of warnings, and spells its files and classes as the coverage does.
---@param path string
---@param coverage? ordo.Matrix
---@return ordo.Warnings
local function warnings_in(path, coverage)
  local read = wanted.only("warnings", path)
  local found = read.value --[[@as ordo.Warnings]]
  if not coverage then
    return found
  end
  -- Full paths are tried first, since they tell files of one name apart. If none matches, their
  -- upper folders only say where another machine kept the project, and are dropped.
  if read.relative_paths then
    local _, count = join.class_values(coverage, found:suspects().classes or {})
    if count.matched == 0 then
      for i, warning in ipairs(found) do
        warning.path = read.relative_paths[i]
      end
    end
  end
  -- A report that gives only a nested class's own name leaves its outer classes to be guessed.
  if read.facts["nested classes"] then
    for _, warning in ipairs(lists.filter(found, function(each) return each.class end)) do
      local guess = warning.class --[[@as string]]
      warning.class = join.class_in_file(coverage, guess)
      warning.method = warning.method and warning.class .. warning.method:sub(#guess + 1)
    end
  end
  return found
end

---The warnings of several reports. One that an earlier report has too is counted once.
---@param paths string[]
---@param coverage? ordo.Matrix
---@return ordo.Warnings?
function code.warnings(paths, coverage)
  local all, tools, seen = {}, {}, {}
  for _, path in ipairs(paths) do
    local found, own = warnings_in(path, coverage), {}
    check_join(path, found:suspects().classes, coverage)
    tools[found.tool] = true
    for _, warning in ipairs(found) do
      local key = ("%s %s %s %s"):format(warning.rule, warning.class, warning.path, warning.line)
      -- With --unit method no lines are left to join by, so each warning learns its method now.
      local place = { path = warning.path or warning.class, line = warning.line }
      warning.method = warning.method or coverage and join.place_methods(coverage, place)[1]
      own[key] = true
      if not seen[key] then
        all[#all + 1] = warning
      end
    end
    for key in pairs(own) do
      seen[key] = true
    end
  end
  all.tool = table.concat(lists.sorted_keys(tools), "+")
  return paths[1] and warnings.new(all)
end

---@param paths string[]
---@param coverage? ordo.Matrix
---@param analysed? ordo.Subject Supplies the levels that no file does.
---@return table<"class"|"method", ordo.Metrics>
function code.metrics(paths, coverage, analysed)
  local by_level, origins = {}, {}
  for _, path in ipairs(lists.distinct(paths)) do
    local metrics = wanted.only("metrics", path).value --[[@as ordo.Metrics]]
    if not metrics.names then
      fail("%s: no column names the rows; head one 'class', 'method' or 'file'", path)
    end
    local owners = {}
    for _, level in ipairs { "class", "method" } do
      local rows = metrics:at(level)
      if rows and by_level[level] then
        fail("%s and %s both have %s metrics; give one table", origins[level], path, level)
      elseif rows then
        by_level[level], origins[level] = rows, path
        for _, name in ipairs(rows.names) do
          owners[names.split_unit(name)] = true
        end
      end
    end
    check_join(path, owners, coverage)
  end
  if analysed then
    by_level.class = by_level.class or analysed:metrics "class"
    by_level.method = by_level.method or analysed:metrics "method"
  end
  return by_level
end

---Fits the metrics of methods to coverage that is merged, and so has no lines to join by.
---@param metrics? ordo.Metrics
---@param coverage ordo.Matrix Before merging.
---@param unit string
---@return ordo.Metrics?
function code.method_metrics(metrics, coverage, unit)
  if metrics and unit == "class" then
    say.fact("metrics", "those of methods are not used with --unit class")
    return nil
  elseif metrics and metrics.places and unit == "method" then
    for row, place in ipairs(metrics.places) do
      metrics.names[row] = place and join.place_methods(coverage, place)[1] or metrics.names[row]
    end
    metrics.places = nil
  end
  return metrics
end

---@param args table
---@param coverage? ordo.Matrix
---@param analysed? ordo.Subject
---@return ordo.SubjectChange?
function code.change(args, coverage, analysed)
  local change
  if args.diff and args.old_classes then
    fail "give the change once: either --diff or --old-classes"
  elseif args.old_classes then
    change = assert(analysed):change()
  elseif args.diff then
    local side = args.diff_side or args.coverage[1] and "old" or "new"
    change = wanted.only("change", args.diff, { format = "diff", side = side }).value
    if analysed then change = source_files.in_classes(change, analysed) end
    for _, place in ipairs(change.places) do
      local methods = coverage and join.place_methods(coverage, place) or {}
      lists.extend(change.methods, methods)
    end
    change.methods = lists.sorted_keys(lists.set(change.methods))
  end
  if not (change and coverage) then
    return change
  end
  -- Unlike a report, a change may rightly touch nothing that is covered.
  local _, count = join.class_values(coverage, lists.set(change.classes))
  say.fact("change", "%d of %d classes or files are in the coverage", count.matched, count.given)
  if count.matched == 0 then
    say.warning "the change touches no code that the coverage knows"
  end
  return change
end

return code
