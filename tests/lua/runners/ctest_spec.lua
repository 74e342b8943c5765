-- `ordo run` with the real CTest: whichever version is first on the PATH.
local files = require "ordo.util.files"
local projects = require "support.projects"

-- A test writes its word to $RAN, and fails if $FAIL is that word. `dirty` breaks a later `clean`.
local CHECK = [[
echo $1 >> $RAN
case $1 in
  dirty) touch dirt ;;
  clean) test ! -e dirt || { rm dirt; exit 1; } ;;
esac
test "$FAIL" != $1
]]

local function configured(body, more)
  local texts = more or {}
  texts[".gitignore"], texts.check = "build\n", CHECK
  texts["CMakeLists.txt"] = [[
    cmake_minimum_required(VERSION 3.21)
    project(shop NONE)
    enable_testing()
    function(checks)
      foreach(name ${ARGN})
        add_test(NAME ${name} COMMAND sh ${CMAKE_SOURCE_DIR}/check ${name})
      endforeach()
    endfunction()
  ]] .. body
  local project = projects.new(texts)
  project:expect(0, "cmake -B build")
  return project
end

local function in_shards(project, count, command)
  local line = ("for k in $(seq %d); do ordo run --shard $k/%d -- %s || exit; done")
    :format(count, count, command)
  return projects.sorted(project:expect(0, line, "build").ran)
end

