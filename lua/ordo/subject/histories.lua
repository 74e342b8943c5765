---Corpora of build histories. Each project is a subject with its tests and its history.
local bytes = require "ordo.core.bytes"
local corpus = require "ordo.subject.corpus"
local files = require "ordo.util".files
local history = require "ordo.data".history
local lists = require "ordo.util".lists
local parts = require "ordo.subject.parts"
local read = require "ordo.read"
local say = require "ordo.util".say
local subject = require "ordo.subject.subject"

local DEEPEST_PROJECT, DEEPEST_REPORT = 2, 6
local JOBS = "tr_all_built_commits"
local BUILD = { "build", "buildid", "run", "cycle" }

---@param folder string
---@param name string Without its ending.
---@return string? path
local function table_in(folder, name)
  local stem = folder .. "/" .. name
  return lists.find({ stem .. ".csv", stem .. ".csv.gz" }, files.is_file)
end

---Two columns of a table, as the values that go with each key.
---@param path? string
---@param keys string[] What the first may be headed.
---@param values string[]
---@param is_wanted? table<string, any> The keys to keep; all by default.
---@return table<string, string[]>?
local function lookup(path, keys, values, is_wanted)
  if not path then
    return nil
  end
  local input, found = read.source.file(path), {}
  local layout = read.tables.find_header(input, keys, values)
    or input:fail(nil, "expected a header such as '%s,%s'", keys[1], values[1])
  local key_column = read.tables.column(layout, keys)
  local value_column = read.tables.column(layout, values)
  for cells in read.tables.rows(input, layout) do
    local key = cells[key_column]
    if cells[value_column] ~= "" and (not is_wanted or is_wanted[key]) then
      found[key] = found[key] or {}
      table.insert(found[key], cells[value_column])
    end
  end
  return found
end

---@param runs string
---@param changes? string
---@param commits? string
---@return ordo.History
local function from_tables(runs, changes, commits)
  local changed = lookup(changes, BUILD, { "file", "path" })
  local commit_of = lookup(commits, BUILD, { "commit", "sha" }) or {}
  local matched = false
  local read_history = read.history_table.columns(read.source.file(runs), function(builds)
    for _, build in ipairs(builds) do
      build.commit = commit_of[build.id] and commit_of[build.id][1]
      if changed then
        build.changed = changed[build.id] or {}
        matched = matched or changed[build.id] ~= nil
      end
    end
  end)
  if changed and next(changed) and not matched then
    read.source.file(assert(changes)):fail(nil, "none of its builds, such as '%s', is in %s",
      lists.sorted_keys(changed)[1], runs)
  end
  return read_history
end

---@param commits string[]
---@param files_of table<string, string[]>
---@return string[]? paths Nil if none of the commits is known.
local function changed_by(commits, files_of)
  local changed = {}
  for _, commit in ipairs(commits) do
    for _, path in ipairs(files_of[commit] or {}) do
      changed[path] = true
    end
  end
  return next(changed) and lists.sorted_keys(changed)
end

---Reads a project of the data set RTPTorrent. Its rows belong to jobs of Travis CI, and each job
---becomes a build whose change is that of its commits. Travis runs several jobs side by side on the
---same commits. Those get the same `batch`, so that none counts as another's history.
---@param runs string
---@param patches? string
---@param jobs? string
---@return ordo.History
local function from_rtptorrent(runs, patches, jobs)
  if not jobs then
    say.warning("%s: without %s.csv no job has a change, and jobs that ran side by side count as "
      .. "each other's history, which flatters techniques", runs, JOBS)
  end
  local files_of = lookup(patches, { "sha" }, { "name" }) or {}
  return read.history_table.columns(read.source.file(runs), function(builds)
    local ids = lists.set(lists.map(builds, function(build) return build.id end))
    local commits_of = lookup(jobs, { "trjobid" }, { "gitcommitid" }, ids) or {}
    for _, build in ipairs(builds) do
      local commits = lists.sorted_keys(lists.set(commits_of[build.id] or {}))
      build.commit = #commits == 1 and commits[1] or nil
      build.batch = commits[1] and table.concat(commits, " ")
      build.changed = changed_by(commits, files_of)
    end
  end)
