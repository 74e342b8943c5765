-- How `ordo run` sees a change, with no text and no old commit.
local changes = require "ordo.runners.changes"
local lists = require "ordo.util.lists"
local projects = require "support.projects"
local script_runner = require "support.script_runner"
local snapshot = require "ordo.runners.snapshot"

local function changed_by(project, line)
  local before = snapshot.take(project.folder)
  project:expect(0, line)
  return changes.between(before.files, snapshot.take(project.folder, before).files)
end

local function paths(changed)
  return lists.map(changed, function(file) return file.path end)
end

describe("a change under ordo run #needs:git", function()
  it("moves each old line to where it stands now, in a file that was also renamed", function()
    math.randomseed(1)
    local old, new = lists.map(lists.range(300), function(i) return "line " .. i end), {}
    for _, line in ipairs(old) do
      new[#new + 1] = math.random(10) == 1 and "new " .. #new or nil
      new[#new + 1] = math.random(10) > 1 and line or nil
    end
    local project = projects.new { ["a.py"] = table.concat(old, "\n") .. "\n" }
    project:write { [".git/new"] = table.concat(new, "\n") .. "\n" }
    local changed = changed_by(project, "rm a.py; mv .git/new 'b c.py'")
    assert.same({ 1, "a.py", "b c.py" }, { #changed, changed[1].old_path, changed[1].path })
    local followed = changes.follow(changed[1].hunks, lists.range(300))
    for place, line in ipairs(new) do
      local was = tonumber(line:match "^line (%d+)")
      assert.equal(place, was and followed[was] or place)
    end
  end)

  it("has lines in any text file, and none in a binary one", function()
    local project = projects.new { ["query.sql"] = "a\nb\nc\n", ["logo.png"] = "\0a" }
    assert.same({
      { path = "query.sql", old_path = "query.sql",
        hunks = { { old = 2, old_count = 1, new = 2, new_count = 1 } } },
      { path = "logo.png", old_path = "logo.png", hunks = {} },
    }, changed_by(project, [[sed -i s/b/B/ query.sql; printf '\0b' > logo.png]]))
  end)

  it("is none after a commit, or with other line endings", function()
    local project = projects.new { ["a.py"] = "a\nb\n" }
    project:write { ["b.py"] = "c\n" }
    assert.same({}, changed_by(project, [[sed -i 's/$/\r/' a.py; git add -A
      git -c user.name=a -c user.email=a commit -q --amend -m b]]))
  end)

  it("includes a submodule's bump, and the edits inside it", function()
    local library, project = projects.new { ["lib.c"] = "1\n" }, projects.new { ["a.c"] = "" }
    project:expect(0, "git -c protocol.file.allow=always submodule -q add " .. library.folder
      .. " lib")
    assert.same({ "lib/lib.c", "lib" }, paths(changed_by(project,
      "echo 2 > lib/lib.c; git -C lib -c user.name=a -c user.email=a commit -qam b; git add lib")))
  end)

  it("leaves out what the tests write, so that flaky means on the same code", function()
    local suite = script_runner.project()
    local function run(failing)
      suite:shell(("FAIL=%s ordo run --list tests.txt -- sh -c "
        .. [['date +%%N > log.txt; sh check "$@"' - {junit} {tests}]]):format(failing))
      return suite:expect(0, "ordo status").output:match "Flaky.*" or ""
    end
    run "none"
    assert.matches("1  t1\n$", run "t1")
    suite:write { ["expected.txt"] = "new data\n" }
    assert.matches("%(1%):\n +1  t1\n$", run "t2")
  end)

  it("is said to be unknown when git refuses the repository", function()
    local outcome = script_runner.project():expect(0, "GIT_CONFIG_GLOBAL=/dev/null "
      .. "GIT_CONFIG_NOSYSTEM=1 GIT_TEST_ASSUME_DIFFERENT_OWNER=1 ordo run"
        .. script_runner.COMMAND)
    assert.matches("cannot see what changes, since git refuses.*ownership", outcome.errors)
  end)
end)
