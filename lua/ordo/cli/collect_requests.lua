---Turns the arguments of `ordo collect` into requests, one for each subject to measure.
local fail = require "ordo.util".fail
local files = require "ordo.util".files
local folders = require "ordo.collect".folders
local lists = require "ordo.util".lists
local read = require "ordo.read".public
local recipe = require "ordo.collect".recipe
local request = require "ordo.collect".request

local SUBJECT_OPTIONS = {
  "faults", "mutants", "seed", "timeout", "project", "label", "archive", "test_sources", "encoding",
  "without_tests", "new_mutants", "time_zone", "test_files",
}
local LIST_OPTIONS = { "exclude", "with", "skip", "trigger", "late_trigger" }
local DECLARING_OPTIONS = { "fixed", "triggers", "other_faults" }
local PATH_OPTIONS = {
  "classes", "test_classes", "libraries", "old_classes", "old_test_classes", "old_libraries",
}

---@param class_path string?
---@return string[] paths Absolute, since tests run in another folder.
local function expand(class_path)
  local paths = {}
  for entry in (class_path or ""):gmatch "[^:]+" do
    local folder = entry:match "^(.*)/%*$"
    if folder then
      for _, name in ipairs(files.list(folder)) do
        if name:lower():find "%.jar$" then table.insert(paths, folder .. "/" .. name) end
      end
    elseif files.is_file(entry) or files.is_folder(entry) then
      table.insert(paths, entry)
    else
      fail("there is no folder or jar %s", entry)
    end
  end
  return lists.map(paths, files.absolute)
end

---@param args table
---@param prefix ""|"old_"
---@return ordo.collect.Paths
local function paths_from_options(args, prefix)
  local classes = expand(args[prefix .. "classes"])
  local tests = expand(args[prefix .. "test_classes"] or args.test_classes)
  if #classes == 0 or #tests == 0 then
    local flag = prefix:gsub("_", "-")
    fail("a local build needs both --%sclasses and --%stest-classes", flag, flag)
  end
  local libraries = expand(args[prefix .. "libraries"] or args.libraries)
  return { classes = classes, tests = tests, libraries = libraries }
end

---@param path string
---@return boolean
local function is_archive(path)
  local name = path:lower()
  return (name:find "%.zip$" or name:find "%.tgz$" or name:find "%.tar%.?%w*$") ~= nil
end

---@param project string
---@return ordo.collect.Paths
local function paths_from_project(project)
  if files.is_file(project) and is_archive(project) then
    return { classes = {}, tests = {}, libraries = {}, archive = files.absolute(project) }
  elseif not files.is_file(project .. "/pom.xml") then
    fail("'%s' is neither GROUP:ARTIFACT, a zip or tar file, nor a folder with a pom.xml, "
      .. "pyproject.toml or setup.py; for other builds, use --classes and --test-classes", project)
  end
  local root = files.absolute(project)
  local classes, tests = root .. "/target/classes", root .. "/target/test-classes"
  if not (files.is_folder(classes) and files.is_folder(tests)) then
    fail("%s has no compiled classes and tests: run mvn test-compile there", project)
  end
  return { classes = { classes }, tests = { tests }, libraries = {}, pom = root .. "/pom.xml" }
end

---@param args table
---@param names string[]
---@return string? flag The first of them that was given.
local function first_given(args, names)
  local name = lists.find(names, function(option)
    local given = args[option]
    if type(given) == "table" then return given[1] end
    return given
  end)
  return name and "--" .. name:gsub("_", "-")
end

