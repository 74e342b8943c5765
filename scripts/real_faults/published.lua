-- The figures that Paterson, Kapfhammer, Fraser and McMinn published, to print beside ours.
local ordo = require "ordo"

local published = {}

published.table2 = ordo.results({
  { project = "Chart", versions = 26, KLOC = 96, ["test KLOC"] = 50, tests = 2205 },
  { project = "Closure", versions = 133, KLOC = 90, ["test KLOC"] = 83, tests = 7927 },
  { project = "Lang", versions = 65, KLOC = 22, ["test KLOC"] = 6, tests = 2245 },
  { project = "Math", versions = 106, KLOC = 85, ["test KLOC"] = 19, tests = 3602 },
  { project = "Time", versions = 27, KLOC = 28, ["test KLOC"] = 53, tests = 4130 },
}, { "project", "versions", "KLOC", "test KLOC", "tests" })

published.table3 = ordo.results {
  { project = "Chart", real = 703.4, mutant = 498.5, tests = 1826.0, difference = 0.112 },
  { project = "Lang", real = 818.9, mutant = 611.4, tests = 1960.8, difference = 0.106 },
  { project = "Math", real = 1461.7, mutant = 815.8, tests = 3566.9, difference = 0.181 },
  { project = "Time", real = 1341.9, mutant = 683.4, tests = 3929.1, difference = 0.168 },
}

---Trigger tests for each single fault, from section 5.
published.triggers = { real = 3.18, mutant = 57.38 }

-- Table 5, of which Table 4 is the part for one fault: each technique at 1, 5 and 10 faults.
local TECHNIQUES, COUNTS = { "additional", "total", "GA", "random search" }, { 1, 5, 10 }
local EFFECTS = {
  real = {
    Chart = "N.46 S.60 N.52 N.44 M.33 M.30 N.51 N.51 N.49 N.49 N.50 N.51",
    Lang = "S.37 N.53 S.36 N.53 M.70 M.69 N.50 N.53 S.58 N.51 N.55 S.58",
    Math = "S.58 S.60 M.69 N.53 S.57 L.72 N.50 N.55 N.53 N.49 N.52 N.51",
    Time = "N.55 N.50 S.56 S.61 L.75 L.74 N.51 N.51 N.54 N.50 N.51 N.51",
  },
  mutant = {
    Chart = "L.75 L.86 L.85 N.53 M.65 L.76 N.52 S.57 S.59 N.53 S.56 N.55",
    Lang = "L.77 L.90 L.96 N.50 S.60 S.59 N.55 S.58 S.61 N.53 S.56 S.57",
    Math = "L.80 L.89 L.92 S.57 S.63 M.66 N.54 S.64 M.66 N.54 S.60 S.62",
    Time = "M.66 L.81 L.94 S.59 N.46 S.44 N.54 S.58 S.61 N.54 S.56 S.59",
  },
}

local rows = {}
for _, kind in ipairs { "real", "mutant" } do
  for _, project in ipairs(published.table3:column "project") do
    local column = 0
    for band, a12 in EFFECTS[kind][project]:gmatch "(%u)(%S+)" do
      rows[#rows + 1] = {
        project = project, kind = kind, technique = TECHNIQUES[column // #COUNTS + 1],
        count = COUNTS[column % #COUNTS + 1], band = band, a12 = tonumber(a12),
      }
      column = column + 1
    end
  end
end

---Vargha and Delaney's A12 of each technique against the baseline, with the band as printed.
published.effects = ordo.results(rows)

---The order of its tables' columns.
published.TECHNIQUES = TECHNIQUES

---@param projects string[]
---@return string[] projects The paper's own first, and then the others as they were.
function published.own_first(projects)
  local is_given = ordo.lists.set(projects)
  local all = published.table2:append(ordo.results(ordo.lists.map(projects, function(project)
    return { project = project }
  end)))
  return ordo.lists.filter(all:distinct "project", function(project) return is_given[project] end)
end

---Sets the paper's rows beside ours. Its projects come first, each with our row and then its own.
---@param ours ordo.Results
---@param theirs ordo.Results
---@return ordo.Results rows With the columns `data`, which says whose each is, and `place`.
function published.beside(ours, theirs)
  local both = ours:with { data = "ours" }:append(theirs:with { data = "published" })
  local place_of = {}
  for place, project in ipairs(published.own_first(both:distinct "project")) do
    place_of[project] = place
  end
  return both:with { place = function(row) return place_of[row.project] end }:sort "place"
end

---The mean APFD that Table 3's numbers of tests amount to.
---@param project string
---@return string? words
function published.mean_apfds(project)
  local row = published.table3:find { project = project }
  if not row then
    return nil
  end
  local function apfd(kind) return 1 - (row[kind] - 0.5) / row.tests end
  return ("real %.2f, mutant %.2f"):format(apfd "real", apfd "mutant")
end

return published
