-- The figures that Wang, Nam and Tan published, to print beside ours.
local ordo = require "ordo"

local published = {}

local PROJECTS = {
  "Time&Money", "Mime4J", "Jaxen", "Xml-Security", "XStream", "Commons-Lang", "Joda-Time",
}

-- Four scenarios for each project. Each of JMT, JMA, JST and JSA is followed by its -DP and -BF.
local TABLE_4 = {
  { 0.65, 0.71, 0.73, 0.59, 0.82, 0.85, 0.82, 0.82, 0.87, 0.77, 0.77, 0.91 },
  { 0.24, 0.27, 0.38, 0.49, 0.50, 0.57, 0.12, 0.29, 0.30, 0.47, 0.49, 0.56 },
  { 0.61, 0.62, 0.64, 0.63, 0.64, 0.70, 0.64, 0.64, 0.69, 0.69, 0.69, 0.73 },
  { 0.36, 0.39, 0.46, 0.60, 0.59, 0.66, 0.34, 0.43, 0.40, 0.57, 0.57, 0.62 },
  { 0.65, 0.71, 0.76, 0.61, 0.62, 0.61, 0.73, 0.86, 0.78, 0.59, 0.59, 0.59 },
  { 0.71, 0.75, 0.80, 0.55, 0.55, 0.55, 0.69, 0.69, 0.76, 0.55, 0.55, 0.55 },
  { 0.75, 0.76, 0.75, 0.65, 0.71, 0.73, 0.70, 0.71, 0.75, 0.62, 0.62, 0.62 },
  { 0.68, 0.70, 0.73, 0.48, 0.48, 0.48, 0.63, 0.63, 0.65, 0.48, 0.48, 0.48 },
  { 0.94, 0.95, 0.95, 0.90, 0.90, 0.90, 0.90, 0.90, 0.90, 0.85, 0.85, 0.85 },
  { 0.67, 0.69, 0.71, 0.77, 0.77, 0.78, 0.73, 0.73, 0.76, 0.78, 0.78, 0.78 },
  { 0.80, 0.80, 0.81, 0.74, 0.75, 0.75, 0.80, 0.81, 0.83, 0.65, 0.65, 0.70 },
  { 0.65, 0.68, 0.74, 0.66, 0.66, 0.66, 0.68, 0.71, 0.68, 0.68, 0.68, 0.68 },
  { 0.71, 0.73, 0.74, 0.38, 0.38, 0.38, 0.71, 0.73, 0.74, 0.38, 0.38, 0.38 },
  { 0.97, 0.97, 0.97, 0.84, 0.84, 0.84, 0.97, 0.97, 0.97, 0.84, 0.84, 0.84 },
  { 0.50, 0.50, 0.50, 0.42, 0.42, 0.42, 0.54, 0.54, 0.54, 0.50, 0.50, 0.50 },
  { 0.91, 0.91, 0.91, 0.83, 0.83, 0.83, 0.94, 0.94, 0.94, 0.85, 0.85, 0.85 },
  { 0.72, 0.76, 0.75, 0.64, 0.65, 0.65, 0.73, 0.73, 0.76, 0.66, 0.67, 0.66 },
  { 0.66, 0.67, 0.70, 0.72, 0.73, 0.72, 0.66, 0.68, 0.73, 0.73, 0.73, 0.73 },
  { 0.88, 0.89, 0.89, 0.82, 0.82, 0.82, 0.86, 0.87, 0.86, 0.82, 0.82, 0.83 },
  { 0.76, 0.76, 0.77, 0.81, 0.82, 0.81, 0.76, 0.77, 0.80, 0.81, 0.81, 0.81 },
  { 0.67, 0.71, 0.73, 0.75, 0.76, 0.76, 0.52, 0.55, 0.60, 0.70, 0.70, 0.71 },
  { 0.36, 0.36, 0.51, 0.37, 0.38, 0.38, 0.20, 0.24, 0.29, 0.35, 0.35, 0.37 },
  { 0.67, 0.67, 0.69, 0.69, 0.69, 0.69, 0.70, 0.70, 0.71, 0.72, 0.72, 0.73 },
  { 0.67, 0.67, 0.74, 0.61, 0.62, 0.64, 0.54, 0.57, 0.60, 0.62, 0.62, 0.63 },
  { 0.65, 0.67, 0.74, 0.61, 0.62, 0.62, 0.62, 0.62, 0.62, 0.47, 0.50, 0.49 },
  { 0.70, 0.70, 0.77, 0.76, 0.78, 0.78, 0.70, 0.70, 0.78, 0.66, 0.73, 0.67 },
  { 0.71, 0.71, 0.72, 0.66, 0.67, 0.68, 0.72, 0.72, 0.74, 0.70, 0.70, 0.73 },
  { 0.83, 0.83, 0.86, 0.80, 0.80, 0.82, 0.85, 0.85, 0.88, 0.78, 0.78, 0.79 },
}

