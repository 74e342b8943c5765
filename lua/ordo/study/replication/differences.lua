-- Compares two output folders: each study's results cell by cell, and the report's tables and
-- macros line by line. Figures and pages follow from those, and vary with gnuplot's version.
local files = require "ordo.util".files
local lists = require "ordo.util".lists
local stored = require "ordo.results".stored
local text = require "ordo.util".text

---@param value any
---@return string
local function shown(value)
  return math.type(value) == "float" and ("%.17g"):format(value) or tostring(value)
end

---@param packed string A path.
---@param fresh string
---@param ignored table<string, true>
---@return string[] differences
local function of_results(packed, fresh, ignored)
  local before, after = stored.load(packed), stored.load(fresh)
  if not lists.equal(before:columns(), after:columns()) then
    return { ("the columns were %s, and are %s"):format(text.list(before:columns(), "and"),
      text.list(after:columns(), "and")) }
  elseif #before ~= #after then
    return { ("there were %s, and are %d"):format(text.count(#before, "row"), #after) }
  end
  local found = {}
  for _, name in ipairs(before:columns()) do
    local old, new = before._data[name], after._data[name]
    local rows = lists.filter(lists.range(#before), function(row) return old[row] ~= new[row] end)
    if rows[1] and not ignored[name] then
      found[#found + 1] = ("`%s` differs in %d of %s; in row %d it was %s, and is %s"):format(name,
        #rows, text.count(#before, "row"), rows[1], shown(old[rows[1]]), shown(new[rows[1]]))
    end
  end
  return found
end

---Line ends do not count, since git may have changed them.
---@param packed string A path.
---@param fresh string
---@return string[] differences The first.
local function of_text(packed, fresh)
  local old_lines = files.read(packed):gmatch "[^\r\n]+"
  local new_lines = files.read(fresh):gmatch "[^\r\n]+"
  local old, new
  repeat
    old, new = old_lines(), new_lines()
  until old ~= new or not old
  if old == new then
    return {}
  end
  return { ("a line was '%s', and is '%s'"):format(old or "", new or "") }
end

---@param packed string A path.
---@param fresh string
---@param ignored table<string, true>
---@return string[] differences
local function of_file(packed, fresh, ignored)
  if not files.is_file(packed) then
    return { "the package lacks it" }
  elseif not files.is_file(fresh) then
    return { "the rerun did not write it" }
  elseif packed:find "%.results$" then
    return of_results(packed, fresh, ignored)
  end
  return of_text(packed, fresh)
end

---@param packed string A folder.
---@param fresh string
---@param ignore string[] Names of columns and of files.
---@return string[] differences
---@return integer compared How many files.
return function(packed, fresh, ignore)
  local ignored, found = lists.set(ignore), {}
  local names = lists.set(files.list(packed))
  for _, name in ipairs(files.list(fresh)) do
    names[name] = true
  end
  local compared = lists.filter(lists.sorted_keys(names), function(name)
    local is_comparable = name:find "%.results$" or name:find "%.csv$" or name == "macros.tex"
    return is_comparable and not ignored[name]
  end)
  for _, name in ipairs(compared) do
    for _, difference in ipairs(of_file(packed .. "/" .. name, fresh .. "/" .. name, ignored)) do
      found[#found + 1] = name .. ": " .. difference
    end
  end
  return found, #compared
end