end

---@param name string
---@param load fun(...: string?): ordo.History
---@param paths table The files that `load` takes, of which the later ones may be missing.
---@return ordo.Subject
local function project(name, load, paths)
  -- With a checksum of the files, a study need not parse every table before it starts.
  local function checksum_of_files()
    local sums = {}
    for i = 1, 3 do
      sums[i] = bytes.checksum(paths[i] and files.read(paths[i]) or "")
    end
    return bytes.checksum(table.concat(sums))
  end
  local contents
  contents = parts.new {
    header = { project = name, version = "history", release = "new", derived = {} },
    keys = { tests = true, history = true },
    load = function(key)
      local builds = contents:remember(load, function() return load(table.unpack(paths, 1, 3)) end)
      return key == "tests" and builds:tests() or builds:select(contents:get "tests")
    end,
    checksum = files.is_file(paths[1]) and checksum_of_files or nil,
  }
  return subject.of_parts(contents)
end

---@param folder string
---@return string[] paths
local function entries(folder)
  local visible = lists.filter(files.list(folder), function(name) return name:find "^[^.]" end)
  return lists.map(visible, function(name) return folder .. "/" .. name end)
end

---A table that is a project by itself. RTPTorrent's has its changes in two others.
---@param path string
---@return ordo.Subject?
local function lone_table(path)
  local folder, file = files.split(path)
  local name = file:gsub("%.[gG][zZ]$", ""):match "^(.*)%.[cCtT][sS][vV]$"
  if not (name and files.is_file(path)) then
    return nil
  end
  local patches = table_in(folder, name .. "-patches")
  if patches or read.tables.find_header(read.source.file(path), { "travisjobid" }) then
    local jobs = table_in(folder .. "/..", JOBS) or table_in(folder, JOBS)
    return project(name, from_rtptorrent, { path, patches, jobs })
  end
  return project(name, from_tables, { path })
end

---@param folder string
---@param found ordo.Subject[]
---@param depth integer
---@return ordo.Subject[] found
local function tabled_projects(folder, found, depth)
  local runs, before = table_in(folder, "runs") or table_in(folder, "features-engineered"), #found
  if runs then
    found[before + 1] = project(files.name(folder), from_tables,
      { runs, table_in(folder, "changes"), table_in(folder, "builds") })
    return found
  end
  for _, path in ipairs(entries(folder)) do
    local lone = lone_table(path)
    if lone and read.history_table.recognises(read.source.file(path)) then
      found[#found + 1] = lone
    end
  end
  if #found > before or depth == DEEPEST_PROJECT then
    return found
  end
  for _, path in ipairs(entries(folder)) do
    if files.is_folder(path) then
      tabled_projects(path, found, depth + 1)
    end
  end
  return found
end

---@param folder string
---@param depth integer
---@return boolean
local function has_xml(folder, depth)
  for _, path in ipairs(entries(folder)) do
    local is_xml = path:lower():find "%.xml$" or path:lower():find "%.xml%.gz$"
    if is_xml or depth < DEEPEST_REPORT and files.is_folder(path) and has_xml(path, depth + 1) then
      return true
    end
  end
  return false
end

---@param folder string
---@return ordo.History
local function from_reports(folder)
  return history.of(read.wanted.history { folder })
end

-- The layout of stored subjects takes any file, so this one must come first.
table.insert(corpus.layouts, 1, {
  expected = "a table of runs",
  open = function(path) return { lone_table(path) } end,
})
table.insert(corpus.layouts, {
  expected = "runs.csv, a project of COLEMAN or RTPTorrent, JUnit XML",
  open = function(path)
    local found = files.is_folder(path) and tabled_projects(path, {}, 0)
    if found and not found[1] and has_xml(path, 0) then
      found[1] = project(files.name(path), from_reports, { path })
    end
    return found or nil
  end,
})
