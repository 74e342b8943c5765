-- ordo.report: gathers a study's findings, and writes them as a page and as the parts of a paper.
local as_html = require "ordo.report.html"
local as_text = require "ordo.report.text"
local claims = require "ordo.report.claims"
local fail = require "ordo.util".fail
local figures = require "ordo.plot".figure
local files = require "ordo.util".files
local frame = require "ordo.results".frame
local invocations = require "ordo.study".invocation
local journal = require "ordo.study".journal
local layout = require "ordo.results".layout
local lists = require "ordo.util".lists
local macros = require "ordo.results".macros
local options = require "ordo.util".options
local outputs = require "ordo.util".outputs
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
---@field _attachments table<string, ordo.Results> By file name.
---@field _names table<string, boolean>
local Report = {}

---@class ordo.Block
---@field kind "chapter"|"section"|"text"|"warning"|"list"|"table"|"figure"
---@field text? string
---@field items? string[]
---@field name? string What its files are called.
---@field results? ordo.Results
---@field format? ordo.TableFormat
---@field figure? ordo.Figure
---@field svg? string

local EXTENSIONS = { table = { ".tex", ".csv", ".md" }, figure = { ".svg", ".pdf" } }
local PAGE, PLAIN_TEXT, MACROS = "index.html", "report.txt", "macros.tex"
local CONTROLS = "control-claims"

---Starts a chapter, which heads the sections that follow it.
---@param title string
function Report:chapter(title)
  options.expect(title, "string", "the title")
  self._blocks = self._sections
  table.insert(self._blocks, { kind = "chapter", text = title })
end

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
---@param extensions string[] Of the files that will have the name.
local function reserve_name(report, name, extensions)
  if not options.expect(name, "string", "the name"):find "^[%w_][%w_.-]*$" then
    fail("'%s' will name a file, so it can have only letters, digits, dots, - and _", name)
  end
  for _, extension in ipairs(extensions) do
    if report._names[name .. extension] then
      fail("the report already has a %s%s; choose another name", name, extension)
    end
  end
  for _, extension in ipairs(extensions) do
    report._names[name .. extension] = true
  end
end

---Adds a table, which is also written as NAME.tex, NAME.csv and NAME.md.
---@param name string
---@param results ordo.Results
---@param format? ordo.TableFormat
function Report:table(name, results, format)
  frame.check(results, "a report's table")
  reserve_name(self, name, EXTENSIONS.table)
  -- The table is laid out now only so that a mistake in `format` is reported at this call.
  layout.columns(results, format)
  table.insert(self._blocks, { kind = "table", name = name, results = results, format = format })
end

---Adds a figure, which is also written as NAME.svg and NAME.pdf.
---@param name string
---@param figure ordo.Figure From `ordo.plot`.
---@param given? { caption?: string }
function Report:figure(name, figure, given)
  local caption = options.check(given, { caption = "string" }).caption
  reserve_name(self, name, EXTENSIONS.figure)
  if not figures.is(figure) then
    fail("a report's figure must come from ordo.plot, as in ordo.plot.box(results, { ... })")
  end
  table.insert(self._blocks, { kind = "figure", name = name, figure = figure, text = caption })
end

---Adds a file of results that the page does not show, such as every score behind its tables.
---@param file string Its name, with an ending that `results:save` knows.
---@param results ordo.Results
function Report:attach(file, results)
  frame.check(results, "what is attached")
  reserve_name(self, file, { "" })
  self._attachments[file] = results
end

---Adds LaTeX macros to macros.tex, so that a paper's prose follows its data. `{ gain = 0.25 }`
---defines \gain. An interval also defines \gainLow, \gainHigh, \gainN and \gainProjects, and a
---comparison \gainA, \gainB, \gainP and \gainEffect too.
---@param values table<string, string|number|ordo.Interval> By name, which may have only letters.
---@param format? ordo.MacroFormat
function Report:macros(values, format)
  if not self._macros then
    reserve_name(self, "macros", { ".tex" })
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
      reserve_name(self, CONTROLS, EXTENSIONS.table)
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
---@param invocation ordo.Invocation
---@return ordo.Block[]
local function opening_blocks(report, invocation)
  return lists.joined(record.warnings(invocation), report._summary)
