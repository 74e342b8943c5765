-- ordo.report: gathers a study's findings, and writes them as a page and as the parts of a paper.
local as_html = require "ordo.report.html"
local as_text = require "ordo.report.text"
local claims = require "ordo.report.claims"
local fail = require "ordo.util".fail
local figures = require "ordo.plot".figure
local files = require "ordo.util".files
local frame = require "ordo.results".frame
local invocation = require "ordo.study".invocation
local journal = require "ordo.study".journal
local layout = require "ordo.results".layout
local lists = require "ordo.util".lists
local macros = require "ordo.results".macros
local options = require "ordo.util".options
local pending = require "ordo.study".pending
local record = require "ordo.report.record"
local say = require "ordo.util".say

---Paragraphs, tables, figures and claims, in the order added. Nothing shows until `write`.
---@class ordo.Report
---@field _title string
---@field _brief boolean
---@field _summary ordo.Block[]
---@field _sections ordo.Block[]
---@field _blocks ordo.Block[] Whichever of those two is being added to.
---@field _claims ordo.Row[]
---@field _controls ordo.Row[]
---@field _macros? table<string, string>
---@field _names table<string, boolean>
local Report = {}

---@class ordo.Block
---@field kind "section"|"text"|"warning"|"list"|"table"|"figure"
---@field text? string
---@field items? string[]
---@field name? string What its files are called.
---@field results? ordo.Results
---@field format? ordo.TableFormat
---@field figure? ordo.Figure
---@field svg? string

local EXTENSIONS = { table = { ".tex", ".csv", ".md" }, figure = { ".svg", ".pdf" } }
local MACROS, CONTROLS = "macros.tex", "control-claims"

---Starts a section.
---@param title string
function Report:section(title)
  options.expect(title, "string", "the title")
  self._blocks = self._sections
  table.insert(self._blocks, { kind = "section", text = title })
end

---Starts the summary: what is added from here to the next section opens the report.
function Report:summary()
  self._blocks = self._summary
end

---Adds a paragraph.
---@param words string With more arguments, a format as for `string.format`.
---@param ... any
function Report:text(words, ...)
  options.expect(words, "string", "the text")
  words = (select("#", ...) > 0 and words:format(...) or words):gsub("%s+", " "):match "^ ?(.-) ?$"
  table.insert(self._blocks, { kind = "text", text = words })
end

---Adds a list of points.
---@param items string[]
function Report:list(items)
  local points = lists.map(options.expect(items, "table", "the list"), function(item)
    return (tostring(item):gsub("%s+", " "))
  end)
  table.insert(self._blocks, { kind = "list", items = points })
end

---@param report ordo.Report
---@param name any
---@param extension string
local function reserve_name(report, name, extension)
  if not options.expect(name, "string", "the name"):find "^[%w_][%w_.-]*$" then
    fail("'%s' will name a file, so it can have only letters, digits, dots, - and _", name)
  elseif report._names[name .. extension] then
    fail("the report already has a %s%s; choose another name", name, extension)
  end
  report._names[name .. extension] = true
end

---Adds a table, which is also written as NAME.tex, NAME.csv and NAME.md.
---@param name string
---@param results ordo.Results
---@param format? ordo.TableFormat
function Report:table(name, results, format)
  frame.check(results, "a report's table")
  reserve_name(self, name, ".tex")
  layout.columns(results, format)
  table.insert(self._blocks, { kind = "table", name = name, results = results, format = format })
end

---Adds a figure, which is also written as NAME.svg and NAME.pdf.
---@param name string
---@param figure ordo.Figure From `ordo.plot`.
---@param given? { caption?: string }
function Report:figure(name, figure, given)
  local caption = options.check(given, { caption = "string" }).caption
  reserve_name(self, name, ".svg")
  if not figures.is(figure) then
    fail("a report's figure must come from ordo.plot, as in ordo.plot.box(results, { ... })")
  end
  table.insert(self._blocks, { kind = "figure", name = name, figure = figure, text = caption })
end

---Adds LaTeX macros to macros.tex, so that a paper's prose follows its data. `{ gain = 0.25 }`
---defines \gain. An interval also defines \gainLow, \gainHigh, \gainN and \gainProjects, and a
---comparison \gainA, \gainB, \gainP and \gainEffect too.
---@param values table<string, string|number|ordo.Interval> By name, which may have only letters.
---@param format? ordo.MacroFormat
function Report:macros(values, format)
  if not self._macros then
    reserve_name(self, "macros", ".tex")
    self._macros = {}
  end
  macros.add(self._macros, options.expect(values, "table", "the macros"), format)
end

