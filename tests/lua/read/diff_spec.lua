local files = require "ordo.util.files"
local host = require "support.host"
local lists = require "ordo.util.lists"
local ordo = require "ordo"
local process = require "ordo.util.process"
local reports = require "support.reports"

-- The changed files, then each changed line as PATH:LINE.
local function changed(text, side)
  local change = reports.read_text(text, { side = side }).value
  local found = lists.copy(change.classes)
  table.sort(found)
  for _, place in ipairs(change.places) do
    for line = place.line, place.last_line do
      found[#found + 1] = place.path .. ":" .. line
    end
  end
  return found
end

describe("a diff that git wrote #needs:git", function()
  local folder
  -- The dates decide the order of commits on different branches.
  local environment = {
    GIT_CONFIG_GLOBAL = "/dev/null", GIT_AUTHOR_DATE = "2024-01-01T00:00:00Z",
    GIT_COMMITTER_DATE = "2024-01-01T00:00:00Z",
  }
  local function git(...)
    local outcome = process.run({ "git", "-c", "user.name=Ordo", "-c", "user.email=ordo@", ... },
      { folder = folder, environment = environment })
    assert(outcome.ok, outcome.errors)
    return outcome.output
  end
  local function commit(path, lines, message)
    files.write(folder .. "/" .. path, table.concat(lines, "\n") .. "\n")
    git("add", ".")
    git("commit", "-m", message or "Change")
  end
  before_each(function()
    folder = host.folder()
    git "init"
    files.make_folder(folder .. "/a")
  end)

  it("is the same under any prefix, quoting or colour", function()
    local path = 'a/caf\u{e9} "x" y.py'
    commit(path, { "1", "two\rhalves", "-- 3", "4" })
    commit(path, { "1", "two\rhalves", "++ 3", "4" })
    for _, flags in ipairs {
      {}, { "--no-prefix" }, { "--src-prefix=old/", "--dst-prefix=new/x/" }, { "--color=always" },
      { "-U0" }, { "--stat", "-p" }, { "-R" },
    } do
      assert.same({ path, path .. ":3" }, changed(git("diff", "HEAD~", table.unpack(flags))))
    end
    assert.same({ path, path .. ":3" }, changed(git("-c", "diff.mnemonicPrefix", "diff", "HEAD~")))
  end)

  it("names a renamed file as each side has it", function()
    commit("a/old name.py", { "1" })
    git("mv", "a/old name.py", "new.py")
    assert.same({ "new.py" }, changed(git("diff", "--cached")))
    assert.same({ "a/old name.py" }, changed(git("diff", "--cached"), "old"))
  end)

  it("follows lines through a log or mailed patches", function()
    commit("x.py", { "a", "b", "c", "d", "e", "f" })
    commit("x.py", { "a", "b", "c", "d", "E", "f" }, "Quote a patch\n\n--- a/y.py\nis gone")
    commit("x.py", { "A", "A2", "A3", "b", "c", "d", "E", "f" })
    for _, text in ipairs {
      git("log", "-p", "-2"), git("log", "-p", "-2", "--reverse"),
      git("log", "-p", "-2", "--oneline", "--color=always"), git("format-patch", "--stdout", "-2"),
      git("log", "-p", "-2", "--graph"), git("log", "-p", "-2", "--graph", "--oneline"),
    } do
      assert.same({ "x.py", "x.py:1", "x.py:2", "x.py:3", "x.py:7" }, changed(text))
      assert.same({ "x.py", "x.py:1", "x.py:5" }, changed(text, "old"))
    end
  end)

  it("is the same with the graph of branches and merges beside it", function()
    local rng, branches = ordo.rng(1), { "b1", "b2", "b3", "b4" }
    commit("first.c", { "/*", " * a", "* b" })
    for _, branch in ipairs(branches) do
      git("branch", branch)
    end
    for step = 1, 24 do
      local chosen = rng:sample(branches, 2 + step % 2)
      git("checkout", chosen[1])
      if step % 4 >= 2 then
        git("merge", "--no-ff", "--no-edit", table.unpack(chosen, 2))
      end
      commit(chosen[1] .. ".c", { "/*", " * a", "* " .. step }, "* Star\n\n* abcdef12 too")
    end
    for _, flag in ipairs { "--oneline", "--stat", "--color=always" } do
      assert.same(changed(git("log", "-p", "--all", "--topo-order", flag)),
        changed(git("log", "-p", "--all", "--graph", flag)))
    end
  end)
end)

describe("a diff of two folders", function()
  it("loses their names", function()
    assert.same({ "p/x.c", "p/x.c:2" }, changed("diff -ru v1/p/x.c v2/p/x.c\n"
      .. "--- v1/p/x.c\t2024-01-01\n+++ v2/p/x.c\t2024-01-02\n@@ -1,2 +1,2 @@\n a\n-b\n+c\n"))
  end)

  it("says where it is cut short", function()
    assert.matches("ends early", host.failure(ordo.read,
      host.file("x.diff", "--- a/x\n+++ b/x\n@@ -1,2 +1,2 @@\n a\n")))
  end)
end)
