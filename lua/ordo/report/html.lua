-- A report as one HTML file that needs nothing else and runs no script.
local escape = require "ordo.util".escape.html
local host = require "ordo.core.host"
local lists = require "ordo.util".lists
local percent = require "ordo.util".escape.percent
local verdicts = require "ordo.report.verdict"

local PAGE = [[
<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy"
  content="default-src 'none'; img-src data:; style-src 'unsafe-inline'">
<title>%s</title>
<style>
%s</style>
</head>
<body>
<h1>%s</h1>
%s
</body>
</html>
]]
local FIGURE = '<figure id="%s">\n<img alt="%s" src="%s">\n<figcaption>%s</figcaption>\n</figure>'
local ITEM = "<li>%s</li>\n"
local CONTENTS = '<nav aria-label="Contents">\n<h2>Contents</h2>\n<ol>\n%s</ol>\n</nav>'

-- A page with fewer sections than this is short enough to need no table of contents.
local FEWEST_LISTED = 5

---As an image, a figure's ids cannot clash with another's, and nothing in it can run.
---@param svg string
---@return string
local function data_url(svg)
  return "data:image/svg+xml," .. percent(svg:gsub("%s+", " "), "[^%w ,.=/:;()_-]")
end

---@param block ordo.Block
---@return string
local function table_html(block)
  local html = block.results:html(block.format)
  for _, answers in ipairs { verdicts.VERDICTS, verdicts.DIRECTIONS } do
    for _, answer in ipairs(answers) do
      local marked = ('<td class="verdict %s">%s</td>'):format(answer:gsub(" ", "-"), answer)
      html = html:gsub("<td>" .. answer .. "</td>", marked)
    end
  end
  return ('<div class="table" id="%s">\n%s</div>'):format(block.name, html)
end

---@type table<string, fun(block: ordo.Block): string>
local FORMS = {
  text = function(block) return "<p>" .. escape(block.text) .. "</p>" end,
  warning = function(block) return '<p class="warning">' .. escape(block.text) .. "</p>" end,
  list = function(block)
    local items = lists.map(block.items, function(item) return ITEM:format(escape(item)) end)
    return "<ul>\n" .. table.concat(items) .. "</ul>"
  end,
  table = table_html,
  figure = function(block)
    local name, caption = assert(block.name), escape(block.text or "")
    return FIGURE:format(name, block.text and caption or name, data_url(assert(block.svg)), caption)
  end,
}

---@param title string
---@param blocks ordo.Block[] Figures have their `svg`.
---@return string
return function(title, blocks)
  local parts, links, first_section = {}, {}, nil
  for position, block in ipairs(blocks) do
    if block.kind == "section" or block.kind == "chapter" then
      -- A table's name has no colon, so these ids are free.
      local id, heading = "section:" .. #links + 1, escape(block.text)
      local class = block.kind == "chapter" and ' class="chapter"' or ""
      parts[position] = ('<h2 id="%s"%s>%s</h2>'):format(id, class, heading)
      table.insert(links, ('<li%s><a href="#%s">%s</a></li>\n'):format(class, id, heading))
      first_section = first_section or position
    else
      parts[position] = FORMS[block.kind](block)
    end
  end
  if first_section and #links >= FEWEST_LISTED then
    table.insert(parts, first_section, CONTENTS:format(table.concat(links)))
  end
  local style = host.resource "lua/ordo/report/style.css"
  return PAGE:format(escape(title), style, escape(title), table.concat(parts, "\n"))
end
