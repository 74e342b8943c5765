---Writes a synthetic Python program whose tests really run, as two commits of a git repository.
local lfs = require "lfs"
local measure = require "bench.measure"
local ordo = require "ordo"

local LINES_PER_FUNCTION, CALLS_PER_TEST = 5, 8

local PROJECT = '[project]\nname = "parts"\nversion = "1"\n'
local FUNCTION = "def f%d(x):\n    if x < 0:\n        x = -x\n    x += 0\n    return x + %d\n\n"

---@param path string
---@param pieces string[]
local function write(path, pieces)
  local file <close> = assert(io.open(path, "w"))
  file:write(table.concat(pieces))
end

---@param folder string
---@param size bench.ProjectSize
---@param is_faulty boolean
local function write_sources(folder, size, is_faulty)
  for number = 1, size.files do
    local functions = {}
    for index = 1, size.units // size.files // LINES_PER_FUNCTION do
      functions[index] = FUNCTION:format(index, 0)
    end
    write(("%s/src/parts/part%d.py"):format(folder, number), functions)
  end
  local functions = {}
  for fault = 1, size.faults do
    functions[fault] = FUNCTION:format(fault, is_faulty and 1 or 0)
  end
  write(folder .. "/src/parts/__init__.py", functions)
end

---@param folder string
---@param size bench.ProjectSize
local function write_tests(folder, size)
  local rng, functions = ordo.rng(1), size.units // size.files // LINES_PER_FUNCTION
  for number = 1, size.files do
    local lines = { ("from parts import part%d as part\n"):format(number) }
    for test = 1, size.tests // size.files do
      lines[#lines + 1] = ("def test_%d():\n"):format(test)
      for _ = 1, CALLS_PER_TEST do
        local called, argument = rng:integer(functions), rng:integer(-1, 1)
        lines[#lines + 1] = ("    part.f%d(%d)\n"):format(called, argument)
      end
    end
    write(("%s/tests/test_part%d.py"):format(folder, number), lines)
  end
  local lines = { "import parts, pytest\n",
    ("@pytest.mark.parametrize('x', range(%d))\n"):format(size.cases),
    "def test_many(x):\n    parts.f1(x)\n" }
  for fault = 1, size.faults do
    lines[#lines + 1] = ("def test_%d():\n    assert parts.f%d(0) == 0\n"):format(fault, fault)
  end
  write(folder .. "/tests/test_parts.py", lines)
end

---@param folder string Must not exist yet.
---@param size bench.ProjectSize
return function(folder, size)
  local function git(...)
    assert(measure.output("git", "-C", folder, "-c", "user.name=Ordo", "-c",
      "user.email=ordo@example.invalid", ...))
  end
  for _, path in ipairs { "", "/src", "/src/parts", "/tests" } do
    assert(lfs.mkdir(folder .. path))
  end
  git("init", "--quiet")
  write(folder .. "/pyproject.toml", { PROJECT })
  write_tests(folder, size)
  for _, version in ipairs { "old", "new" } do
    write_sources(folder, size, version == "new")
    git("add", ".")
    git("commit", "--quiet", "--message", version)
    git("tag", version)
  end
end
