-- Keeps text as text in each output language. Tests and projects can be named anything.
local escape = {}

---One line of valid UTF-8, with nothing that a terminal would obey.
---@param text string
---@return string
function escape.plain(text)
  local _, bad = utf8.len(text)
  while bad do
    text = text:sub(1, bad - 1) .. "?" .. text:sub(bad + 1)
    _, bad = utf8.len(text, bad)
  end
  -- The control characters of ASCII, and then those of Latin-1.
  text = text:gsub("[\0-\31\127]", " "):gsub("\194[\128-\159]", " ")
  -- XML forbids U+FFFE and U+FFFF.
  return (text:gsub("\239\191[\190\191]", "?"))
end

local HTML = { ["&"] = "&amp;", ["<"] = "&lt;", [">"] = "&gt;", ['"'] = "&quot;", ["'"] = "&#39;" }

---@param text string
---@return string
function escape.html(text)
  return (escape.plain(text):gsub("[&<>\"']", HTML))
end

---@param text string
---@return string
function escape.markdown(text)
  return (escape.plain(text):gsub("[\\`*_|%[%]~$]", "\\%0"):gsub("[&<>]", HTML))
end

-- The braces round [ and * keep them from being read as part of the line break before them.
local LATEX = {
  ["\\"] = "\\textbackslash{}", ["{"] = "\\{", ["}"] = "\\}", ["$"] = "\\$", ["&"] = "\\&",
  ["#"] = "\\#", ["%"] = "\\%", ["_"] = "\\_", ["^"] = "\\textasciicircum{}",
  ["~"] = "\\textasciitilde{}", ["<"] = "\\textless{}", [">"] = "\\textgreater{}",
  ["|"] = "\\textbar{}", ["`"] = "\\`{}", ['"'] = "\\texttt{\\char34}", ["["] = "{[}",
  ["]"] = "{]}", ["*"] = "{*}",
  ["≤"] = "$\\le$", ["≥"] = "$\\ge$", ["≈"] = "$\\approx$", ["±"] = "$\\pm$", ["×"] = "$\\times$",
  ["−"] = "$-$", ["→"] = "$\\rightarrow$", ["✓"] = "$\\surd$", ["✗"] = "$\\times$",
  ["α"] = "$\\alpha$", ["ρ"] = "$\\rho$", ["τ"] = "$\\tau$", ["Δ"] = "$\\Delta$", ["µ"] = "$\\mu$",
  ["₁"] = "$_1$", ["₂"] = "$_2$", ["–"] = "--", ["—"] = "---", ["…"] = "\\dots{}", ["’"] = "'",
  ["‘"] = "`", ["“"] = "``", ["”"] = "''",
}
local NOT_IN_DEFAULT_FONT = { ["Ð"] = true, ["Þ"] = true, ["ð"] = true, ["þ"] = true }

---pdflatex stops at a character that its font lacks, so those are written as their code points.
---@param character string
---@return string
local function latex_character(character)
  local code = utf8.codepoint(character)
  local accented = code >= 0xC0 and code <= 0xFF and not NOT_IN_DEFAULT_FONT[character]
  if LATEX[character] then
    return LATEX[character]
  elseif code < 0x80 or accented then
    return character
  end
  return ("{[}U+%04X{]}"):format(code)
end

---@param text string
---@return string
function escape.latex(text)
  return (escape.plain(text):gsub(utf8.charpattern, latex_character))
end

---A quoted gnuplot string. gnuplot runs backquotes and expands macros before it reads octal
---escapes, so an escaped character can do neither. An escape that starts with a zero has four
---digits, and any other has three.
---@param text string
---@return string
function escape.gnuplot(text)
  return '"' .. escape.plain(text):gsub("[\"'`@\\#;$]", function(character)
    return (character:byte() < 64 and "\\%04o" or "\\%03o"):format(character:byte())
  end) .. '"'
end

---Writes some characters as in a URL, such as %2F for a slash.
---@param text string
---@param pattern string Matches one byte that is to be written so.
---@return string
function escape.percent(text, pattern)
  return (text:gsub(pattern, function(byte) return ("%%%02X"):format(byte:byte()) end))
end

---Undoes `escape.percent`.
---@param text string
---@return string
function escape.from_percent(text)
  return (text:gsub("%%(%x%x)", function(digits) return string.char(tonumber(digits, 16)) end))
end

---One word of a POSIX shell command.
---@param text string
---@return string
function escape.shell(text)
  if text:find "^[%w_./:-]+$" then
    return text
  end
  return "'" .. text:gsub("'", "'\\''") .. "'"
end

return escape
