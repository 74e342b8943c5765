-- ordo.results: tables of results. The files under results/ each add their methods.
local container = require "ordo.util".container
local expect = require "ordo.util".options.expect
local fail = require "ordo.util".fail
local files = require "ordo.util".files
local frame = require "ordo.results.frame"
local from_csv = require "ordo.results.from_csv"
local openers = require "ordo.read".openers
local source = require "ordo.read".source
local stored = require "ordo.results.stored"
require "ordo.results.inference"
require "ordo.results.latex"
require "ordo.results.markup"
require "ordo.results.pivot"
require "ordo.results.ranking"
require "ordo.results.reshape"
require "ordo.results.rows"
require "ordo.results.text"

local results = {}

---@class ordo.Results
local Results = frame.Results

local FORMS = {
  csv = Results.csv, md = Results.markdown, tex = Results.latex, txt = Results.text,
  html = Results.html,
}

---What a study records for `skipped`, `failures` and `open`, and `about` leaves to them.
local HAS_OWN_METHOD = { skipped = true, failures = true, origins = true, axes = true }

---@param path string
---@param leading? string[]
---@return ordo.Results
local function load_file(path, leading)
  local input = not path:lower():find "%.results$" and source.file(path)
  if not input or container.recognises(input.head) then
    return stored.load(path)
  end
  return from_csv(input, expect(leading, "table|nil", "the columns"))
end

---Makes a results table from rows, or loads one from a file.
---@param rows ordo.Row[]|string Rows such as `{ project = "a", apfd = 0.5 }`, a .results file, or
---a CSV file with a header.
---@param columns? string[] The columns that come first; the others follow by name.
---@return ordo.Results
function results.new(rows, columns)
  if type(expect(rows, "table|string", "the rows")) == "string" then
    return load_file(rows --[[@as string]], columns)
  elseif #rows == 0 and next(rows --[[@as table]]) and not getmetatable(rows) then
    fail "expected a list of rows, as in { { apfd = 0.5 } }"
  end
  return frame.arrange(frame.columns_of(rows), #rows, expect(columns, "table|nil", "the columns"))
end

---Writes the table to a file, whole or not at all.
---@param path string Ends in .csv, .md, .tex, .txt, .html, or .results, which keeps all.
---@param format? ordo.TableFormat For the forms that round.
function Results:save(path, format)
  local extension = expect(path, "string", "the path"):lower():match "%.(%w+)$"
  if extension == "results" then
    stored.save(self, path)
  elseif FORMS[extension] then
    files.write(path, FORMS[extension](self, format))
  else
    fail("%s: the name must end in .csv, .md, .tex, .txt, .html or .results", path)
  end
end

---What the study recorded: its `study` name, `script`, `seed`, `options`, whether it was `quick`,
---the `corpus`'s checksum, its numbers of `subjects` and `cells`, and the version of `ordo`.
---@return table<string, any> facts Empty for a table that no study made.
function Results:about()
  local facts = {}
  for name, fact in pairs(self._about or {}) do
    if not HAS_OWN_METHOD[name] then
      facts[name] = fact
    end
  end
  return facts
end

---The cells that gave a reason for having no rows.
---@return ordo.Results skipped `project`, `version`, `reason`, and how many `cells`.
function Results:skipped()
  return results.new((self._about or {}).skipped or {}, { "project", "version", "reason", "cells" })
end

---The cells that raised an error or killed their worker.
---@return ordo.Results failures The `cell`'s key, the `message` and the `traceback`.
function Results:failures()
  return results.new((self._about or {}).failures or {}, { "cell", "message", "traceback" })
end

function openers.results(path)
  local loaded = results.new(path)
  return loaded, { rows = #loaded, columns = #loaded:columns() }
end

return results