---Adds a row to the table of claims that ends the report. A claim held if the whole interval lies
---in its range, did not hold if none does, and is otherwise inconclusive; with no figure of ours
---it is not testable. With a `margin` it gets two answers instead: a direction (held, reversed,
---negligible or open), and whether a `published` number is in the interval.
---@param claim ordo.Claim
---@return string verdict Or with a margin, the direction.
---@return ordo.Row row As it is printed, with "Ours" and "Size" among others.
function Report:claim(claim)
  local row = claims.row(claim)
  if not claim.control then
    table.insert(self._claims, row)
  else
    if not self._controls[1] then
      reserve_name(self, CONTROLS, ".tex")
    end
    table.insert(self._controls, row)
  end
  return row.Verdict or row.Direction, row
end

---The table of the claims so far, without the controls. Its columns include "Claim", "Ours", and
---"Verdict" or "Direction" and "Size".
---@return ordo.Results
function Report:claims()
  return claims.table(self._claims)
end

---@param report ordo.Report
---@param run ordo.StudyRun
---@return ordo.Block[]
local function opening_blocks(report, run)
  local blocks = record.warnings(run)
  return table.move(report._summary, 1, #report._summary, #blocks + 1, blocks)
end

---@param report ordo.Report
---@param run ordo.StudyRun
---@return ordo.Block[]
local function all_blocks(report, run)
  local blocks = opening_blocks(report, run)
  for _, more in ipairs { report._sections, record.blocks(run) } do
    table.move(more, 1, #more, #blocks + 1, blocks)
  end
  if report._claims[1] or report._controls[1] then
    table.insert(blocks, { kind = "section", text = "Claims" })
  end
  if report._claims[1] then
    table.insert(blocks, claims.block("claims", report._claims))
  end
  if report._controls[1] then
    table.insert(blocks,
      claims.block(CONTROLS, report._controls, "Our controls, which no paper claims."))
  end
  return blocks
end

---Removes the files of an earlier report in the folder that this one does not write again, since
---they would pass for results of this one.
---@param folder string
---@param blocks ordo.Block[]
---@param names string[] Of the files that belong to no block.
local function remove_earlier_parts(folder, blocks, names)
  local list = journal.folder(folder) .. "/report-files"
  for _, block in ipairs(blocks) do
    if block.name then
      for _, extension in ipairs(EXTENSIONS[block.kind]) do
        table.insert(names, block.name .. extension)
      end
    end
  end
  if files.is_file(list) then
    local kept = lists.set(names)
    for name in files.read(list):gmatch "[%w_][%w_.-]*" do
      if not kept[name] then
        os.remove(folder .. "/" .. name)
      end
    end
  end
  files.write(list, table.concat(names, "\n"))
end

---@param folder string
---@param blocks ordo.Block[]
local function write_parts(folder, blocks)
  for _, block in ipairs(blocks) do
    local path = block.name and folder .. "/" .. block.name
    if block.results then
      for _, extension in ipairs(EXTENSIONS.table) do
        block.results:save(path .. extension, block.format)
      end
    elseif block.figure then
      block.svg = block.figure:svg()
      files.write(path .. ".svg", block.svg)
      block.figure:save(path .. ".pdf")
    end
  end
end

---Prints the report, and writes index.html, report.txt and the tables, figures and macros.
---@param folder? string By default --out. With neither, the report is only printed.
function Report:write(folder)
  local run = invocation.current()
  if run.shard then
    pending.stop()
  elseif run.out then
    journal.claim_folder(run)
  end
  folder = options.expect(folder, "string|nil", "the folder") or run.out
  local blocks = all_blocks(self, run)
  local plain = as_text(self._title, blocks)
  if not folder then
    io.stdout:write(plain):flush()
    return
  end
  -- The files come first, since printing ends the script if a pipe's reader has gone.
  files.write(folder .. "/report.txt", plain)
  remove_earlier_parts(folder, blocks, { self._macros and MACROS })
  write_parts(folder, blocks)
  if self._macros then
    files.write(folder .. "/" .. MACROS, macros.latex(self._macros))
  end
  files.write(folder .. "/index.html", as_html(self._title, blocks))
  io.stdout:write(self._brief and as_text(self._title, opening_blocks(self, run)) or plain):flush()
  say.note("the report is %s/index.html", folder)
end

local metatable = { __name = "ordo.Report", __index = Report }

function metatable.__tostring(self)
  return as_text(self._title, all_blocks(self, invocation.current()))
end

---Starts a report. It labels a --quick run, and records the seed, options, corpus and version, and
---the cells that were skipped or failed.
---@param given { title: string, brief?: boolean } `brief`: print only the summary, when there is a
---folder for the rest.
---@return ordo.Report
local function new_report(given)
  given = options.check(given, { title = "string", brief = "boolean" })
  local sections = {}
  return setmetatable({
    _title = given.title or "Study", _brief = given.brief or false,
    _summary = {}, _sections = sections, _blocks = sections, _claims = {}, _controls = {},
    _names = { ["claims.tex"] = true, ["skipped.tex"] = true, ["failed.tex"] = true },
  }, metatable)
end

return new_report
