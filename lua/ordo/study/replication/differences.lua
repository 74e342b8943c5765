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
    local rows = lists.filter(lists.range(ignored[name] and 0 or #before), function(row)
      return old[row] ~= new[row]
    end)
    found[#found + 1] = rows[1] and ("`%s` differs in %d of %s; in row %d it was %s, and is %s")
      :format(name, #rows, text.count(#before, "row"), rows[1], shown(old[rows[1]]),
        shown(new[rows[1]]))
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
  return { old ~= new and ("a line was '%s', and is '%s'"):format(old or "", new or "") or nil }
end

---@param name string
---@return (fun(packed: string, fresh: string, ignored: table<string, true>): string[])?
local function comparer(name)
  return name:find "%.results$" and of_results
    or (name:find "%.csv$" or name == "macros.tex") and of_text or nil
end

---@param packed string A folder.
---@param fresh string
---@param ignore string[] Names of columns and of files.
---@return string[] differences
---@return integer compared How many files.
return function(packed, fresh, ignore)
  local ignored, found, compared = lists.set(ignore), {}, 0
  local was, is = lists.set(files.list(packed)), lists.set(files.list(fresh))
  local all = lists.set(files.list(packed))
  for name in pairs(is) do
    all[name] = true
  end
  for _, name in ipairs(lists.sorted_keys(all)) do
    local compare = not ignored[name] and comparer(name)
    if compare then
      compared = compared + 1
      for _, difference in ipairs(not was[name] and { "the package lacks it" }
        or not is[name] and { "the rerun did not write it" }
        or compare(packed .. "/" .. name, fresh .. "/" .. name, ignored)) do
        found[#found + 1] = name .. ": " .. difference
      end
    end
  end
  return found, compared
end