---@param args table
---@param source "python"|"git"
---@return ordo.collect.Request
local function versions_of(args, source)
  local words = args.what
  local other = first_given(args, PATH_OPTIONS) or source == "python" and args.git and "--git"
  if other then fail("--%s and %s both say what to measure: give one", source, other) end
  if #words < 1 or #words > 2 then
    fail("expected one version or two after --%s %s, found %d", source, args[source], #words)
  end
  local old = words[2] and words[1]
  return { source = source, library = args[source], old = old, new = words[#words] }
end

---@param folder string
---@return boolean
local function is_python_project(folder)
  return not files.is_file(folder .. "/pom.xml")
    and (files.is_file(folder .. "/pyproject.toml") or files.is_file(folder .. "/setup.py"))
end

---@param words string[] One project or two.
---@return ordo.collect.Request
local function projects_of(words)
  local name = files.name(files.absolute(words[#words]))
  local source, projects = "tree", lists.map(words, files.absolute)
  if #lists.filter(words, is_python_project) < #words then
    source, projects = "built", lists.map(words, paths_from_project)
    -- An archive's name goes on with a version, as in commons-cli-1.4-src.zip.
    if is_archive(name) then name = name:match "^(.-)%-v?%d" or name:match "^.[^.]*" end
  end
  if #projects > 2 then fail("expected one project or two, found %d", #projects) end
  return {
    source = source, project = name:gsub("[^%w_+-]", "_"),
    old = projects[2] and projects[1], new = projects[#projects],
  }
end

---@param args table
---@return ordo.collect.Request
local function builds_of(args)
  local words, flag = args.what, first_given(args, PATH_OPTIONS)
  if args.python or args.git then
    return versions_of(args, args.python and "python" or "git")
  elseif args.with[1] and not is_python_project(words[1] or "") then
    fail "--with is for Python: use it with --python or --git"
  elseif flag then
    if words[1] then fail("'%s' and %s both say what to measure: give one", words[1], flag) end
    local has_old = args.old_classes or args.old_test_classes or args.old_libraries
    local old = has_old and paths_from_options(args, "old_")
    return { source = "built", project = "local", old = old, new = paths_from_options(args, "") }
  elseif words[1] and words[1]:find ":" and not files.is_folder(words[1]) then
    if #words < 2 or #words > 3 then fail "expected GROUP:ARTIFACT, then one version or two" end
    local old = words[3] and words[2]
    return { source = "maven", library = words[1], old = old, new = words[#words] }
  elseif #words == 0 then
    fail("say what to measure: GROUP:ARTIFACT OLD NEW, Maven projects, --classes, --python, --git "
      .. "or --recipe")
  end
  return projects_of(words)
end

---The fixed build takes the old one's place: it is the build without the fault.
---@param args table
local function put_fixed_as_old(args)
  local most_words = (args.git or args.python or files.is_folder(args.what[1] or "")) and 1 or 2
  if args.faults then fail "--fixed declares the fault, so leave out --faults" end
  if args.old_classes or #args.what > most_words then
    fail "--fixed names the build to compare with, so name no old one"
  end
  if args.classes then
    args.old_classes = args.fixed
  elseif args.what[1] then
    table.insert(args.what, #args.what, args.fixed)
  end
end

---@param path string A list of tests, or Defects4J's file of their stack traces.
---@return string[]
local function triggers_in(path)
  local tests = read(path, { format = "defects4j-triggers" }):tests()
  return tests[1] and tests or fail("%s names no trigger test", path)
end

---Beside a fault's folder NAME there may be a file NAME.triggers.
---@param folder string
---@return ordo.collect.OtherFault[]
local function other_faults_in(folder)
  local faults = {}
  for _, name in ipairs(files.list(folder)) do
    local path = files.absolute(folder .. "/" .. name)
    if files.is_folder(path) then
      local fault = { name = name, folder = path, checksum = folders.checksum { path } }
      local expected = path .. ".triggers"
      if files.is_file(expected) then fault.triggers = triggers_in(expected) end
      table.insert(faults, fault)
    end
  end
  return faults[1] and faults or fail("%s holds no fault: each is a folder of its own", folder)
end

---@param args table
---@param wanted ordo.collect.Request
local function add_declared_fault(args, wanted)
  wanted.triggers, wanted.late_triggers = args.trigger, args.late_trigger
  if args.triggers then lists.extend(wanted.triggers, triggers_in(args.triggers)) end
  if args.fixed then wanted.faults = "real" end
  if args.other_faults then wanted.other_faults = other_faults_in(args.other_faults) end
end

---@param args table
---@return ordo.collect.CheckedRequest[]
local function requests_of(args)
  if args.recipe then
    local extra = args.what[1] or first_given(args, { "python", "git" })
    for _, names in ipairs { LIST_OPTIONS, SUBJECT_OPTIONS, DECLARING_OPTIONS, PATH_OPTIONS } do
      extra = extra or first_given(args, names)
    end
    if extra then fail("the recipe says what to measure and how, so leave out %s", extra) end
    return recipe.read(args.recipe)
  end
  if args.faults == "real" then fail "for a real bug, name its fix with --fixed, not --faults" end
  if args.fixed then put_fixed_as_old(args) end
  local wanted = builds_of(args)
  for _, name in ipairs(SUBJECT_OPTIONS) do wanted[name] = args[name] or wanted[name] end
  wanted.exclude, wanted.with, wanted.skip = args.exclude, args.with, args.skip
  wanted.without_tests = { args.without_tests }
  add_declared_fault(args, wanted)
  local archive_flag = first_given(args, { "archive", "test_sources", "encoding", "without_tests" })
  if archive_flag then
    if wanted.source ~= "maven" then fail("%s goes with GROUP:ARTIFACT", archive_flag) end
    wanted.source = "archive"
  end
  return { request.check(wanted) }
end

return requests_of
