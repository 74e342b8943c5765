-- `ordo run` with the real go.
local command = require "ordo.runners.tools.go.command"
local events = require "ordo.runners.tools.go.events"
local files = require "ordo.util.files"
local projects = require "support.projects"

local function read(line)
  local words = {}
  for word in line:gmatch "%S+" do
    words[#words + 1] = word
  end
  return command.read(words)
end

describe("a go test command", function()
  it("has its patterns after the flags and their values", function()
    local found = read "go test -C sub -run ./x -race ./a ./b/... -update -count 1 -args -p 9 c"
    assert.same({ "go", "-C", "sub" }, found.program)
    assert.same({ "./a", "./b/..." }, found.patterns)
    assert.same({ run = "./x", race = "true", count = "1" }, found.flags)
    assert.same({ "-args", "-p", "9", "c" }, found.rest)
    assert.same({ "./..." }, read "go -C=sub test --test.v ./...".patterns)
  end)

  it("is left alone if an unknown flag comes before its patterns", function()
    local found, why = read "go test -novel=secret ./..."
    assert.is_nil(found)
    assert.matches("flag %-novel hides", why)
  end)
end)

describe("the output of go test", function()
  it("gives a verdict for each form of a package's last line", function()
    for line, expected in pairs {
      ["ok  \tshop/a\t0.25s\tcoverage: 5.0% of statements"] = { "shop/a", "pass", 0.25 },
      ["ok  \tshop/a\t(cached)"] = { "shop/a", "pass" },
      ["ok  \tshop/a\t0.01s [no tests to run]"] = { "shop/a", "skip" },
      ["FAIL\tshop/a [build failed]"] = { "shop/a", "fail" },
      ["?   \tshop/a\t[no test files]"] = { "shop/a", "skip" },
      ["\tshop/a\t\tcoverage: 0.0% of statements"] = { "shop/a", "skip" },
      ['{"Action":"output","Package":"shop/a","Output":"FAIL\\tshop/a\\t1.5s\\n"}'] =
        { "shop/a", "fail", 1.5 },
      ["\tshop/empty\t\tok  \tshop/a\t0.5s"] = { "shop/a", "pass", 0.5 },
      ["\tshop/a is mentioned in a log"] = {},
    } do
      assert.same(expected, { events.ending(line) })
    end
  end)
end)

local TEST = [[
%s

package NAME

import ("os"; "testing")

func TestIt(t *testing.T) {
  log, _ := os.OpenFile(os.Getenv("RAN"), os.O_APPEND|os.O_WRONLY, 0)
  log.WriteString("NAME\n")
  if os.Getenv("FAIL") == "NAME" || Price() != 1 { t.Fail() }
}
]]

local function add_package(texts, name, constraint)
  constraint = constraint and "//go:build " .. constraint or ""
  texts[name .. "/x_test.go"] = TEST:format(constraint):gsub("NAME", name)
  texts[name .. "/x.go"] =
    ("%s\n\npackage %s\nfunc Price() int { return 1 }\n"):format(constraint, name)
end

local function module(names)
  local texts = { ["go.mod"] = "module shop\n\ngo 1.18\n", ["none/none.go"] = "package none\n" }
  for _, name in ipairs(names) do
    add_package(texts, name)
  end
  return texts
end

describe("ordo run with go test #tools #unsanitized #needs:go #needs:git", function()
  local GO = " -- go test -vet=off -p 1 ./... -count 1"

  it("starts with the package that failed, and passes the output on", function()
    local shop = projects.new(module { "a", "b" })
    assert.matches("ok  \tshop/a.*FAIL\tshop/b", shop:expect(1, "FAIL=b ordo run" .. GO).output)
    assert.matches('"fail","Package":"shop/b".*"pass","Package":"shop/a"',
      shop:expect(1, "FAIL=b ordo run" .. GO .. " -json").output)
    assert.matches("Failing %(1%):\n  shop/b", shop:expect(0, "ordo status").output)
  end)

  it("moves a package when it changes, or one that it imports", function()
    local texts = module { "a", "b", "c", "d" }
    texts["none/none.go"] = "package none\nfunc One() int { return 1 }\n"
    texts["c/x.go"] = 'package c\nimport "shop/none"\nfunc Price() int { return none.One() }\n'
    local shop = projects.new(texts)
    shop:expect(0, "ordo run" .. GO)
    shop:edit("none/none.go", "return 1", "return 2 - 1")
    assert.matches("^c ", shop:expect(0, "ordo run" .. GO).ran)
    shop:edit("d/x_test.go", "!= 1", "!= 2 - 1")
    assert.matches("^d ", shop:expect(0, "ordo run" .. GO).ran)
  end)

  it("shards the packages that go finds under tags, from a flag or from GOFLAGS", function()
    local texts = module { "a" }
    add_package(texts, "with", "extra")
    add_package(texts, "without", "!extra")
    local shop = projects.new(texts)
    local function shards(prefix, suffix)
      local line = ("for k in 1 2; do %s ordo run --shard $k/2 %s %s || exit; done")
        :format(prefix, GO, suffix)
      return projects.sorted(shop:expect(0, line).ran)
    end
    assert.equal("a without", shards("", ""))
    assert.equal("a with", shards("", "-tags extra"))
    assert.equal("a with", shards("GOFLAGS=-tags=extra", ""))
  end)

  it("finds the modules of a workspace", function()
    local texts = { ["go.work"] = "go 1.18\nuse (\n./a\n./b\n)\n" }
    for _, name in ipairs { "a", "b" } do
      add_package(texts, name)
      texts[name .. "/go.mod"] = ("module shop/%s\ngo 1.18\n"):format(name)
    end
    local shop = projects.new(texts)
    local line = "GOFLAGS= ordo run -- go test -vet=off -p 1 -count=1 ./a/... ./b/..."
    shop:expect(0, line)
    shop:edit("b/x.go", "return 1", "return 2 - 1")
    assert.equal("b a", shop:expect(0, line).ran)
  end)

  it("leaves the whole coverage profile after a failure and after a dry run", function()
    local shop, profile = projects.new(module { "a", "b" }), " -coverprofile=c.out"
    shop:expect(0, "ordo run" .. GO .. profile)
    local whole = projects.sorted(files.read(shop.folder .. "/c.out"))
    shop:edit("b/x.go", "return 1", "return 2")
    shop:expect(1, "ordo run" .. GO .. profile)
    assert.equal("", shop:expect(0, "ordo run --dry-run" .. GO .. profile).ran)
    assert.equal(whole, projects.sorted(files.read(shop.folder .. "/c.out")))
  end)

  it("refuses to shard a command that runs no suite", function()
    local outcome = projects.new(module { "a" }):shell("ordo run --shard 1/2" .. GO .. " -list .")
    assert.not_equal(0, outcome.code)
    assert.matches("`go test %-list` does not run a suite", outcome.errors)
  end)
end)
