---`ordo collect`: measures releases, commits or local builds of a program into a corpus.
local collection = require "ordo.collect".collection
local outputs = require "ordo.util".outputs
local requests_of = require "ordo.cli.collect_requests"

local command = {}

---@param parser table
function command.declare(parser)
  parser:usage(table.concat({
    "Usage: ordo collect GROUP:ARTIFACT [OLD] NEW --out DIR [options]",
    "       ordo collect [OLD_PROJECT] PROJECT --out DIR [options]",
    "       ordo collect --classes PATH --test-classes PATH --out DIR [options]",
    "       ordo collect --python NAME [OLD] NEW --out DIR [options]",
    "       ordo collect --git FOLDER [OLD] NEW --out DIR [options]",
    "       ordo collect FAULTY --fixed FIXED --triggers FILE --out DIR [options]",
    "       ordo collect --recipe FILE --out DIR [options]",
  }, "\n"))
  parser:argument("what", "A library and its versions, or projects: built Maven folders, "
    .. "Maven source archives or Python folders."):args "*"
  parser:option("--out", "The corpus to add to."):argname "DIR":count(1)
  outputs.declare(parser)
  parser:option("--python", "Measure releases of this Python project."):argname "NAME"
  parser:option("--git", "Measure commits of the Maven or Python project in this folder.")
    :argname "FOLDER"
  parser:option("--java", "The JDK that runs the tests (default: the system's). If it is older "
    .. "than 11, repeat this to name a newer one for PIT and SpotBugs."):argname "HOME":count "*"
  parser:option("--mutants", "Try a seeded sample of N mutants (default: all, or none for a "
    .. "declared fault).", nil, tonumber):argname "N"
  parser:flag("--new-mutants", "Also find a pool of mutants that only new tests kill.")
  parser:option("--skip", "Do not record branches, warnings, or the messages of failures.")
    :argname "PART":count "*"
  parser:option("--seed", "Decides which mutants are drawn (default: 1).", nil, tonumber)
    :argname "N"
  parser:option("--faults", "regression, fixed or both (the default). Asked for one kind, it "
    .. "leaves out a pair that has none."):argname "KIND"
  parser:option("--exclude", "Tests or test classes not to run; * stands for any text.")
    :argname "PATTERN":count "*"
  parser:option("--timeout", "When a test counts as hanging (default: 60).", nil, tonumber)
    :argname "SECONDS"
  parser:option("--time-zone", "The tests' time zone (default: Etc/UTC)."):argname "ZONE"
  parser:option("--test-files", "What the tests are to find in their working folder.")
    :argname "FOLDER"
  parser:option("--work", "Where finished steps are kept (default: DIR/.work)."):argname "FOLDER"
  parser:option("--recipe", "Measure all that a recipe names."):argname "FILE"
  parser:option("--project", "The subject's project."):argname "NAME"
  parser:option("--label", "The subject's version."):argname "NAME"
  parser:group("A declared fault: a bug with its fix, or a regression between OLD and NEW",
    parser:option("--fixed", "The fixed build, named as the faulty one is: a version, a commit, a "
      .. "project or, with --classes, a PATH."):argname "BUILD",
    parser:option("--trigger", "A test that must fail with the fault and pass without it. No other "
      .. "test may."):argname "TEST":count "*",
    parser:option("--triggers", "A file of such tests."):argname "FILE",
    parser:option("--late-trigger", "A trigger that was written after the regression.")
      :argname "TEST":count "*",
    parser:option("--other-faults", "Further faults. Each is a folder in FOLDER, of classes or "
      .. "modules that replace those of the build without the fault."):argname "FOLDER")
  parser:group("Releases whose tests are in a source archive",
    parser:option("--archive", "Its type and classifier, such as zip:src, after its artifact if "
      .. "that is not the library's."):argname "[ARTIFACT:]TYPE:CLASSIFIER",
    parser:option("--test-sources", "The tests in it (default: src/test/java)."):argname "FOLDER",
    parser:option("--encoding", "The encoding of those sources (default: UTF-8)."):argname "NAME",
    parser:option("--without-tests", "The new release, if it has no archive of sources.")
      :argname "VERSION")
  parser:group("Python",
    parser:option("--with", "What the tests need, for pip (default: the project's extra named "
      .. "test, tests or testing)."):argname "REQUIREMENT":count "*",
    parser:option("--interpreter", "The Python that runs the tests, 3.8 or later (default: "
      .. "python3). May be repeated, for a recipe that needs several.")
      :argname "PATH":count "*")
  parser:group("Local builds (each PATH is folders and jars, separated by colons)",
    parser:option("--classes", "The program."):argname "PATH",
    parser:option("--test-classes", "Its tests and their resources."):argname "PATH",
    parser:option("--libraries", "What both need. DIR/* is every jar in DIR."):argname "PATH",
    parser:option("--old-classes", "The earlier build of a pair."):argname "PATH",
    parser:option("--old-test-classes", "Its tests (default: --test-classes)."):argname "PATH",
    parser:option("--old-libraries", "Its libraries (default: --libraries)."):argname "PATH")
end

---@param args table
function command.run(args)
  local where = {
    corpus = args.out, work = args.work, jdk_homes = args.java, interpreters = args.interpreter,
    force = args.force,
  }
  collection.run(requests_of(args), where)
end

return command
