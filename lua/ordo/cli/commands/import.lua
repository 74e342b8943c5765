---`ordo import`: stores other tools' reports, or an export, as a subject of a corpus.
local corpus = require "ordo.subject".corpus
local fail = require "ordo.util".fail
local files = require "ordo.util".files
local gather = require "ordo.subject".gather
local join = require "ordo.data".join
local lists = require "ordo.util".lists
local say = require "ordo.util".say
local subject_of = require "ordo.subject".subject
local wanted = require "ordo.read".wanted

local MUTANT_FORMATS = lists.set { "pit-mutations", "major-kills" }

local EXAMPLE = [[
Example:
  ordo import --out corpus --project cli --version 1.5 \
    --coverage linecoverage.xml --faults mutations.xml --warnings spotbugsXml.xml]]

---@param parser any
local function declare(parser)
  parser:argument("export", "What `ordo export` wrote, or any corpus, in the place of reports.")
    :argname "DIR":args "?"
  gather.declare(parser)
  parser:group("The subject",
    parser:option("--out", "The corpus's folder."):argname "DIR":count(1),
    parser:option("--project", "The project's name. Reports need one."):argname "NAME",
    parser:option("--version", "Its version (default 1)."):argname "NAME",
    parser:option("--faults", "A kill matrix, trigger list or test report. KIND is real, "
      .. "regression or mutant; by default the format decides. May be given for each kind.")
      :argname "[KIND=]FILE":count "*",
    parser:option("--failures", "Whether each failing test is a fault, or all are one.")
      :argname "each|one":choices { "each", "one" },
    parser:option("--new-tests", "The tests that the previous version lacks."):argname "FILE",
    parser:flag("--static", "The --coverage comes from static analysis, not from a run."),
    parser:flag("--force", "Replace a subject of the same project and version."))
  parser:epilog(EXAMPLE)
end

---@param args table
---@param gathered ordo.Gathered
local function add_faults(args, gathered)
  local fields, suite = gathered.fields, gathered.suite
  fields.faults = {}
  for _, argument in ipairs(args.faults) do
    local kind, path = argument:match "^([%l-]+)=(.+)$"
    local read = wanted.faults(path or argument, { failures = args.failures })
    kind = kind or MUTANT_FORMATS[read.format] and "mutant" or "real"
    if fields.faults[kind] then
      fail("--faults: two files hold %s faults; tell them apart with KIND=FILE", kind)
    end
    fields.faults[kind] = suite:faults_at_level(read, gathered.coverage)
    -- A trigger that the coverage lacks is still a test of the suite.
    if not args.suite then
      suite:extend(fields.faults[kind]:tests(), read.path)
    end
    -- A list of triggers is no run of the suite, since it names only the tests that fail.
    if not gathered.run and read.run and read.format ~= "defects4j-triggers" then
      gathered.run = suite:run_at_level(read.run)
    end
  end
end

---@param path string
---@param suite ordo.GatheredSuite
---@return string[]
local function new_tests(path, suite)
  local listed = suite:names_at_level(wanted.order(path).value)
  suite:extend(listed, path)
  local matches = join.tests(suite.tests, listed)
  return lists.pick(suite.tests, lists.filter(lists.range(#matches), function(test)
    return matches[test][1]
  end))
end

---Importing the very same subject again is no loss, so it needs no --force.
---@param subject ordo.Subject
---@param args table
local function check_vacant(subject, args)
  local path = subject_of.path_in(subject, args.out)
  if args.force or not files.is_file(path) then
    return
  end
  local scratch <close> = files.scratch()
  local is_subject, stored = pcall(subject_of.open, path)
  local fresh = subject_of.open(subject:save(scratch.path))
  if not is_subject or stored:checksum() ~= fresh:checksum() then
    fail("%s already has another %s (choose another name or --out, or add --force to replace it)",
      args.out, subject.name)
  end
end

---@param args table
local function import_whole(args)
  for _, name in ipairs(lists.sorted_keys(args)) do
    local is_given = type(args[name]) ~= "table" or args[name][1]
    if is_given and name ~= "export" and name ~= "out" and name ~= "force" then
      fail("%s is read as it is, so --%s does not go with it", args.export, (name:gsub("_", "-")))
    end
  end
  local subjects, is_taken = corpus.open(args.export), {}
  for _, subject in ipairs(subjects) do
    if is_taken[subject.name] then
      fail("%s has two subjects named %s (import each into a corpus of its own)", args.export,
        subject.name)
    end
    is_taken[subject.name] = true
    check_vacant(subject, args)
    subject:release()
  end
  for _, subject in ipairs(subjects) do
    say.fact("stored", "%s", subject:save(args.out))
    subject:release()
  end
end

---@param args table
local function run(args)
  if args.export then
    return import_whole(args)
  elseif not args.project then
    fail "missing option '--project' (or give the folder of an export; see --help)"
  end
  local gathered = gather.read(args)
  local fields = gathered.fields
  add_faults(args, gathered)
  if args.static and #fields.coverage > 1 then
    fail "--static and --classes both give static coverage; leave one out"
  elseif args.static and not fields.coverage[1] then
    fail "--static says where the --coverage comes from, and none is given"
  elseif args.static then
    fields.coverage[1].source = "static"
  end
  fields.new_tests = args.new_tests and new_tests(args.new_tests, gathered.suite)
  fields.project, fields.version = args.project, args.version or "1"
  fields.tests, fields.runs = gathered.suite.tests, { new = gathered.run }

  local subject = subject_of.new(fields)
  check_vacant(subject, args)
  local path = subject:save(args.out)
  print(subject)
  say.fact("stored", "%s", path)
end

---@type ordo.Command
return { declare = declare, run = run }
