local cjson = require "cjson"
local host = require "support.host"
local process = require "ordo.util.process"
local svg = require "support.svg"

-- Debian's packages of ipykernel and nbclient are for this Python.
local PYTHON = "/usr/bin/python3"

local NEEDS = "#needs:python3-ipykernel #needs:python3-nbclient"

describe("the Jupyter kernel #tools #unsanitized " .. NEEDS, function()
  local seen
  setup(function()
    local given = {
      environment = { JUPYTER_DATA_DIR = host.folder(), IPYTHONDIR = host.folder() }, timeout = 600,
    }
    local installed = host.run({ "jupyter", "--python", PYTHON }, given)
    assert(installed.ok, installed.errors)
    local driven = process.run(
      { PYTHON, "tests/lua/support/drive_kernel.py", "scripts/examples/first_look.ipynb" }, given)
    assert(driven.ok, driven.errors)
    seen = cjson.decode(driven.output)
  end)

  it("runs the example notebook, with tables as HTML and figures as SVG", function()
    local subject, curves, table_of_means, gain, ranking = table.unpack(seen.notebook)
    assert.matches("^subject commons%-csv 1.4%-1.5: 282 tests", subject[1].data["text/plain"])
    assert.matches("additional", table.concat((svg.texts(curves[1].data["image/svg+xml"]))))
    assert.matches("^<table>.*<td>commons%-csv</td>", table_of_means[1].data["text/html"])
    assert.matches("over projects %(26 subjects%)", gain[1].data["text/plain"])
    assert.matches("Nemenyi", ranking[1].data["text/html"])
    assert.matches("<svg", ranking[2].data["image/svg+xml"])
  end)

  it("keeps prints, displays and the value in order", function()
    assert.equal("ok: é|{ 1 }|b\n|42", seen.mixed)
  end)

  it("is interrupted without losing its variables, and outlives Ordo", function()
    assert.matches("^error: going\n|.*interrupted!$", seen.interrupted)
    assert.equal("ok: 6", seen.after)
    assert.matches("^error: Ordo ended with status 3", seen.ended)
    assert.equal("ok: 2", seen.restarted)
  end)

  it("completes and gives help", function()
    assert.same({ "additional" }, seen.completion.matches)
    assert.same({ 16, 21 }, { seen.completion.cursor_start, seen.completion.cursor_end })
    assert.matches("^ordo.additional%(", seen.help["text/plain"])
  end)
end)

describe("ordo jupyter", function()
  it("says what to install", function()
    assert.matches("pip install ipykernel", host.run { "jupyter", "--python", "false" }.errors)
  end)
end)
