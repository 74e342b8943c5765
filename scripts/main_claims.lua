-- Prints both papers' main claims on one screen, from what qtep.lua and real_faults.lua wrote.
local ordo = require "ordo"

local folder = ... or "results"

local PAPERS = {
  {
    script = "qtep.lua", folder = folder .. "/qtep",
    title = "QTEP (FSE 2017): differences in APFD, with 95% intervals",
  },
  {
    script = "real_faults.lua", folder = folder .. "/real-faults",
    title = "Real faults and mutants (AST 2018), with 99% intervals",
  },
}
local LINE = "%-37s %6s  %-23s %3s  %-10s  %s"

---@param paper { script: string, folder: string }
---@return ordo.Results
local function main_claims_of(paper)
  local path = paper.folder .. "/main-claims.results"
  local file <close> = io.open(path)
  if not file then
    ordo.fail("there is no %s (first run: ordo scripts/%s --out %s)", path, paper.script,
      paper.folder)
  end
  return ordo.results(path)
end

local function print_line(...)
  print((LINE:format(...):gsub(" +$", "")))
end

local claims = ordo.lists.map(PAPERS, main_claims_of)
for i, paper in ipairs(PAPERS) do
  print()
  print(paper.title .. (claims[i]:find { quick = true } and " (a quick run: do not cite)" or ""))
  print_line("", "Paper", "Ours", "n", "Direction", "Size")
  for body, rows in claims[i]:groups { "Evidence", "Subjects" } do
    print(("%s, %s"):format(body.Evidence, body.Subjects))
    for _, row in ipairs(rows) do
      print_line("  " .. row.Claim, row.Published, row.Ours, row.n, row.Direction, row.Size or "")
    end
  end
end
print(([[

Negligible: the whole interval is within 0.02 of APFD, or 0.06 of A12, of no effect. Open: the data
cannot tell yet. Size: whether the published figure is in our interval. n: subjects behind it.
Reports: %s/index.html and %s/index.html]]):format(PAPERS[1].folder, PAPERS[2].folder))