-- A row for each scenario: the eight static variants, then the eight dynamic ones.
local TABLES_5_AND_6 = {
  { 0.75, 0.79, 0.69, 0.69, 0.74, 0.75, 0.65, 0.67,
    0.63, 0.65, 0.61, 0.60, 0.75, 0.76, 0.78, 0.77 },
  { 0.63, 0.69, 0.67, 0.68, 0.62, 0.67, 0.66, 0.66,
    0.64, 0.67, 0.65, 0.63, 0.61, 0.63, 0.56, 0.56 },
  { 0.78, 0.78, 0.74, 0.76, 0.77, 0.78, 0.72, 0.74,
    0.47, 0.47, 0.45, 0.46, 0.54, 0.55, 0.54, 0.55 },
  { 0.73, 0.77, 0.73, 0.73, 0.72, 0.74, 0.72, 0.72,
    0.30, 0.31, 0.29, 0.29, 0.30, 0.31, 0.28, 0.29 },
}

-- The variants that those tables mark as significantly better than their -DP.
local MARKED = {
  ["C-R"] = "JMT-BF JST-BF JSA-BF DMT-BF DST-BF",
  ["M-R"] = "JMT-BF JMA-BF JST-BF DMT-BF DST-BF",
  ["C-RN"] = "JMA-BF JST-BF JSA-BF DMA-BF DST-BF DSA-BF",
  ["M-RN"] = "JMT-BF JST-BF DMT-BF DST-BF DSA-BF",
}

---@param lines number[][]
---@param variants string[]
---@param projects string[]
---@return ordo.Results
local function as_results(lines, variants, projects)
  local rows, scenarios = {}, ordo.variant.scenarios()
  for line, values in ipairs(lines) do
    for column, variant in ipairs(variants) do
      local parts = ordo.variant.parse(variant)
      rows[#rows + 1] = {
        project = projects[(line - 1) // #scenarios + 1],
        scenario = scenarios[(line - 1) % #scenarios + 1],
        variant = variant, source = parts.source, inspection = parts.inspection,
        apfd = values[column],
      }
    end
  end
  return ordo.results(rows)
end

published.by_project = as_results(TABLE_4, ordo.variant.list { source = "static" }, PROJECTS)
published.means =
  as_results(TABLES_5_AND_6, ordo.variant.list { inspection = { "DP", "BF" } }, { "all" })
  :with { marked = function(row) return MARKED[row.scenario]:find(row.variant, 1, true) ~= nil end }

---The rows of Table 1 whose programs and tests can still be had, under Ordo's names for them. Table
---4 `covers` all of a project's pairs in one mean.
published.pairs = ordo.results {
  { pair = "P3", project = "apache-mime4j-core", version = "0.5-0.6", name = "Mime4J",
    covers = "P3 and P4", RTC = 24, RTM = 120, RF = 3, NTC = 21, NTM = 139 },
  { pair = "P14", project = "xstream", version = "1.4.1-1.4.2", name = "XStream",
    covers = "P9 to P14", RTC = 157, RTM = 1200, RF = 5, NTC = 3, NTM = 23 },
  { pair = "P15", project = "commons-lang3", version = "3.2-3.3", name = "Commons-Lang",
    covers = "P15 and P16", RTC = 83, RTM = 1698, RF = 1, NTC = 7, NTM = 122 },
  { pair = "P16", project = "commons-lang3", version = "3.3-3.4", name = "Commons-Lang",
    covers = "P15 and P16", RTC = 83, RTM = 1703, RF = 2, NTC = 13, NTM = 119 },
}

---The abstract's gains, which are those of JMT-BF over JMT in Table 4.
published.gains = { ["M-R"] = 0.076, ["M-RN"] = 0.05 }

---The means of the best weights, from section 4.6.
published.weights = {
  static = { class = 16.7, method = 13.1 },
  dynamic = { class = 18.7, method = 11.6 },
}

---The variants that beat their baselines by Wilcoxon's test, from section 5.1.
published.significant = {
  "JMT-DP", "JMT-BF", "JST-BF", "JSA-BF", "DMT-BF", "DST-BF", "DSA-DP", "DSA-BF",
}

---Spearman's rho of the false positive rate with the gain under each inspection, and with APFD.
published.correlations = { DP = -0.50, BF = -0.52, both = -0.52 }

---The share of each inspection's suspects that the other flags too, from section 6.1.
published.overlap = {
  class = { BF = "over 60%", DP = "20%" },
  method = { BF = "about 52%", DP = "up to 6%" },
}

return published
