-- Static analysis against the tools that define the answers: javap, JaCoCo and JUnit.
local classpath = require "ordo.read.java.classpath"
local core = require "ordo.core.classfile"
local files = require "ordo.util.files"
local java = require("ordo").java
local jdk = require "support.jdk"
local lists = require "ordo.util.lists"
local names = require "ordo.data.names"
local process = require "ordo.util.process"

local SHOP, SHOP_TESTS = jdk.FIXTURES .. "shop.jar", jdk.FIXTURES .. "shop-tests.jar"

-- For each method of a listing, its calls, lines and number of instructions.
local function parse_javap(listing, class_names)
  local methods, classes, class, method, header = {}, 0, nil, nil, nil
  for line in listing:gmatch "[^\n]+" do
    local descriptor = line:match "^    descriptor: (%(.*)"
    local source_line = line:match "^ +line (%d+):"
    if line:find "^%S.*{$" then
      classes = classes + 1
      class = class_names[classes]
    elseif line:find "^  %S" then
      header = line:match "([^%s(]+)%(" or "<clinit>"
    elseif descriptor then
      local name = header == class:gsub("/", ".") and "<init>" or header
      method = { calls = {}, lines = {}, instructions = 0 }
      methods[("%s.%s:%s"):format(class, name, descriptor)] = method
    elseif source_line then
      method.lines[tonumber(source_line)] = true
    elseif line:find "^ +%d+: %l" then
      method.instructions = method.instructions + 1
      local call = line:gsub('"', ""):match "^ +%d+: invoke.*// %a*Method (.*)"
      method.calls[#method.calls + 1] = call and (call:find "%." and call or class .. "." .. call)
    end
  end
  return methods
end

local function assert_agrees_with_javap(path, javap)
  local loaded, found = core.new(), {}
  classpath.load(loaded, "main", path)
  loaded:finish()
  local classes = loaded:classes(true)
  local instructions = lists.positions(core.method_metrics).instructions
  for _, class in ipairs(classes) do
    for _, method in ipairs(class.methods) do
      found[("%s.%s:%s"):format(class.name, method.name, method.descriptor)] = {
        calls = method.calls, lines = lists.set(method.lines),
        instructions = method.metrics[instructions],
      }
    end
  end
  local class_names = lists.map(classes, function(class) return class.name end)
  local listing =
    jdk.run { javap or "javap", "-p", "-c", "-l", "-s", "-cp", path, table.unpack(class_names) }
  local expected = parse_javap(listing, class_names)
  assert.same(lists.sorted_keys(expected), lists.sorted_keys(found))
  for name, method in pairs(expected) do
    assert.same(method, found[name], name)
  end
end

jdk.describe("static analysis", function()
  local oracles

  lazy_setup(function()
    local jars = jdk.jars() .. "/*"
    oracles = jdk.compile(jdk.FIXTURES .. "oracles", { "-cp", jars }) .. ":" .. jars
  end)

  local function assert_agrees_with_jacoco(path, excess)
    local report = jdk.run { "java", "-cp", oracles, "JacocoCounters", path }
    local expected, found = {}, {}
    for class, method, descriptor, complexity in report:gmatch "(%S+) (%S+) (%S+) (%d+)" do
      local name = names.java.bytecode_method(class, method, descriptor)
      expected[name] = tonumber(complexity) - (excess and excess[name] or 0)
    end
    local metrics = java.analyse { classes = path }:metrics "method"
    for row, name in ipairs(metrics.names) do
      found[name] = metrics.values.complexity[row]
    end
    assert.is_true(metrics.rows > 0)
    assert.same(expected, found)
  end

  local function assert_agrees_with_junit(main, tests)
    local class_path = table.concat({ oracles, main, tests }, ":")
    local report, expected = jdk.run { "java", "-cp", class_path, "JunitDiscovery", tests }, {}
    for test in report:gmatch "\nfound (%S+)" do
      expected[test] = true
    end
    assert.is_not_nil(next(expected))
    assert.same(expected, lists.set(java.analyse { classes = main, test_classes = tests }:tests()))
  end

  -- Class file versions 45 (with jsr and ret), 50 and 52.
  for _, library in ipairs { "commons-logging-1.0.4", "commons-lang3-3.4", "commons-io-2.11.0" } do
    it("has javap's calls and lines for " .. library, function()
      assert_agrees_with_javap(("%s/%s.jar"):format(jdk.jars(), library))
    end)

    it("has JaCoCo's methods and complexity for " .. library, function()
      assert_agrees_with_jacoco(("%s/%s.jar"):format(jdk.jars(), library))
    end)
  end

  it("agrees with javap and JaCoCo for each installed compiler from Java 17 on", function()
    local compilers = { [files.absolute(process.find "javac")] = true }
    if files.is_folder "/usr/lib/jvm" then
      for _, name in ipairs(files.list "/usr/lib/jvm") do
        local javac = ("/usr/lib/jvm/%s/bin/javac"):format(name)
        if files.is_file(javac) and tonumber(name:match "%d+" or 0) >= 17 then
          compilers[files.absolute(javac)] = true
        end
      end
    end
    for javac in pairs(compilers) do
      local classes = jdk.compile(jdk.FIXTURES .. "main/shop", { javac = javac })
      assert_agrees_with_javap(classes, (javac:gsub("c$", "p")))
      -- JaCoCo counts the null check that closes a resource before an early return.
      assert_agrees_with_jacoco(classes, { ["shop.Constructs#first(java.io.File)"] = 1 })
    end
  end)

  it("finds the tests that JUnit finds", function()
    assert_agrees_with_junit(SHOP, SHOP_TESTS)
    local lang = jdk.jars() .. "/commons-lang3-3.4"
    assert_agrees_with_junit(lang .. ".jar", lang .. "-tests.jar")
  end)

  it("gives the same for the example's sources as for its stored jars", function()
    local main, tests = jdk.compile_shop()
    local fresh = java.analyse { classes = main, test_classes = tests }:coverage()
    local stored = java.analyse { classes = SHOP, test_classes = SHOP_TESTS }:coverage()
    assert.same(stored:tests(), fresh:tests())
    assert.same(stored:units(), fresh:units())
    assert.same(stored:row_counts(), fresh:row_counts())
  end)
end)
