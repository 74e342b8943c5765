---The formats, in the order that they are tried: the particular before the general.

---@alias ordo.Contents
---| "coverage"
---| "faults"
---| "matrix"
---| "metrics"
---| "warnings"
---| "run"
---| "history"
---| "change"
---| "order"
---| "subject"
---| "corpus"
---| "results"

---What a reader may return besides its value and facts.
---@class ordo.ReadingExtras
---@field holds? ordo.Contents Where the file says more than its format does.
---@field run? ordo.Run Verdicts that came along.
---@field relative_paths? table<integer, string>
---@field position_of? table<integer, integer> For a list of tests with numbers of their own.

---@class ordo.Format
---@field name? string Set from the table below.
---@field holds ordo.Contents A "matrix" may be coverage or faults.
---@field general? boolean Much text would pass for it, so a caller that knows better may skip it.
---@field recognises? fun(input: ordo.Source): boolean Absent if it must be asked for by name.
---@field in_folder? fun(folder: string): string? The file to read when given a folder.
---@field read fun(input: ordo.Source, options: ordo.ReadOptions): any, table?, ordo.ReadingExtras?

local NAMES = {
  "ordo", "junit", "pit-mutations", "pit-coverage", "spotbugs", "pmd", "coveragepy", "sarif",
  "diff", "defects4j-triggers", "defects4j-traces", "lcov", "arff", "gzoltar", "gzoltar-tests",
  "bits", "lists", "major-tests", "major-kills", "kanonizo", "ck", "understand", "lizard",
  "kanonizo-history", "matrix-market", "history", "coveragepy-database", "pairs", "names", "csv",
}

---@type ordo.Format[]
local formats = {}
for i, name in ipairs(NAMES) do
  formats[i] = require("ordo.read.formats." .. name:gsub("-", "_"))
  formats[i].name = name
end

return formats
