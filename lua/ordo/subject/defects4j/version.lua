local csv = require "ordo.read".csv
local fail = require "ordo.util".fail
local files = require "ordo.util".files
local lfs = require "lfs"
local lists = require "ordo.util".lists
local matrix = require "ordo.data".matrix
local names = require "ordo.data".names
local read_coverage = require "ordo.subject.defects4j.coverage"
local source = require "ordo.read".source
local subject = require "ordo.subject.subject"
local zip = require "ordo.core.zip"

---One buggy version of Defects4J+M as a subject.
local version = {}

version.FILES = { "TestCoverage.zip", "Metrics.zip", "FailedTests.txt", "bugfix_sources.txt" }

local LARGEST_UNZIPPED_MB = 2048
local WARNINGS_MEAN = "counts of static-analysis warnings per class, of every "
  .. "severity; they are not FindBugs' and name no methods"

---@param archive string
---@param ending string Of the name of the file to unpack.
---@param target string
---@return string? problem
local function unzip(archive, ending, target)
  -- An archive that may not be read is an error, where a damaged one is only skipped.
  files.open(archive, "rb"):close()
  local file <close> = files.open(target, "wb")
  local outcome = zip.extract(archive, ending, file, LARGEST_UNZIPPED_MB << 20)
  local name = files.name(archive)
  if outcome == "too large" then
    return ("%s unpacks to over %d MiB"):format(name, LARGEST_UNZIPPED_MB)
  elseif outcome == "damaged" then
    return ("%s is damaged or holds no *%s"):format(name, ending)
  end
end

---@param path string
---@return string[]
local function words_in(path)
  local words = {}
  for word in files.read(path):gmatch "[^%s\239\187\191]+" do
    words[#words + 1] = word
  end
  return words
end

---Takes only the code metrics, the warnings and the earlier faults. The other columns are labels,
---or come from a log that includes the fix.
---@param table_of_classes ordo.Metrics
---@return ordo.SubjectFields
local function class_fields(table_of_classes)
  local columns, values = table_of_classes.columns, table_of_classes.values
  local position = lists.positions(columns) ---@type table<string, integer>
  if not (position.CC and position.TNS and position.before_bugs and table_of_classes.names) then
    fail("Metrics.csv lacks one of the columns ClassLongName, CC, TNS and before_bugs")
  end
  local severities = lists.filter(columns, function(column) return column:find "^Warning" end)
  local warnings, earlier_faults = {}, {}
  for row, class in ipairs(table_of_classes.names) do
    for _, severity in ipairs(severities) do
      local count = math.tointeger(values[severity][row]) or 0
      if count > 0 then
        warnings[#warnings + 1] = { class = class, rule = severity, count = count }
      end
    end
    earlier_faults[class] = math.tointeger(values.before_bugs[row])
  end
  local code_columns = table.move(columns, position.CC, position.TNS, 1, {})
  local code = table_of_classes:select { columns = code_columns }
  return { metrics = { class = code }, warnings = warnings, earlier_faults = earlier_faults }
end

---@param place ordo.Defects4JVersion
---@param scratch string Holds the unpacked files.
---@return ordo.Subject? subject
---@return string? reason
local function assemble(place, scratch)
  local coverage, shares = read_coverage(scratch .. "/coverage")
  local triggers = lists.map(words_in(place.folder .. "/FailedTests.txt"), names.java.test)
  local is_trigger = lists.set(triggers)
  local fault = matrix.new(
    lists.map(coverage:tests(), function(test) return { is_trigger[test] and 1 or nil } end),
    { units = { place.project .. " " .. place.version } })
  if #fault:column(1) == 0 then
    return nil, ("no trigger test (%s) has coverage"):format(triggers[1] or "none is listed")
  end

  local metrics_text = source.text(files.read(scratch .. "/metrics"), "Metrics.csv")
  local fields = class_fields(csv.read(metrics_text, {}))
  fields.project, fields.version = place.project, place.version
  fields.coverage, fields.shares, fields.faults = coverage, shares, { real = fault }
  fields.change = { classes = words_in(place.folder .. "/bugfix_sources.txt"), bound = true }
  fields.facts = { origin = "Defects4J+M", triggers = triggers, warnings = WARNINGS_MEAN }
  return subject.new(fields), nil
end

---@param place ordo.Defects4JVersion
---@return ordo.Subject? subject
---@return string? reason Why the version cannot be used.
---@return boolean? lasting Whether the reason was slow to find and will not go away, and so is
---worth keeping.
function version.read(place)
  for _, name in ipairs(version.FILES) do
    local size = lfs.attributes(place.folder .. "/" .. name, "size")
    if not size or size == 0 and name:find "zip$" then
      return nil, name .. (size and " is empty" or " is missing")
    end
  end
  local scratch <close> = files.scratch()
  local problem = unzip(place.folder .. "/TestCoverage.zip", ".h5", scratch.path .. "/coverage")
    or unzip(place.folder .. "/Metrics.zip", ".csv", scratch.path .. "/metrics")
  if problem then
    return nil, problem
  end
  local succeeded, result, reason = pcall(assemble, place, scratch.path)
  if not succeeded then
    fail("%s: %s", place.folder, result)
  end
  return result, reason, true
end

return version
