-- Runs the paper scripts, and reads what they write.
local csv = require "ordo.read.csv"
local files = require "ordo.util.files"
local host = require "support.host"
local ordo = require "ordo"
local process = require "ordo.util.process"
local source = require "ordo.read.source"

local papers = {}

local Output = {}
Output.__index = Output

local function run(script, arguments, environment)
  local folder = host.folder()
  local command = { ("scripts/%s.lua"):format(script), "--out", folder, table.unpack(arguments) }
  local outcome = host.run(command, { environment = environment })
  outcome.folder = folder
  return setmetatable(outcome, Output)
end

-- Drawing is most of the time of a small run, so here a gnuplot that draws nothing stands in.
function papers.try(script, ...)
  local tools = host.folder()
  files.write(tools .. "/gnuplot", "#!/bin/sh\n")
  assert(process.run { "chmod", "+x", tools .. "/gnuplot" }.ok)
  return run(script, { ... }, { PATH = tools .. ":" .. os.getenv "PATH" })
end

function papers.run(script, ...)
  local outcome = papers.try(script, ...)
  assert(outcome.ok, outcome.errors)
  return outcome
end

function papers.run_and_draw(script, ...)
  local outcome = run(script, { ... })
  assert(outcome.ok, outcome.errors)
  return outcome
end

function papers.lines(script)
  return select(2, files.read(("scripts/%s.lua"):format(script)):gsub("\n", ""))
end

-- The figure before the interval, in a row of a table of claims.
function papers.estimate(row)
  return tonumber(tostring(row.Ours):match "%S+")
end

function papers.corpus(subjects, name)
  local folder = host.folder() .. (name and "/" .. name or "")
  for _, fields in ipairs(subjects) do
    ordo.subject(fields):save(folder)
  end
  return folder
end

function Output:has(name)
  return files.is_file(self.folder .. "/" .. name)
end

function Output:read(name)
  return files.read(self.folder .. "/" .. name)
end

-- A table, from its CSV file. Versions stay text.
function Output:table(name)
  local parsed, rows = csv.read(source.file(("%s/%s.csv"):format(self.folder, name))), {}
  for i, cells in ipairs(parsed.rows) do
    rows[i] = {}
    for column, heading in ipairs(parsed.header) do
      local cell = (cells[column] or ""):gsub("^'", "")
      rows[i][heading] = heading ~= "version" and tonumber(cell) or cell ~= "" and cell or nil
    end
  end
  return ordo.results(rows, parsed.header)
end

function Output:results(study)
  return ordo.results(("%s/%s.results"):format(self.folder, study))
end

function Output:claim(words)
  return assert(self:table "claims":find(function(row) return row.Claim:find(words, 1, true) end))
end

-- The whole report, without its line breaks.
function Output:prose()
  return (files.read(self.folder .. "/report.txt"):gsub("%s+", " "))
end

-- The names of the files whose bytes differ from another run's.
function Output:differences(other)
  local names = {}
  for _, name in ipairs(files.list(self.folder)) do
    if self:has(name)
      and files.read(self.folder .. "/" .. name) ~= files.read(other.folder .. "/" .. name) then
      names[#names + 1] = name
    end
  end
  return names
end

-- Compiles every table into one document, and returns how many there were.
function Output:compile_tables()
  local inputs = {}
  for _, name in ipairs(files.list(self.folder)) do
    inputs[#inputs + 1] = name:find "%.tex$"
      and ("\\input{%s/%s}\\clearpage"):format(self.folder, name) or nil
  end
  local document = host.file("all.tex", "\\documentclass{article}\\usepackage{booktabs}"
    .. "\\begin{document}" .. table.concat(inputs, "\n") .. "\\end{document}")
  local compiled = process.run({ "pdflatex", "-interaction=nonstopmode", "-draftmode", document },
    { folder = (files.split(document)) })
  assert(compiled.ok, compiled.output)
  return #inputs
end

return papers