describe("ordo run with CTest #tools #unsanitized #needs:ctest #needs:git", function()
  local RUN = "ordo run -- ctest"

  it("starts with a failure, after the tests that it needs", function()
    local shop = configured [[
      checks(a b setup needed c off)
      set_tests_properties(setup PROPERTIES FIXTURES_SETUP data)
      set_tests_properties(c PROPERTIES FIXTURES_REQUIRED data DEPENDS needed)
      set_tests_properties(off PROPERTIES DISABLED ON)]]
    assert.equal("a b setup needed c", shop:expect(8, "FAIL=c " .. RUN .. " --test-dir build").ran)
    assert.matches("^%a+ %a+ c [ab] [ab]", shop:expect(8, "FAIL=c " .. RUN, "build").ran)
    shop:expect(0, RUN, "build")
    assert.equal("b", shop:expect(0, RUN .. " -R '^b'", "build").ran)
    assert.equal("a b c needed setup", in_shards(shop, 2, "ctest"))
  end)

  it("keeps the places that COST gives, and CTest's own file of costs", function()
    local shop = configured [[
      checks(last a b first)
      set_tests_properties(first PROPERTIES COST 5)
      set_tests_properties(last PROPERTIES COST -1)]]
    local costs = shop.folder .. "/build/Testing/Temporary/CTestCostData.txt"
    assert.equal("first a b last", shop:expect(8, "FAIL=b " .. RUN, "build").ran)
    assert.matches("^first b a last", shop:expect(8, "FAIL=b " .. RUN, "build").ran)
    assert.matches("\na %d 0[.\n]", "\n" .. files.read(costs))
  end)

  it("shards tests of any name, under CTest's own filters", function()
    local shop = projects.new { check = CHECK, ["build/CTestTestfile.cmake"] = [==[
      add_test("parse" sh ../check a)
      add_test("parse;empty" sh ../check b)
      add_test("open [" sh ../check c)
      add_test([=[${x} "quoted" \ ]=] sh ../check d)
      add_test("twice" sh ../check e)
      add_test("twice" sh ../check f)
      set_tests_properties("parse" "twice" PROPERTIES LABELS quick)]==] }
    assert.equal("a b c d e f", in_shards(shop, 3, "ctest"))
    assert.equal("a b c d e f", in_shards(shop, 2, "ctest -j2"))
    assert.equal("c d e f", in_shards(shop, 2, "ctest -E parse"))
    assert.equal("a e f", in_shards(shop, 2, "ctest -L quick"))
    assert.equal("b c d", in_shards(shop, 2, "ctest -I 2,4"))
  end)

  it("leaves --rerun-failed the test that failed in a shard", function()
    local shop = configured "checks(a b c d)"
    shop:shell("for k in 1 2; do FAIL=d ordo run --shard $k/2 -- ctest; done", "build")
    assert.equal("d", shop:expect(0, "ctest --rerun-failed", "build").ran)
    assert.equal("d", shop:expect(0, RUN .. " --rerun-failed", "build").ran)
    local refused = shop:shell("ordo run --shard 1/2 -- ctest --rerun-failed", "build")
    assert.matches("%-%-rerun%-failed chooses the tests", refused.errors)
    assert.equal("", refused.ran)
  end)

  it("gives CTest's verdict, report and list of failures when the order is to blame", function()
    local shop, line = configured "checks(clean dirty)", RUN .. " --output-junit report.xml"
    shop:expect(8, "FAIL=dirty " .. line .. "; code=$?; rm dirt Testing/*/*Failed.log; exit $code",
      "build")
    assert.matches("^dirty clean .*clean dirty$", shop:expect(0, line, "build").ran)
    assert.matches('tests="2"%s+failures="0"', files.read(shop.folder .. "/build/report.xml"))
    assert.is_false(files.is_file(shop.folder .. "/build/Testing/Temporary/LastTestsFailed.log"))
  end)

  it("finds relative paths from the build folder, or keeps CTest's order", function()
    local shop = configured("checks(a b)", {
      ["gpus.json"] = '{"version":{"major":1,"minor":0},"local":[{"gpus":[{"id":"0"}]}]}',
    })
    local line = "FAIL=b " .. RUN .. " --test-dir build --resource-spec-file ../gpus.json"
    shop:expect(8, line)
    assert.matches("^b a", shop:expect(8, line).ran)
    shop:expect(0, "echo 'set(CTEST_RESOURCE_SPEC_FILE ../gpus.json)' >> build/CTestTestfile.cmake")
    assert.matches("^b a", shop:expect(8, "FAIL=b " .. RUN, "build").ran)
    shop:write { ["build/CTestCustom.cmake"] = 'set(CTEST_CUSTOM_PRE_TEST "sh ../check pre")' }
    local kept = shop:expect(8, line)
    assert.equal("pre a b", kept.ran)
    assert.matches("CTestCustom.cmake may run commands", kept.errors)
  end)

  it("records a preset's tests, and leaves alone what it does not know", function()
    local shop = configured("checks(a b c)", { ["CMakePresets.json"] = [[{ "version": 3,
      "configurePresets": [{ "name": "p", "binaryDir": "build" }],
      "testPresets": [{ "name": "p", "configurePreset": "p",
                        "filter": { "exclude": { "name": "a" } } }] }]] })
    assert.equal("b c", shop:expect(8, "FAIL=c " .. RUN .. " --preset p").ran)
    assert.matches("Failing %(1%):\n  c", shop:expect(0, "ordo status").output)
    local alone = shop:expect(0, RUN .. " -F", "build")
    assert.equal("a b c", alone.ran)
    assert.matches("option %-F is not known", alone.errors)
  end)

  it("takes a test that passes on another try for flaky", function()
    local shop = configured "checks(dirty clean)"
    assert.equal("dirty clean clean", shop:expect(0, RUN .. " --repeat until-pass:2", "build").ran)
    assert.matches("Flaky[^\n]*\n +1  clean\n", shop:expect(0, "ordo status").output)
  end)

  it("counts a missing program as a failure, and keeps the log through a dry run", function()
    local shop = configured "checks(a)\nadd_test(NAME gone COMMAND no-such-program)"
    local log = shop.folder .. "/build/Testing/Temporary/LastTest.log"
    shop:expect(8, RUN, "build")
    assert.matches("Failing %(1%):\n  gone", shop:expect(0, "ordo status").output)
    local before = files.read(log)
    assert.equal("", shop:expect(0, "ordo run --dry-run -- ctest", "build").ran)
    assert.equal(before, files.read(log))
  end)
end)
