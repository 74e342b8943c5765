-- `ordo run` with the real CTest, go and actionlint.
local files = require "ordo.util.files"
local projects = require "support.projects"

projects.describe("ctest", "ordo run with CTest", function()
  it("starts with a failure, after the tests that it needs", function()
    local suite = projects.new {
      [".gitignore"] = "build\n",
      check = 'echo $1 >> $RAN; test "$FAIL" != $1\n',
      ["CMakeLists.txt"] = [[
        cmake_minimum_required(VERSION 3.21)
        project(shop NONE)
        enable_testing()
        foreach(name a b setup needed c off)
          add_test(NAME ${name} COMMAND sh ${CMAKE_SOURCE_DIR}/check ${name})
        endforeach()
        set_tests_properties(setup PROPERTIES FIXTURES_SETUP data)
        set_tests_properties(c PROPERTIES FIXTURES_REQUIRED data DEPENDS needed)
        set_tests_properties(off PROPERTIES DISABLED ON)]],
    }
    suite:expect(0, "cmake -B build")
    assert.equal("a b setup needed c",
      suite:expect(8, "FAIL=c ordo run -- ctest --test-dir build").ran)
    assert.matches("^setup needed c %a %a$",
      suite:expect(8, "FAIL=c ordo run -- ctest", "build").ran)
    assert.equal("b", suite:expect(0, "ordo run -- ctest -R '^b'", "build").ran)
    local shards =
      suite:expect(0, "ordo run --shard 1/2 -- ctest && ordo run --shard 2/2 -- ctest", "build")
    assert.equal("a b c needed setup", projects.sorted(shards.ran))
  end)
end)

projects.describe("go", "ordo run with go test", function()
  it("starts with the package that failed, and passes the output on", function()
    local texts = { ["go.mod"] = "module shop\n\ngo 1.18\n", ["none/none.go"] = "package none\n" }
    for _, name in ipairs { "a", "b" } do
      texts[name .. "/x_test.go"] = ([[
        package NAME
        import ("os"; "testing")
        func TestIt(t *testing.T) { if os.Getenv("FAIL") == "NAME" { t.Fail() } }
      ]]):gsub("NAME", name)
    end
    local suite, command = projects.new(texts), " -- go test -vet=off ./... -count 1"
    assert.matches("ok  \tshop/a.*FAIL\tshop/b",
      suite:expect(1, "FAIL=b ordo run" .. command).output)
    assert.matches("FAIL\tshop/b.*ok  \tshop/a",
      suite:expect(1, "FAIL=b ordo run" .. command).output)
    assert.matches("go: 3 tests.*Failing %(1%):\n  shop/b", suite:expect(0, "ordo status").output)
  end)
end)

projects.describe("actionlint", "the manual's workflow", function()
  it("passes actionlint", function()
    local workflow = files.read "docs/run.md":match "```yaml\n(.-)```"
    assert.equal("", projects.new { ["ci.yml"] = workflow }:expect(0, "actionlint ci.yml").output)
  end)
end)
