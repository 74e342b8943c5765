local host = require "support.host"
local ordo = require "ordo"
local toy = require "support.toy"

describe("a row of a study's results", function()
  local folder = host.folder()
  toy():save(folder)
  local suite = ordo.corpus(folder)[1]:view { tests = "regression" }
  local results = ordo.study {
    subjects = { suite }, jobs = 1, seed = 5,
    grid = {
      technique = { ordo.techniques.total, ordo.techniques.random }, share = { 0.1, 1 / 3 },
    },
    run = function(subject, cell, rng)
      return { draw = rng:float(), apfd = ordo.apfd(cell.technique(subject), subject:faults()) }
    end,
  }

  local function from_file()
    local path = host.folder() .. "/study.results"
    results:save(path)
    local loaded = ordo.results(path)
    -- As if another script had written it, since otherwise this study would be found behind it.
    loaded._about.script = "another.lua"
    return loaded
  end

  it("opens as the subject, the cell and the generator that made it", function()
    local sorted = results:sort "-draw"
    for number, row in ipairs(sorted) do
      local subject, cell, rng = sorted:open(number)
      assert.equal(suite, subject)
      assert.equal(ordo.techniques[row.technique], cell.technique)
      assert.equal(row.draw, rng:float())
    end
  end)

  it("opens from a file too, in the view that the study took", function()
    local subject, cell, rng = from_file():open(4)
    assert.same(suite:tests(), subject:tests())
    assert.same({ technique = "random", share = 1 / 3 }, cell)
    assert.equal(results[4].draw, rng:float())
  end)

  it("runs again to the same figures, in every cell that it stands for", function()
    assert.same(results[3], results:rerun(3)[1])
    local gaps = results:differences("apfd", { technique = "total" }, { technique = "random" })
    assert.equal(results:csv(), gaps:rerun(1):csv())
    assert.same({ suite, {} }, { gaps:open(1) })
  end)

  it("runs again from a file once its script has run", function()
    local script = host.file("s.lua", [[
      require "ordo".study {
        name = "s", grid = { k = 3 }, run = function(_, _, rng) return { draw = rng:float() } end,
      }]])
    local outcome = host.run({ "-i", script, "--out", "out" }, {
      folder = host.folder(),
      input = 'r = ordo.results "out/s.results"\nr:rerun(2)[1].draw == r[2].draw',
    })
    assert.matches("ordo> true", outcome.output .. outcome.errors)
  end)

  it("says what it lacks", function()
    local loaded = from_file()
    assert.matches("has not run in this process", host.failure(loaded.rerun, loaded, 1))
    assert.matches("a number from 1 to 4", host.failure(results.open, results, 5))
    local means = results:group("technique", { apfd = "mean" })
    assert.matches("names no subject", host.failure(means.open, means, 1))
    local plain = ordo.results { { project = "toy", version = "1.0-1.1" } }
    assert.matches("which corpus", host.failure(plain.open, plain, 1))
    assert.equal("toy 1.0-1.1", plain:open(1, folder).name)
  end)
end)
