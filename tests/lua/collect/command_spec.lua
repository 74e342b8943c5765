-- What `ordo collect` refuses, with stand-ins for the JDK and Maven.
local files = require "ordo.util.files"
local host = require "support.host"
local process = require "ordo.util.process"

-- A folder whose bin holds shell scripts.
local function programs(scripts)
  local home = host.folder()
  files.make_folder(home .. "/bin")
  for name, body in pairs(scripts) do
    files.write(home .. "/bin/" .. name, "#!/bin/sh\n" .. body .. "\n")
    process.run { "chmod", "+x", home .. "/bin/" .. name }
  end
  return home
end

local function jdk_of(version, mvn)
  return programs { java = ([[echo 'openjdk version "%s"' >&2]]):format(version), javac = "",
    tar = "exit 2", mvn = mvn, env = [[shift; exec "$@"]] }
end

local function refusal(arguments, home, out)
  local command = { "collect", "--out", out or host.folder(), table.unpack(arguments) }
  local environment = { PATH = (home or jdk_of "17.0.1") .. "/bin", JAVA_HOME = "" }
  local outcome = host.run(command, { environment = environment })
  assert.equal(1, outcome.code)
  assert.not_matches("traceback", outcome.errors)
  return outcome.errors
end

local PAIR = { "org.example:lib", "1.0", "1.1" }

local function pair_with(...)
  return { PAIR[1], PAIR[2], PAIR[3], ... }
end

describe("ordo collect #unsanitized", function()
  it("says what to install", function()
    assert.matches("no JDK found: install one", refusal(PAIR, programs {}))
    assert.matches("Maven is not on the PATH: install it", refusal(PAIR))
    assert.matches("need JDK 11 or later: add one", refusal(PAIR, jdk_of "1.8.0_402"))
    assert.matches("is not a JDK", refusal(pair_with("--java", programs { java = "" })))
  end)

  it("tells a missing test jar from a missing release", function()
    local function maven_saying(words)
      return jdk_of("17", ("echo '[ERROR] Could not resolve dependencies for project "
        .. "ordo:fetch:jar:1: %s in central'; exit 1"):format(words))
    end
    assert.matches("lib:1.0 has no test jar: build it from source",
      refusal(PAIR, maven_saying "Could not find artifact org.example:lib:jar:tests:1.0"))
    assert.matches("cannot fetch org.example:lib:1.0: check its spelling", refusal(PAIR,
      maven_saying("The following artifacts could not be resolved: org.example:lib:pom:1.0, "
        .. "org.example:lib:jar:tests:1.0: Could not find artifact org.example:lib:pom:1.0")))
  end)

  it("refuses a corpus or a work folder that another collection is using", function()
    local folder = host.folder()
    local _ <close> = files.lock(folder .. "/.lock")
    assert.matches("another collection is using", refusal(PAIR, nil, folder))
    assert.matches("another collection is using", refusal(pair_with("--work", folder)))
  end)

  for expected, arguments in pairs {
    ["say what to measure"] = {},
    ["one version or two"] = { "g:a" },
    ["is not GROUP:ARTIFACT"] = { "g:a:1", "2" },
    ["is not a version"] = { "g:a", "1", "../<x>" },
    ["both 1"] = { "g:a", "1", "1" },
    ["nor a folder with a pom.xml"] = { "commons-cli", "1", "2" },
    ["needs both --classes and --test-classes"] = { "--classes", "." },
    ["there is no folder or jar nowhere"] = { "--classes", "nowhere", "--test-classes", "." },
    ["did you mean 'fixed'"] = pair_with("--faults", "fixd"),
    ["need a second build"] = { "g:a", "1", "--faults", "fixed" },
    ["a whole number from 0"] = pair_with("--mutants", "1.5"),
    ["--fixed names the build to compare with"] = pair_with("--fixed", "1.2"),
    ["so leave out --faults"] = { "g:a", "1", "--fixed", "2", "--faults", "both" },
    ["--late-trigger is for a regression"] = { "g:a", "1", "--fixed", "2", "--late-trigger", "t" },
    ["--other-faults goes with"] = pair_with("--other-faults", "tests/fixtures/collect/bug"),
    ["is not a time zone"] = pair_with("--time-zone", "Mars/Olympus"),
    ["did you mean 'branches'"] = pair_with("--skip", "branch"),
    ["above 0"] = pair_with("--timeout", "0"),
    ["is not [ARTIFACT:]TYPE:CLASSIFIER"] = pair_with("--archive", "zip"),
    ["'..' is not a folder"] = pair_with("--test-sources", "../tests"),
    ["1.1 has no tests, so it can only be"] = pair_with("--without-tests", "1.1"),
    ["lib-1.0.tar.gz is damaged"] = { host.file("lib-1.0.tar.gz", "not a tar file") },
    ["--encoding goes with"] = { "--classes", ".", "--test-classes", ".", "--encoding", "UTF-8" },
    ["so leave out --seed"] = { "--recipe", "corpora/java-fixes", "--seed", "2" },
    ["the recipe needs JDK 8"] = { "--recipe", "corpora/java-releases" },
  } do
    it("says: " .. expected, function() assert.matches(expected, refusal(arguments), 1, true) end)
  end

  for expected, text in pairs {
    ["it is not JSON"] = "{",
    ['"recipe": 1'] = '{"recipe": 2}',
    ["did you mean 'mutants'"] = '{"recipe": 1, "mutant": 5}',
    ["it asks for pit 0.1"] = '{"recipe": 1, "tools": {"pit": "0.1"}}',
    ["a version must be a string"] =
      '{"recipe": 1, "libraries": [{"library": "g:a", "pairs": [[1.4, 1.5]]}]}',
    ['names no "pairs"'] = '\u{FEFF}{"recipe": 1}\r\n',
  } do
    it("says of a recipe: " .. expected, function()
      local message = refusal { "--recipe", host.file("mine.json", text) }
      assert.matches("mine.json: ", message, 1, true)
      assert.matches(expected, message, 1, true)
    end)
  end
end)
