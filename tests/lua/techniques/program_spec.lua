local files = require "ordo.util.files"
local host = require "support.host"
local ordo = require "ordo"
local process = require "ordo.util.process"
local studies = require "support.studies"

local TESTS = { "a", "b\n\"é\\", "c" }

local function run(verdicts)
  return { tests = TESTS, verdicts = verdicts, durations = { 0.1 + 0.2, 2, 1 } }
end

local subject = ordo.subject {
  project = "toy", tests = TESTS, coverage = ordo.matrix { { 1 }, { 1, 2, 3 }, {} },
  faults = ordo.matrix { {}, {}, { 1 } }, change = { classes = { "Secret" } }, facts = { key = 1 },
  history = { run { "pass", "fail", "skip" } }, runs = { new = run { "pass", "pass", "fail" } },
}

local function answering(line)
  return ordo.technique {
    name = "mine", command = { "sh", "-c", 'while read -r _; do printf "%s\\n" "$0"; done', line },
  }
end

local function python(source)
  return host.file("mine.py", "import ordo_technique\n" .. source)
end

describe("a technique that is a program", function()
  it("answers with positions, names or scores", function()
    assert.same({ 3, 1, 2 }, answering '{"order": [2, 0, 1]}' (subject):list())
    assert.same({ 3, 2, 1 }, answering [[{"order": ["c", "b\n\"é\\", "a"]}]] (subject):list())
    assert.same({ 3, 2, 1 }, answering '{"scores": [null, -5, 1e-3]}' (subject):list())
    assert.same({ 2, 1, 3 }, answering '{"scores": [1, 1, 1]}' (subject, { ties = "total" }):list())
    local twins = ordo.subject { tests = { "x", "y", "x" } }
    assert.same({ 2, 1, 3 }, answering '{"order": ["y", "x", "x"]}' (twins):list())
  end)

  for line, message in pairs {
    ['{"order": [0, 1]}'] = "2 items for 3 tests",
    ['{"order": [1, 2, 3]}'] = "ordered 3, which is no test .* from 0 to 2",
    ['{"order": [0, 0.5, 1]}'] = "ordered 0.5",
    ['{"order": [0, "a", 1]}'] = "the test 'a' twice",
    ['{"order": "abc"}'] = "expected a list",
    ['{"scores": [1, 2, NaN]}'] = "scored the test 'c' as",
    ['{"scores": [1, 2, "3"]}'] = "scored the test 'c' as",
    ["[0, 1, 2]"] = "printed '%[0, 1, 2%]' %(expected a line of JSON",
  } do
    it("is refused the answer " .. line, function()
      assert.matches("on toy 1, the program of the technique 'mine' .*" .. message,
        host.failure(answering(line), subject))
    end)
  end

  it("cannot have a spare answer taken for the next", function()
    local twice = answering '{"order": [0, 1, 2]}\n{"order": [0, 1, 2]}'
    twice(subject)
    assert.matches("unasked", host.failure(twice, subject))
  end)

  it("is stopped though it never reads a request that fills the pipe", function()
    local large = ordo.subject { tests = { ("x"):rep(1 << 20) } }
    assert.matches("no answer in 0.2 s",
      host.failure(ordo.technique { name = "deaf", command = "sleep 60", timeout = 0.2 }, large))
    assert.matches("exited with status 1",
      host.failure(ordo.technique { name = "gone", command = "false" }, large))
  end)

  it("fails only the cell in which it crashes, hangs or errs, and that is named", function()
    local work = studies.workspace [[
      local mine = ordo.technique {
        name = "mine", command = "sh mine.sh", timeout = 2, options = { act = "string" } }
      local results = ordo.study {
        jobs = 1, subjects = { ordo.subject { project = "p", tests = { "t" } } },
        grid = { act = { "crash", "well", "hang", "err", "again" } },
        run = function(subject, cell) return { first = mine(subject, { act = cell.act })[1] } end }
      print(table.concat(results:column "act", " "))]]
    work:write("mine.sh", [[while read -r line; do case $line in
      *crash*) echo out of cheese >&2; exit 3;; *hang*) sleep 60;; *'"err"'*) echo '{"order":[]}';;
      *) echo '{"order":[0]}';; esac; done]])
    local outcome = work:ordo "study.lua"
    assert.same({ 1, "well again\n" }, { outcome.code, outcome.output })
    assert.matches("act=crash' failed[^\n]*status 3 before it answered: out of cheese",
      outcome.errors)
    assert.matches("act=hang' failed[^\n]*no answer in 2 s", outcome.errors)
    assert.matches("act=err' failed[^\n]*0 items for 1 tests", outcome.errors)
  end)

  it("makes a journal stale when it is edited", function()
    local work = studies.workspace [[
      local mine, two = ordo.technique "sh mine.sh", ordo.subject { tests = { "a", "b" } }
      mine(two)
      local results = ordo.study { run = function() return { first = mine(two)[1] } end }
      print(mine.name, results[1].first)]]
    for first, order in ipairs { "0,1", "1,0" } do
      work:write("mine.sh", ([[while read -r _; do echo '{"order":[%s]}'; done]]):format(order))
      assert.equal(("mine\t%d\n"):format(first), work:succeed("study.lua", "--out", "out").output)
    end
  end)
