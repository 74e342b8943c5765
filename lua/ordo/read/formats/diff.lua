---A unified diff, as the files and lines that changed.
local names = require "ordo.data".names

local ESCAPES = { t = "\t", n = "\n", ['"'] = '"', ["\\"] = "\\" }

---@param field string What follows `---` or `+++`.
---@return string? path Nil for the side on which the file does not exist.
local function path_in(field)
  local quoted = field:match '^"(.*)"'
  local path = quoted and quoted:gsub("\\(.)(%d?%d?)", function(first, digits)
    local code = #digits == 2 and tonumber(first .. digits, 8)
    return code and string.char(code & 255) or (ESCAPES[first] or first) .. digits
  end) or field:match "^[^\t]*"
  return path ~= "/dev/null" and path or nil
end

---The file's path on one side, or on the other if it exists only there.
---@param paths { old?: string, new?: string }
---@param side "old"|"new"
---@return string
local function chosen_path(paths, side)
  local path = paths[side] or paths.old or paths.new or ""
  local has_prefixes = (paths.old or "a/"):find "^a/" and (paths.new or "b/"):find "^b/"
  -- `diff -ru before after` names the two trees instead.
  local two_trees = paths.old and paths.new and paths.old ~= paths.new
    and paths.old:match "/.*" and paths.old:match "/.*" == paths.new:match "/.*"
  return names.path((has_prefixes or two_trees) and path:match "/(.*)" or path)
end

---@param places ordo.Place[]
---@param path string
---@param first integer
---@param last integer
local function add_lines(places, path, first, last)
  local previous = places[#places]
  if previous and previous.path == path and previous.line <= first
    and first <= previous.last_line + 1 then
    previous.last_line = math.max(previous.last_line, last)
  else
    places[#places + 1] = { path = path, line = first, last_line = last }
  end
end

---Adds the lines of one side that a hunk changes. Lines that exist only on the other side are
---charged to the two lines between which they stand.
---@param input ordo.Source
---@param next_line fun(): string?, integer
---@param header string
---@param side "old"|"new"
---@param add fun(first: integer, last: integer)
local function read_hunk(input, next_line, header, side, add)
  local old_start, old_count, new_start, new_count =
    header:match "^@@ %-(%d+),?(%d*) %+(%d+),?(%d*)"
  local left = { ["-"] = tonumber(old_count) or 1, ["+"] = tonumber(new_count) or 1 }
  local own = side == "old" and "-" or "+"
  local line = math.tointeger(tonumber(side == "old" and old_start or new_start)) or 0
  if left[own] == 0 then
    line = line + 1
  end

  local has_own, has_other = false, false
  local function end_block()
    if has_other and not has_own then
      add(math.max(line - 1, 1), line)
    end
    has_own, has_other = false, false
  end
  while left["-"] > 0 or left["+"] > 0 do
    local text, number = next_line()
    local mark = text and text:sub(1, 1) or "end"
    if mark == " " or mark == "" then
      end_block()
      left["-"], left["+"], line = left["-"] - 1, left["+"] - 1, line + 1
    elseif left[mark] then
      left[mark] = left[mark] - 1
      if mark == own then
        add(line, line)
      end
      has_own, has_other = has_own or mark == own, has_other or mark ~= own
      line = line + (mark == own and 1 or 0)
    elseif mark ~= "\\" then
      input:fail(number, "the hunk '%s' ends early; is the diff cut short?",
        header:match "^@@[^@]*@?@?")
    end
  end
  end_block()
end

---@type ordo.Format
local format = {
  holds = "change",

  recognises = function(input)
    local head = "\n" .. input.head
    return head:find "\n%+%+%+ [^\n]*\n@@ %-%d" ~= nil or head:find "\ndiff %-%-git " ~= nil
  end,

  read = function(input, options)
    local side, change = options.side or "new", { classes = {}, methods = {}, places = {} }
    local next_line, paths, path, listed = input:lines(), {}, nil, {}
    for line, number in next_line do
      if line:find "^%-%-%- " then
        paths = { old = path_in(line:sub(5)) }
      elseif line:find "^%+%+%+ " then
        paths.new = path_in(line:sub(5))
        path = chosen_path(paths, side)
        if not listed[path] then
          listed[path], change.classes[#change.classes + 1] = true, path
        end
      elseif line:find "^@@ %-%d+,?%d* %+%d" then
        if not path then
          input:fail(number, "the hunk has no '---' and '+++' lines above it")
        end
        read_hunk(input, next_line, line, side, function(first, last)
          if paths[side] then
            add_lines(change.places, path --[[@as string]], first, last)
          end
        end)
      elseif line:find "^@@@" then
        input:fail(number, "this is a combined diff; use 'git diff A B' for two revisions")
      end
    end
    if not path and input.head:find "%S" and not input.head:find "diff %-%-git " then
      input:fail(nil, "expected a unified diff, as from 'git diff' or 'diff -u'")
    end
    return change, { files = #change.classes, places = #change.places }
  end,
}

return format
