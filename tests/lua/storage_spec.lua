local container = require "ordo.util.container"
local files = require "ordo.util.files"
local host = require "support.host"
local lists = require "ordo.util.lists"
local ordo = require "ordo"
local toy = require "support.toy"
local value = require "ordo.core.value"

local function cells(matrix)
  local rows = lists.map(lists.range((matrix:size())), function(test) return matrix:row(test) end)
  return { rows = rows, tests = matrix:tests(), units = matrix:units(), about = matrix:about() }
end

local function everything(subject)
  return {
    subject.project, subject.version, subject:tests(), subject:new_tests(), subject:change(),
    cells(subject:coverage()), cells(subject:coverage { release = "new" }),
    cells(subject:coverage { source = "static", unit = "method" }), cells(subject:faults()),
    cells(subject:faults "mutant"), subject:metrics(), subject:warnings(), subject:run "old",
    subject:run "new", subject:earlier_faults(), subject:facts(), subject:joins(),
  }
end

describe("a stored subject", function()
  it("opens as it was saved, and saves as the same bytes", function()
    local first, second = toy():save(host.folder()), host.folder()
    local opened = ordo.corpus(first)[1]
    assert.same(everything(toy()), everything(opened))
    assert.equal(files.read(first), files.read(opened:save(second)))
  end)

  it("of format version 1 or 3 opens whole", function()
    for _, version in ipairs { 1, 3 } do
      local released = ordo.corpus(("tests/fixtures/stored/subject-v%d.ordo"):format(version))[1]
      assert.same(everything(toy()), everything(released))
    end
  end)

  it("keeps its history, from either version of the format", function()
    local tests = { "p.CalcTest#add", "p.CalcTest#divide", "p.ParserTest#parse" }
    local expected = {
      { tests = tests, verdicts = { "pass", "fail", false }, durations = { 1 / 3, 0.25, false },
        traces = { [2] = "at p.Calc" } },
      { tests = tests, verdicts = { "skip", "pass", "timeout" }, durations = { 0, 2, 60 },
        traces = {} },
    }
    for version = 1, 2 do
      local opened = ordo.corpus(("tests/fixtures/stored/history-v%d.ordo"):format(version))[1]
      assert.same(expected, lists.copy(opened:history()))
      assert.same(expected, lists.copy(ordo.corpus(opened:save(host.folder()))[1]:history()))
    end
  end)

  it("is refused after any flipped bit or lost tail", function()
    local path = toy():save(host.folder())
    local bytes = files.read(path)
    local function assert_refused(damaged)
      local file <close> = files.open(path, "wb")
      file:write(damaged):flush()
      assert.matches("damaged", host.failure(function() return ordo.corpus(path)[1]:tests() end))
    end
    for at = 1, #bytes do
      local flipped = string.char(bytes:byte(at) ~ 1 << at % 8)
      assert_refused(bytes:sub(1, at - 1) .. flipped .. bytes:sub(at + 1))
      if at % 97 == 0 then
        assert_refused(bytes:sub(1, at - 1))
      end
    end
  end)

  it("of a later format version asks for an upgrade", function()
    local path = host.folder() .. "/later.ordo"
    container.write(path, { kind = "subject", version = 99 }, {}, {})
    assert.matches("version 99 .*upgrade Ordo", host.failure(ordo.corpus, path))
  end)

  it("stays in its folder whatever its name, and sorts by version", function()
    local folder = host.folder()
    for _, version in ipairs { "1.10", "1.9", "../x" } do
      ordo.subject { project = ".a/b", version = version, tests = { "t" } }:save(folder)
    end
    assert.same({ "../x", "1.9", "1.10" },
      lists.map(ordo.corpus(folder), function(subject) return subject.version end))
  end)

  it("is kept when writing over it fails", function()
    local folder = host.folder()
    local path = toy():save(folder)
    local before = files.read(path)
    local code = ("ordo.subject { project = 'toy', version = '1.0-1.1', tests = {} }:save %q")
      :format(folder)
    -- A limit of 0 on file size stands in for a full disk; the message goes through a pipe.
    local outcome = require "ordo.util.process".run {
      "sh", "-c", 'trap "" XFSZ; (ulimit -f 0; exec "$0" -e "$1") 2>&1 | cat',
      require "ordo.util.places".executable(), code,
    }
    assert.matches("cannot write .*toy@1.0%-1.1.ordo", outcome.output)
    assert.equal(before, files.read(path))
    assert.equal(1, #files.list(folder))
  end)
end)

describe("a corpus", function()
  it("stays whole when an import into it is killed, and ends the same", function()
    local rng, rows = ordo.rng(9), {}
    for test = 1, 3000 do
      rows[test] = table.concat(rng:sample(lists.range(400), 20), " ")
    end
    local coverage = host.file("coverage.txt", table.concat(rows, "\n"))
    local function import(folder, timeout)
      return host.run({
        "import", "--coverage", coverage, "--project", "p", "--version", "1", "--out", folder,
      }, { timeout = timeout })
    end
    local undisturbed, disturbed = host.folder(), host.folder()
    local seconds = import(undisturbed).seconds
    local expected = files.read(undisturbed .. "/p@1.ordo")

    toy():save(disturbed)
    for _ = 1, 12 do
      import(disturbed, seconds * rng:float() * 1.2)
      for _, subject in ipairs(ordo.corpus(disturbed)) do
        assert.equal(subject.project == "p" and 3000 or 4, #subject:tests())
      end
    end
    assert.is_true(import(disturbed).ok)
    assert(expected == files.read(disturbed .. "/p@1.ordo"))
  end)

  it("says what it expected of a name or folder", function()
    assert.matches("unknown corpus 'no/such'", host.failure(ordo.corpus, "no/such"))
    assert.matches("holds no usable subject", host.failure(ordo.corpus, host.folder()))
  end)
end)

describe("stored values", function()
  it("come back exactly", function()
    local data = {
      1, 1.0, -0.1, math.mininteger, math.huge, "\0\255", { [7] = false, [-1] = {} }, key = true,
    }
    local back = value.unpack(value.pack(data))
    assert.same(data, back)
    assert.same({ "integer", "float" }, { math.type(back[1]), math.type(back[2]) })
  end)

  it("refuse cycles and functions", function()
    local cycle = {}
    cycle[1] = cycle
    assert.matches("nested over 64 deep", host.failure(value.pack, cycle))
    assert.matches("cannot store a function", host.failure(value.pack, { print }))
  end)
end)