end)

describe("the Python module #needs:python3 #tools #unsanitized", function()
  -- Orders a subject, and gives what a Python expression of it came to.
  local function observer(expression, description)
    local log = host.folder() .. "/log"
    local mine = ordo.technique(python(([[
calls = 0
def attempt(subject, name):
    try:
        return subject.get(name)
    except LookupError:
        return "hidden"
def order(s):
    global calls
    calls += 1
    open(%q, "w").write(ascii((%s)))
    return range(len(s.tests))
ordo_technique.serve(order=order, %s)]]):format(log, expression, description or "")))
    return function(seen, options)
      mine(seen, options)
      return files.read(log)
    end, mine
  end

  it("gets inputs exactly, in a program that stays alive", function()
    local observe = observer('calls, s.tests, s.options, s.get("coverage"), s.get("durations")',
      'options={"depth": "number"}')
    observe(subject)
    assert.equal([[(2, ['a', 'b\n"\xe9\\', 'c'], {'depth': 3}, ]]
      .. "{'units': ['1', '2', '3'], 'rows': [[0], [0, 1, 2], []]}, [0.30000000000000004, 2, 1])",
      observe(subject, { depth = 3 }))
    local weighing = observer("s.options", 'options={"weights": True}')
    assert.equal("{'weights': [0.5, 1]}", weighing(subject, { weights = ordo.vector { 0.5, 1 } }))
  end)

  it("sees no answer, and the change only if it says so", function()
    local asking = '[attempt(s, name) for name in ("faults", "faults/real", "runs/new", "run", '
      .. '"facts", "change")]'
    local hidden = ("'hidden', "):rep(5)
    assert.equal("[" .. hidden .. "'hidden']", observer(asking)(subject))
    local observe, aware = observer(asking, 'name="aware", needs=["change"]')
    assert.equal("[" .. hidden .. "{'classes': ['Secret']}]", observe(subject))
    assert.same({ "aware", "the change" },
      { aware.name, aware:lacks(ordo.subject { tests = TESTS }) })
  end)

  it("says why a program does not start", function()
    assert.matches("does not start.*No module named 'absent'",
      host.failure(ordo.technique, python "import absent"))
  end)

  it("keeps what the program prints out of its answer", function()
    local path = python [=[
import os
def score(subject):
    print("chatter"), os.write(1, b"more\n")
    return [len(row) for row in subject.get("coverage")["rows"]]
ordo_technique.serve(score=score)]=]
    local outcome = host.run { "-e", ([[print(table.concat(ordo.technique(%q)(ordo.subject {
      coverage = ordo.matrix { { 1 }, { 1, 2 } } }):list()))]]):format(path) }
    assert.same({ "21\n", "chatter\nmore\n" }, { outcome.output, outcome.errors })
  end)

  it("has examples of under 60 lines that compile", function()
    for _, name in ipairs { "lightgbm_ranker", "name_embeddings" } do
      local source = files.read("scripts/examples/" .. name .. ".py")
      assert.is_true(select(2, source:gsub("\n", "")) < 60)
      assert.is_true(process.run({ "python3", "-m", "ast" }, { input = source }).ok)
    end
  end)
end)
