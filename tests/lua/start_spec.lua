local deferred = require "ordo.util.deferred"
local host = require "support.host"
local lists = require "ordo.util.lists"
local process = require "ordo.util.process"

describe("a module with deferred parts", function()
  local module, ran
  before_each(function()
    module, ran = { ready = 0 }, {}
    deferred.parts(module, lists.map({ "a", "b", "c" }, function(name)
      return function()
        ran[#ran + 1] = name
        module[name] = name:upper()
      end
    end))
  end)

  it("loads each part once, and none beyond the one that is asked for", function()
    assert.same({ 0, {} }, { module.ready, ran })
    assert.same({ "B", "A" }, { module.b, module.a })
    assert.same({ "a", "b" }, ran)
    assert.is_nil(module.absent)
    assert.same({ "a", "b", "c" }, ran)
    assert.is_true(collectgarbage "isrunning")
  end)

  it("shows every field to pairs", function()
    assert.same({ "a", "b", "c", "ready" }, lists.sorted_keys(module))
  end)

  it("keeps a field that was set before its part was loaded", function()
    module.b = "mine"
    assert.same({ "C", "mine" }, { module.c, module.b })
  end)

  it("tries a part again after an error", function()
    local fragile, tries = {}, 0
    deferred.parts(fragile, { function()
      tries = tries + 1
      fragile.value = tries > 1 and 7 or error "interrupted"
    end })
    assert.matches("interrupted", host.failure(function() return fragile.value end))
    assert.is_true(collectgarbage "isrunning")
    assert.equal(7, fragile.value)
  end)
end)

describe("the parts of ordo", function()
  local function printed(code)
    local outcome = host.run { "-e", code }
    return outcome.output .. outcome.errors
  end

  it("find the built-in techniques, whichever name is used first", function()
    assert.equal("total\n", printed 'print(ordo.find_techniques "total"[1].name)')
    assert.equal("ekstazi\n", printed 'print(ordo.selector "ekstazi".name)')
    assert.equal("total\n", printed 'print(ordo.tiers { within = "total" }.name)')
  end)

  it("give a whole subject when reading is all that a script has done", function()
    local ordo = require "ordo"
    local path = ordo.subject { project = "p", version = "1", coverage = ordo.matrix { { 1 } } }
      :save(host.folder())
    local code = "local s = ordo.read(%q); print(s.name, s:has('suspects', 'BF'))"
    assert.equal("p 1\tfalse\n", printed(code:format(path)))
  end)
end)

describe("ordo completion", function()
  local folder = host.file("study.lua", ""):match "(.*)/"
  local script = host.file("ordo.bash", host.run { "completion", "bash" }.output)

  local function completions(line)
    local ask = [[source "$0"; COMP_WORDS=($1); COMP_CWORD=$((${#COMP_WORDS[@]} - 1))
      _ordo; echo "${COMPREPLY[@]}" | xargs -n 1 | sort | xargs]]
    local outcome = process.run({ "bash", "-c", ask, script, line }, { folder = folder })
    return outcome.output .. outcome.errors
  end

  it("makes bash offer commands, scripts, flags and their choices", function()
    assert.equal("status study.lua\n", completions "ordo st")
    assert.equal("--class\n", completions "ordo new --c")
    assert.equal("ieee\n", completions "ordo new --class i")
  end)

  it("makes fish offer the same #needs:fish", function()
    local ask = "source; complete -C 'ordo st' | cut -f 1 | sort; complete -C 'ordo new --class i'"
    local outcome = process.run({ "fish", "--no-config", "-c", ask }, {
      folder = folder, input = host.run { "completion", "fish" }.output,
      environment = { HOME = host.folder() },
    })
    assert.equal("status\nstudy.lua\nieee\n", outcome.output:gsub("\t[^\n]*", "") .. outcome.errors)
  end)
end)
