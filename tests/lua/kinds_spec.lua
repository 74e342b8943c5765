local fail = require "ordo.util.fail"
local files = require "ordo.util.files"
local host = require "support.host"
local lists = require "ordo.util.lists"
local ordo = require "ordo"

describe("a kind of data added from outside", function()
  local TESTS = { "p.A#a", "p.A#b", "p.B#c" }

  ordo.kind {
    name = "test_lines",
    check = function(lines, tests)
      return #lines == #tests and lines or fail "test_lines needs a count for each test"
    end,
    pack = function(lines) return table.concat(lines, " ") end,
    unpack = function(stored)
      local lines = {}
      for count in stored:gmatch "%d+" do lines[#lines + 1] = tonumber(count) end
      return lines
    end,
    narrow = function(lines, groups)
      return lists.map(groups, function(group) return lists.sum(lists.pick(lines, group)) end)
    end,
    visible = true,
  }
  ordo.kind { name = "flaky_causes" }

  local subject = ordo.subject {
    tests = TESTS, test_lines = { 1, 2, 4 },
    flaky_causes = ordo.matrix({ { 1 } }, { tests = { "p.A#b" } }),
  }

  it("is checked", function()
    assert.matches("a count for each test",
      host.failure(ordo.subject, { tests = TESTS, test_lines = { 1 } }))
    assert.matches("has 'faults' already", host.failure(ordo.kind, { name = "faults" }))
  end)

  it("is stored, and narrowed to a view", function()
    local scratch <close> = files.scratch()
    local classes = ordo.corpus(subject:save(scratch.path))[1]:view { by = "class" }
    assert.same({ 3, 4 }, classes:get "test_lines")
    assert.same({ 1 }, classes:get "flaky_causes":column(1))
  end)

  it("is hidden from a technique unless it says otherwise", function()
    local longest = ordo.technique {
      name = "longest",
      score = function(seen)
        assert.is_false(seen:has "flaky_causes")
        assert.matches("hidden", host.failure(seen.get, seen, "flaky_causes"))
        return seen:get "test_lines"
      end,
    }
    assert.same({ 3, 2, 1 }, longest(subject):list())
  end)

  it("is kept, and hidden, by a script that does not know it", function()
    local scratch <close> = files.scratch()
    local code = "local s = ordo.corpus(%q)[1]; io.write(s:get 'test_lines'); "
      .. "s:blind():get 'test_lines'"
    local outcome = host.run { "-e", code:format(subject:save(scratch.path)) }
    assert.equal("1 2 4", outcome.output)
    assert.matches("hidden", outcome.errors)
  end)
end)
