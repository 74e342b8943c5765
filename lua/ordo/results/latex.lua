-- A results table in LaTeX, needing only the booktabs package.
local escape = require "ordo.util".escape
local frame = require "ordo.results.frame"
local layout = require "ordo.results.layout"
local lists = require "ordo.util".lists
local wrap = require "ordo.util".text.wrap

---@class ordo.Results
local Results = frame.Results

-- A table that is still too wide is shrunk if the paper loads graphicx. If it does not, the
-- stand-in for \resizebox lets it compile all the same.
local FLOAT = [[
\begin{%s}[%s]
\centering
%s\smallskip
%s
\providecommand{\resizebox}[3]{#3}
\resizebox{\ifdim\width>\linewidth\linewidth\else\width\fi}{!}{%%
%s}
\end{%s}
]]
local CONTINUED = "\\addtocounter{table}{-1}\\caption[]{Continued.}"

-- A column that is wider than PROSE_FROM characters is set as paragraphs. A table takes the first
-- size of type at which it fits a line of the article class. For each size, `line` is the
-- characters on a line, `gap` those between two columns, and `page` the lines on a page.
local PROSE_FROM, NARROWEST_PROSE = 30, 18
local SIZES = {
  { command = "\\small", line = 72, gap = 2.5, page = 42 },
  { command = "\\footnotesize\\setlength{\\tabcolsep}{3pt}", line = 80, gap = 1.4, page = 48 },
  { command = "\\scriptsize\\setlength{\\tabcolsep}{2pt}", line = 88, gap = 1, page = 56 },
  { command = "\\tiny\\setlength{\\tabcolsep}{2pt}", line = 104, gap = 1.2, page = 70 },
}

---@param column ordo.LaidOutColumn
---@return integer
local function widest(column)
  local width = #column.heading
  for index, cell in ipairs(column.cells) do
    width = math.max(width, #cell + #(column.marks[index] or ""))
  end
  return width
end

---Columns of prose share what the others leave of the line.
---@param columns ordo.LaidOutColumn[]
---@return string types For the tabular.
---@return { command: string, page: integer } size
---@return number[] widths
local function fitted(columns)
  local widths = lists.map(columns, widest)
  local prose = lists.filter(widths, function(width) return width > PROSE_FROM end)
  local size, spare = SIZES[1], 0
  for _, candidate in ipairs(SIZES) do
    local needed = lists.sum(widths) - lists.sum(prose) + #prose * NARROWEST_PROSE
    size, spare = candidate, candidate.line - needed - #widths * candidate.gap
    if spare >= 0 then
      break
    end
  end
  local types = layout.line(columns, function(column, position)
    if widths[position] <= PROSE_FROM then
      return column.right and "r" or "l"
    end
    widths[position] = NARROWEST_PROSE + math.max(0, spare) * widths[position] / lists.sum(prose)
    return ("p{%.2f\\linewidth}"):format(widths[position] / size.line)
  end, "")
  return types, size, widths
end

---A float cannot break across pages, so a long table is split into several.
---@param columns ordo.LaidOutColumn[]
---@param widths number[]
---@param page integer
---@return integer[][] pages Each one's rows.
local function paginated(columns, widths, page)
  local pages, used = { {} }, 0
  if #columns == 0 then
    return pages
  end
  for index = 1, #columns[1].cells do
    local height = 1
    for position, column in ipairs(columns) do
      local lines = wrap(escape.plain(column.cells[index]), math.floor(widths[position]))
      height = math.max(height, #lines)
    end
    if used > 0 and used + height > page then
      pages[#pages + 1], used = {}, 0
    end
    table.insert(pages[#pages], index)
    used = used + height
  end
  return pages
end

---@param columns ordo.LaidOutColumn[]
---@return string?
local function upper_headings(columns)
  local cells, rules = {}, {}
  for position, span in ipairs(layout.spans(columns)) do
    cells[position] = ("\\multicolumn{%d}{c}{%s}"):format(span.last - span.first + 1,
      escape.latex(span.text))
    local rule = ("\\cmidrule(lr){%d-%d}"):format(span.first, span.last)
    rules[position] = span.text == "" and "" or rule
  end
  return cells[1] and table.concat(cells, " & ") .. " \\\\\n" .. table.concat(rules)
end

---@param column ordo.LaidOutColumn
---@param text string
---@param bold? boolean
---@return string
local function latex_cell(column, text, bold)
  text = escape.latex(text)
  text = column.right and text:gsub("^%-(%d)", "$-$%1") or text
  -- After a rule, booktabs would read a leading parenthesis as the rule's argument.
  return bold and "\\textbf{" .. text .. "}" or (text:gsub("^%(", "{(}"))
end

---Every cell of a column leaves room for its longest mark, so that the digits line up.
---@param column ordo.LaidOutColumn
---@param index integer
---@return string
local function mark_of(column, index)
  local longest, own = "", escape.latex(column.marks[index] or "")
  for _, mark in pairs(column.marks) do
    if #mark > #longest or #mark == #longest and mark > longest then
      longest = mark
    end
  end
  if longest == "" then
    return ""
  end
  return ("\\textsuperscript{\\rlap{%s}\\phantom{%s}}"):format(own, escape.latex(longest))
end

---@param columns ordo.LaidOutColumn[]
---@param types string
---@param rows integer[]
---@return string
local function tabular(columns, types, rows)
  local lines = { ("\\begin{tabular}{%s}"):format(columns[1] and types or "l"), "\\toprule" }
  lines[#lines + 1] = upper_headings(columns)
  local function add(cell)
    lines[#lines + 1] = layout.line(columns, cell, " & ") .. " \\\\"
  end
  add(function(column) return latex_cell(column, column.heading) end)
  lines[#lines + 1] = "\\midrule"
  for _, index in ipairs(rows) do
    add(function(column)
      return latex_cell(column, column.cells[index], column.bold[index]) .. mark_of(column, index)
    end)
  end
  return table.concat(lines, "\n") .. "\n\\bottomrule\n\\end{tabular}"
end

---The table as a LaTeX tabular for the booktabs package. With a caption it is a float, sized to the
---line and continued over pages.
---@param format? ordo.TableFormat
---@return string
function Results:latex(format)
  local columns, caption, note = layout.columns(self, format)
  local types, size, widths = fitted(columns)
  if not format or not caption then
    local comment = note and "% " .. escape.plain(note) .. "\n" or ""
    return comment .. tabular(columns, types, lists.range(self._count)) .. "\n"
  end
  local first = ("\\caption{%s}"):format(escape.latex(table.concat({ caption, note }, " ")))
    .. (format.label and ("\\label{%s}"):format(format.label) or "")
  local float, places = format.wide and "table*" or "table", format.wide and "tp" or "htbp"
  local floats = {}
  for number, rows in ipairs(paginated(columns, widths, size.page)) do
    floats[number] = FLOAT:format(float, places, number == 1 and first or CONTINUED, size.command,
      tabular(columns, types, rows), float)
  end
  return table.concat(floats)
end
