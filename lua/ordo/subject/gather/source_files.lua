---Finds the classes that were compiled from a source file. Their names need not tell: Kotlin makes
---CalcKt of Calc.kt, and one file may declare several classes.
local lists = require "ordo.util".lists
local names = require "ordo.data".names

local source_files = {}

---@param path string
---@return string[] steps From the file's name backwards.
local function steps_back(path)
  local steps = {}
  for step in names.path(path):gmatch "[^/]+" do table.insert(steps, 1, step) end
  return steps
end

---How many steps the ends of two paths share. Java keeps a file in its package's folder, so there
---one path must be the end of the other; Kotlin, Scala and Groovy need not.
---@param path string
---@param source string The package's folder, then the file's name.
---@return integer
local function likeness(path, source)
  local a, b, shared = steps_back(path), steps_back(source), 0
  while a[shared + 1] and a[shared + 1] == b[shared + 1] do shared = shared + 1 end
  if shared < math.min(#a, #b) and names.java.file_stem(source) then return 0 end
  return shared
end

---@param source_of table<string, string> The source file of each class.
---@return fun(path: string): string[] classes None if no file fits, or several fit as well.
local function finder(source_of)
  local classes_in, sources_named = {}, {}
  for _, class in ipairs(lists.sorted_keys(source_of)) do
    local source = source_of[class]
    if not classes_in[source] then
      local name = steps_back(source)[1] or ""
      classes_in[source], sources_named[name] = {}, sources_named[name] or {}
      table.insert(sources_named[name], source)
    end
    table.insert(classes_in[source], class)
  end
  return function(path)
    local best, most = {}, 0
    for _, source in ipairs(sources_named[steps_back(path)[1]] or {}) do
      local shared = likeness(path, source)
      if shared > most then
        best, most = classes_in[source], shared
      elseif shared == most then
        best = {}
      end
    end
    return best
  end
end

---A change to files as a change to their classes. A file that gave no class stays as it is.
---@param change ordo.SubjectChange
---@param analysed ordo.Subject From `ordo.java.subject`.
---@return ordo.SubjectChange
function source_files.in_classes(change, analysed)
  local classes_of = finder(analysed:facts().source_files)
  local function owners(path)
    local classes = classes_of(path)
    return #classes > 0 and classes or { path }
  end
  local changed, places = {}, {}
  for _, path in ipairs(change.classes) do
    for _, class in ipairs(owners(path)) do changed[class] = true end
  end
  for _, place in ipairs(change.places) do
    -- A place in a class is looked for in the classes nested in it too.
    for _, class in ipairs(lists.distinct(lists.map(owners(place.path), names.outer_class))) do
      places[#places + 1] = { path = class, line = place.line, last_line = place.last_line }
    end
  end
  return { classes = lists.sorted_keys(changed), methods = change.methods, places = places }
end

return source_files
