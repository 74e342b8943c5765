-- The manual's recipe for Vitest, a runner that takes files and reports cases.
local cached = require "support.cached"
local files = require "ordo.util.files"
local process = require "ordo.util.process"
local projects = require "support.projects"

local VITEST = { "vitest@3", "vite@6" }

local function test_file(name)
  return ([[
import { appendFileSync } from "node:fs"
import { describe, expect, it } from "vitest"
import { value } from "../src/%s.js"
describe("%s", () => {
  it("is one", () => {
    appendFileSync(process.env.RAN, "%s\n")
    expect(value).toBe(1)
  })
})
]]):format(name, name, name)
end

projects.describe("npm", "ordo run with Vitest", function()
  it("starts with the file that is named after the change", function()
    local tools = cached("vitest", table.concat(VITEST, " "), function(folder)
      local installed = process.run { "npm", "install", "--prefix", folder, table.unpack(VITEST) }
      assert(installed.ok, installed.errors)
    end)
    local manual = files.read "docs/runners/other.md":match "## Vitest.*"
    local texts = {
      [".gitignore"] = "node_modules\n", ["vitest.config.mjs"] = manual:match "```js\n(.-)```",
    }
    for _, name in ipairs { "cart", "price", "stock" } do
      texts[("src/%s.js"):format(name)] = "export const value = 1\n"
      texts[("test/%s.test.js"):format(name)] = test_file(name)
    end
    local shop = projects.new(texts)
    local command = manual:match "```sh\n(.-)\n```" .. " --no-file-parallelism"
    shop:expect(0, "ln -s " .. tools .. "/node_modules")
    assert.matches("recorded 3 tests", shop:expect(0, command).errors)
    shop:edit("src/stock.js", "1", "2")
    assert.matches("^stock ", shop:expect(1, command).ran)
    assert.matches("Failing %(1%):\n  test/stock.test.js", shop:expect(0, "ordo status").output)
  end)
end)
