local files = require "ordo.util.files"
local host = require "support.host"

local PAGES = { "docs/tour.md", "docs/statistics.md", "docs/ordering.md", "docs/vectors.md" }

-- Versions of gnuplot place a figure's characters differently, so only its words are compared.
local function comparable(output)
  if not output:find "%+%-%-%-%-%-%-%-%-%-%-+%+" then
    return output
  end
  local words = {}
  for word in output:gmatch "%a%a+" do
    words[#words + 1] = word
  end
  table.sort(words)
  return "a figure of " .. table.concat(words, " ")
end

-- What is typed at each prompt of a page, and the output that the page shows for it.
local function entries_of(page)
  local entries = {}
  for block in files.read(page):gmatch "```console\n(.-)```" do
    for line in block:gmatch "[^\n]*\n" do
      local prompt, rest, last = line:sub(1, 6), line:sub(7), entries[#entries]
      if prompt == "ordo> " then
        entries[#entries + 1] = { typed = rest, prompts = "", output = "" }
      elseif prompt == "  ... " and last.output == "" then
        last.typed, last.prompts = last.typed .. rest, last.prompts .. prompt
      else
        last.output = last.output .. line
      end
    end
  end
  return entries
end

for _, page in ipairs(PAGES) do
  describe(page, function()
    it("shows what the REPL prints", function()
      local entries, typed = entries_of(page), {}
      for number, entry in ipairs(entries) do
        typed[number] = entry.typed
      end
      assert.is_true(#entries > 5)
      local outcome = host.run({ "-i" }, { input = table.concat(typed), folder = host.folder() })
      assert.equal("", outcome.errors)
      -- Piped input is not echoed, so only its prompts show.
      local next_output = outcome.output:gsub("ordo> ", "\0"):gmatch "\0([^\0]*)"
      for _, entry in ipairs(entries) do
        assert.equal(comparable(entry.prompts .. entry.output), comparable(next_output()),
          entry.typed)
      end
    end)
  end)
end
