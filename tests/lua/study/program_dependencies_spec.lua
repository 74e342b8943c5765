-- When the cells of a technique that is a program are reused.
local files = require "ordo.util.files"
local studies = require "support.studies"

local SCRIPT = [[
local mine, two = ordo.technique(%s), ordo.subject { tests = { "a", "b" } }
local function run() return { first = mine(two)[1] } end
print(ordo.study { grid = { n = 2 }, run = run }[1].first)
]]

-- A study whose Python technique runs test 1 or 2 first, as an expression says.
local function python_study(expression, description)
  local work = studies.workspace(SCRIPT:format '"mine.py"')
  work:write("mine.py", ([[
import early, glob, importlib, os, pathlib, sqlite3, subprocess
import ordo_technique
def optional(name):
    try:
        return importlib.import_module(name).N
    except ImportError:
        return 1
ordo_technique.serve(score=lambda _: [1.5, float(%s)], %s)]]):format(expression, description or ""))
  for _, module in ipairs { "early.py", "late.py", "pkg/inner.py" } do
    work:write(module, "N = 1")
  end
  work:write("data/n.txt", "1")
  return work
end

local function run(work, ...)
  local outcome = work:succeed("study.lua", "--out", "out", "--jobs", "1", ...)
  return tonumber(outcome.output), tonumber(outcome.errors:match "reused (%d+)"), outcome.errors
end

local function writing(path, text)
  return function(work) work:write(path, text) end
end

describe("the cells of a Python technique #needs:python3 #slow #unsanitized", function()
  for expression, change in pairs {
    ["early.N"] = writing("early.py", "N = 2"),
    ["optional('late')"] = writing("late.py", "N = 2"),
    ["optional('pkg.inner')"] = writing("pkg/inner.py", "N = 2"),
    ["optional('absent')"] = writing("absent.py", "N = 2"),
    ["pathlib.Path('data/n.txt').read_text()"] = writing("data/n.txt", "2"),
    ["len(glob.glob('data/*'))"] = writing("data/more.txt", ""),
    ["1 + os.path.exists('flag')"] = writing("flag", ""),
    ["os.getenv('LEVEL', 1)"] = function(work) work.environment = { LEVEL = "2" } end,
  } do
    it("are reused until " .. expression .. " changes", function()
      local work = python_study(expression)
      assert.equal(1, (run(work)))
      work:write("unrelated.txt", "")
      assert.same({ 1, 2 }, { table.unpack({ run(work) }, 1, 2) })
      change(work)
      assert.same({ 2, 0 }, { table.unpack({ run(work) }, 1, 2) })
    end)
  end

  it("run again if it starts another program, unless it lists its inputs", function()
    local expression = "subprocess.check_output(['cat', 'data/n.txt'])"
    local work = python_study(expression)
    run(work)
    assert.matches("'mine' starts other programs.*reused 0 of 2", select(3, run(work)))
    assert.equal(2, (select(2, run(work, "--keep-journal"))))

    work = python_study(expression, 'inputs=["data"]')
    run(work)
    assert.equal(2, (select(2, run(work))))
    work:write("data/n.txt", "2")
    assert.equal(2, (run(work)))
  end)

  it("are packed with all that it loaded", function()
    local work = python_study "optional('pkg.inner') * int(open('data/n.txt').read())"
    work:succeed("pack", "package", "study.lua")
    local packed = {}
    for path in pairs(work:tree "package/study") do
      packed[#packed + 1] = path
    end
    table.sort(packed)
    assert.same({ "data/n.txt", "early.py", "mine.py", "pkg/inner.py", "study.lua" }, packed)
    assert.not_matches("lib/python", work:read "package/manifest.json")
  end)
end)

describe("the cells of a program that cannot be watched #unsanitized", function()
  local function shell_study(fields)
    local work = studies.workspace(SCRIPT:format(fields))
    work:write("mine.sh", 'while read -r _; do cat answer; done')
    work:write("answer", '{"order": [0, 1]}\n')
    return work
  end

  it("always run again", function()
    local work = shell_study '"sh mine.sh"'
    run(work)
    work:write("answer", '{"order": [1, 0]}\n')
    assert.same({ 2, 0 }, { table.unpack({ run(work) }, 1, 2) })
  end)

  it("are reused while the inputs that it lists are the same", function()
    local work = shell_study '{ name = "m", command = "sh mine.sh", inputs = { "answer" } }'
    run(work)
    assert.equal(2, (select(2, run(work))))
    work:write("answer", '{"order": [1, 0]}\n')
    assert.equal(2, (run(work)))
    files.remove(work:path "answer")
    assert.matches("cannot find answer", work:refusal "study.lua")
  end)

  it("are merged from the latest run of each shard, and not reused after that", function()
    local work = shell_study '"sh mine.sh"'
    local function run_shards(order)
      work:write("answer", ('{"order": [%s]}\n'):format(order))
      run(work, "--shard", "1/2")
      run(work, "--shard", "2/2")
    end
    run_shards "0, 1"
    run_shards "1, 0"
    local merged = work:succeed("merge", "out")
    assert.equal("2\n", merged.output)
    assert.matches("reused 2 of 2", merged.errors)
    run_shards "0, 1"
    assert.equal("1\n", work:succeed("merge", "out").output)
  end)
end)
