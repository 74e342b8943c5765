-- A results table as CSV, Markdown and HTML.
local csv = require "ordo.util".csv
local escape = require "ordo.util".escape
local frame = require "ordo.results.frame"
local layout = require "ordo.results.layout"
local lists = require "ordo.util".lists

---@class ordo.Results
local Results = frame.Results

local PROSE_FROM = 30

---The table as CSV, with every digit. Text that a spreadsheet would run as a formula gets a leading
---apostrophe.
---@return string
function Results:csv()
  local columns = lists.map(self._names, function(name) return self._data[name] end)
  return csv.encode(self._names, columns, self._count)
end

---The table in GitHub's Markdown.
---@param format? ordo.TableFormat
---@return string
function Results:markdown(format)
  local columns, caption, note = layout.columns(self, format)
  local lines = { caption and escape.markdown(caption) .. "\n" }
  local function add(cell)
    lines[#lines + 1] = "| " .. layout.line(columns, cell, " | ") .. " |"
  end
  add(function(column) return escape.markdown(column.name) end)
  add(function(column) return column.right and "--:" or "---" end)
  for index = 1, self._count do
    add(function(column)
      return (column.bold[index] and "**%s**" or "%s"):format(escape.markdown(column.cells[index]))
        .. escape.markdown(column.marks[index] or "")
    end)
  end
  lines[#lines + 1] = note and "\n" .. escape.markdown(note)
  return table.concat(lines, "\n") .. "\n"
end

---@param tag string
---@param column ordo.LaidOutColumn
---@param text string
---@param bold? boolean
---@param mark? string
---@return string
local function html_cell(tag, column, text, bold, mark)
  local content = (bold and "<b>%s</b>" or "%s"):format(escape.html(text))
    .. (mark and "<sup>" .. escape.html(mark) .. "</sup>" or "")
  local class = column.right and ' class="number"' or #text > PROSE_FROM and ' class="prose"' or ""
  return ("<%s%s>%s</%s>"):format(tag, class, content, tag)
end

---The table as an HTML element.
---@param format? ordo.TableFormat
---@return string
function Results:html(format)
  local columns, caption, note = layout.columns(self, format)
  local lines, upper = { "<table>" }, {}
  lines[2] = caption and "<caption>" .. escape.html(caption) .. "</caption>"
  local function add(cell)
    lines[#lines + 1] = "<tr>" .. layout.line(columns, cell, "") .. "</tr>"
  end
  for position, span in ipairs(layout.spans(columns)) do
    upper[position] = ('<th colspan="%d">%s</th>'):format(span.last - span.first + 1,
      escape.html(span.text))
  end
  lines[#lines + 1] = upper[1] and "<thead><tr>" .. table.concat(upper) .. "</tr>" or "<thead>"
  add(function(column) return html_cell("th", column, column.heading) end)
  lines[#lines + 1] = "</thead><tbody>"
  for index = 1, self._count do
    add(function(column)
      return html_cell("td", column, column.cells[index], column.bold[index], column.marks[index])
    end)
  end
  local footer = note and ('<tfoot><tr><td colspan="%d" class="prose">%s</td></tr></tfoot>')
    :format(#columns, escape.html(note))
  return table.concat(lines, "\n") .. "\n</tbody>" .. (footer or "") .. "</table>\n"
end
