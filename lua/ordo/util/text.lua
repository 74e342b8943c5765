---Small operations on text, mostly for the wording of messages.
local text = {}

---A whole number with its thousands separated.
---@param number integer
---@return string
function text.grouped(number)
  return (tostring(number):reverse():gsub("%d%d%d", "%0,"):gsub(",(%-?)$", "%1"):reverse())
end

---"1 test", "2 tests", "12,000 classes".
---@param count integer
---@param noun string
---@param plural? string
---@return string
function text.count(count, noun, plural)
  plural = plural or noun .. (noun:find "s$" and "es" or "s")
  return text.grouped(count) .. " " .. (count == 1 and noun or plural)
end

---How often a pattern matches in a text.
---@param whole string
---@param pattern string
---@return integer
function text.occurrences(whole, pattern)
  local _, count = whole:gsub(pattern, "")
  return count
end

---"a, b or c".
---@param words any[]
---@param conjunction? string "or" by default.
---@return string
function text.list(words, conjunction)
  local shown = {}
  for i, word in ipairs(words) do
    shown[i] = tostring(word)
  end
  local last = table.remove(shown) or "nothing"
  if #shown == 0 then
    return last
  end
  return ("%s %s %s"):format(table.concat(shown, ", "), conjunction or "or", last)
end

---Text cut to a number of characters, ending in "..." if it was longer.
---@param whole string
---@param most integer
---@return string
function text.shortened(whole, most)
  local length = utf8.len(whole)
  if (length or #whole) <= most then
    return whole
  end
  local kept = math.max(most - 3, 0)
  return whole:sub(1, length and utf8.offset(whole, kept + 1) - 1 or kept) .. "..."
end

---The first items of a list, and then how many more there are.
---@param items string[]
---@param most integer
---@return string[]
function text.first_few(items, most)
  local few = table.move(items, 1, math.min(#items, most), 1, {})
  if #items > most then
    few[#few + 1] = ("... %s more"):format(text.grouped(#items - most))
  end
  return few
end

---A part of a printed value: a heading on a new line, and the first items below it. It is empty if
---there are no items.
---@param heading string
---@param items string[]
---@param most integer
---@return string
function text.section(heading, items, most)
  if #items == 0 then
    return ""
  end
  return ("\n  %s:\n    %s"):format(heading, table.concat(text.first_few(items, most), "\n    "))
end

---@param words string
---@return integer characters
local function length_of(words)
  return utf8.len(words) or #words
end

---Breaks text between words.
---@param paragraph string
---@param width integer
---@return string[] lines At least one.
function text.wrap(paragraph, width)
  if length_of(paragraph) <= width then
    return { paragraph }
  end
  local lines = {}
  for word in paragraph:gmatch "[^ ]+" do
    if lines[1] and length_of(lines[#lines]) + 1 + length_of(word) <= width then
      lines[#lines] = lines[#lines] .. " " .. word
    else
      lines[#lines + 1] = word
    end
  end
  return lines[1] and lines or { "" }
end

---Lays words out in columns, row by row, as a shell lists completions.
---@param words string[]
---@param line_width integer
---@return string
function text.columns(words, line_width)
  local width = 0
  for _, word in ipairs(words) do
    width = math.max(width, #word + 2)
  end
  local words_per_line, pieces = math.max(line_width // width, 1), {}
  for i, word in ipairs(words) do
    if i == #words then
      pieces[i] = word
    elseif i % words_per_line == 0 then
      pieces[i] = word .. "\n"
    else
      pieces[i] = word .. (" "):rep(width - #word)
    end
  end
  return table.concat(pieces)
end

---The number of edits that turn one word into another. Swapping two neighbours counts as one.
---@param from string
---@param to string
---@return integer
local function distance(from, to)
  local rows = {}
  for i = 0, #from do
    rows[i] = { [0] = i }
    for j = 1, #to do
      local best = j
      if i > 0 then
        local change = from:byte(i) == to:byte(j) and 0 or 1
        best = math.min(rows[i - 1][j] + 1, rows[i][j - 1] + 1, rows[i - 1][j - 1] + change)
      end
      if i > 1 and j > 1 and from:sub(i - 1, i) == to:sub(j - 1, j):reverse() then
        best = math.min(best, rows[i - 2][j - 2] + 1)
      end
      rows[i][j] = best
    end
  end
  return rows[#from][#to]
end

---The choice that `word` is probably a misspelling of.
---@param word any
---@param choices any[]
---@return string?
function text.nearest(word, choices)
  word = tostring(word):lower()
  -- The longer the word, the more typing errors it may hold.
  local most_edits = math.min(#word // 4 + 1, #word - 1, 3)
  local nearest
  for _, choice in ipairs(choices) do
    choice = tostring(choice)
    if math.abs(#choice - #word) <= most_edits then
      local edits = distance(word, choice:lower())
      if edits <= most_edits then
        nearest, most_edits = choice, edits - 1
      end
    end
  end
  return nearest
end

---"unknown option 'sead' (did you mean 'seed'? expected repeats, seed or ties)".
---@param what string
---@param word any
---@param choices any[]
---@return string
function text.unknown(what, word, choices)
  local nearest = text.nearest(word, choices)
  local hint = nearest and ("did you mean '%s'? "):format(nearest) or ""
  return ("unknown %s '%s' (%sexpected %s)"):format(what, tostring(word), hint, text.list(choices))
end

---Compares as people do: "1.9" before "1.10".
---@param left string
---@param right string
---@return boolean before
function text.naturally_before(left, right)
  local function padded(digits)
    return ("%03d%s"):format(#digits, digits)
  end
  return left:gsub("%d+", padded) < right:gsub("%d+", padded)
end

return text