end

---@param report ordo.Report
---@param invocation ordo.Invocation
---@return ordo.Block[]
local function all_blocks(report, invocation)
  local blocks =
    lists.joined(opening_blocks(report, invocation), report._sections, record.blocks(invocation))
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

---@param report ordo.Report
---@param blocks ordo.Block[]
---@return string[] names Of all the files that it writes.
local function file_names(report, blocks)
  local names = { PAGE, PLAIN_TEXT, table.unpack(lists.sorted_keys(report._attachments)) }
  if report._macros then
    table.insert(names, MACROS)
  end
  for _, block in ipairs(blocks) do
    if block.name then
      for _, extension in ipairs(EXTENSIONS[block.kind]) do
        table.insert(names, block.name .. extension)
      end
    end
  end
  return names
end

---Refuses to replace a file that no report wrote. Then removes the files of the last report that
---this one does not write again, since they would be mistaken for results of this one.
---@param folder string
---@param names string[] Of this report's files.
---@return table guard To be closed once they are written.
local function make_room(folder, names)
  local function path_of(name) return folder .. "/" .. name end
  local list, earlier = journal.folder(folder) .. "/report-files", {}
  if files.is_file(list) then
    earlier = { PAGE, PLAIN_TEXT }
    for name in files.read(list):gmatch "[%w_][%w_.-]*" do
      table.insert(earlier, name)
    end
  end
  local guard = outputs.guard(lists.map(names, path_of),
    { own = lists.set(lists.map(earlier, path_of)), remedy = "move it, or choose another --out" })
  local kept = lists.set(names)
  for _, name in ipairs(earlier) do
    if not kept[name] then
      os.remove(path_of(name))
    end
  end
  files.write(list, table.concat(names, "\n"))
  return guard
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

---@param report ordo.Report
---@param folder string
---@param blocks ordo.Block[]
---@param plain string The report as text.
local function write_files(report, folder, blocks, plain)
  local _ <close> = make_room(folder, file_names(report, blocks))
  files.write(folder .. "/" .. PLAIN_TEXT, plain)
  write_parts(folder, blocks)
  for file, results in pairs(report._attachments) do
    results:save(folder .. "/" .. file)
  end
  if report._macros then
    files.write(folder .. "/" .. MACROS, macros.latex(report._macros))
  end
  files.write(folder .. "/" .. PAGE, as_html(report._title, blocks))
end

---Prints the report, and writes index.html, report.txt and the tables, figures and macros.
---@param folder? string By default --out. With neither, the report is only printed.
function Report:write(folder)
  local invocation = invocations.current()
  if invocation.shard then
    pending.stop()
  elseif invocation.out then
    journal.claim_folder(invocation)
  end
  folder = options.expect(folder, "string|nil", "the folder") or invocation.out
  local blocks = all_blocks(self, invocation)
  local plain = as_text(self._title, blocks)
  if not folder then
    io.stdout:write(plain):flush()
    return
  end
  -- The files come first, since printing ends the script if a pipe's reader has gone.
  write_files(self, folder, blocks, plain)
  local printed = self._brief and as_text(self._title, opening_blocks(self, invocation)) or plain
  io.stdout:write(printed):flush()
  say.note("the report is %s/index.html", folder)
end

local metatable = { __name = "ordo.Report", __index = Report }

function metatable.__tostring(self)
  return as_text(self._title, all_blocks(self, invocations.current()))
end

---Starts a report. It labels a --quick run, and records the seed, options, corpus and version, and
---the cells that were skipped or failed.
---@param given { title: string, brief?: boolean } `brief`: print only the summary, when there is a
---folder for the rest.
---@return ordo.Report
local function new_report(given)
  given = options.check(given, { title = "string", brief = "boolean" })
  local sections = {}
  local report = setmetatable({
    _title = given.title or "Study", _brief = given.brief or false,
    _summary = {}, _sections = sections, _blocks = sections, _claims = {}, _controls = {},
    _attachments = {}, _names = { [PAGE] = true, [PLAIN_TEXT] = true },
  }, metatable)
  for _, name in ipairs { "claims", "skipped", "failed" } do
    reserve_name(report, name, EXTENSIONS.table)
  end
  return report
end

return new_report
