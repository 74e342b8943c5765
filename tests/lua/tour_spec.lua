local files = require "ordo.util.files"
local host = require "support.host"

local PAGES = { "docs/tour.md", "docs/statistics.md", "docs/ordering.md", "docs/vectors.md" }

for _, page in ipairs(PAGES) do
  describe(page, function()
    it("shows what the REPL prints", function()
      local typed, shown = {}, {}
      for block in files.read(page):gmatch "```console\n(.-)```" do
        for line in block:gmatch "[^\n]*\n" do
          local prompt, entry = line:sub(1, 6), line:sub(7)
          if prompt == "ordo> " or prompt == "  ... " then
            -- Piped input is not echoed, so only its prompt shows.
            typed[#typed + 1], shown[#shown + 1] = entry, prompt
          else
            shown[#shown + 1] = line
          end
        end
      end
      assert.is_true(#typed > 5)
      local outcome = host.run({ "-i" }, { input = table.concat(typed), folder = host.folder() })
      assert.equal("", outcome.errors)
      assert.equal(table.concat(shown) .. "ordo> \n", outcome.output:match "^[^\n]*\n(.*)")
    end)
  end)
end
