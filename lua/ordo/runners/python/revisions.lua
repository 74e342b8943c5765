---Works out which names an edit has revised: those whose definition differs, and those whose
---definition uses a revised name. Names are not resolved, so namesakes in other files count too.
local files = require "ordo.util".files
local lists = require "ordo.util".lists
local outlines = require "ordo.runners.python.outlines"

local revisions = {}

local word_of = outlines.word_of

---@class ordo.PythonEdit
---@field path string
---@field old ordo.PythonOutline|false
---@field new ordo.PythonOutline|false

---@param outline ordo.PythonOutline|false
---@return table<string, string> checksums By the name of a definition.
local function checksums_of(outline)
  local checksums = {}
  if outline then
    for _, definition in ipairs(outline.definitions) do
      checksums[definition.name] = definition.checksum
    end
  end
  return checksums
end

---@param edit ordo.PythonEdit
---@return string[] names Of the definitions that are new, gone or different.
local function differing_names(edit)
  local old, new = checksums_of(edit.old), checksums_of(edit.new)
  local names = lists.distinct(lists.joined(lists.sorted_keys(old), lists.sorted_keys(new)))
  return lists.filter(names, function(name) return old[name] ~= new[name] end)
end

---@param path string
---@return boolean
local function is_test_file(path)
  local name = files.name(path)
  return name:find "^test_" ~= nil or name:find "_test%.py$" ~= nil
end

---@param outline_of table<string, ordo.PythonOutline|false>
---@return table<ordo.PythonWord, ordo.PythonWord[]> users The words that change with each word.
local function users_of_words(outline_of)
  local users = {}
  local function add(used, user)
    users[used] = users[used] or {}
    table.insert(users[used], user)
  end
  for _, path in ipairs(lists.sorted_keys(outline_of)) do
    local outline, file = outline_of[path] or { definitions = {}, aliases = {} }, word_of[path]
    for _, definition in ipairs(outline.definitions) do
      for word in outlines.mentions(definition) do
        add(word, word_of[definition.name])
        add(word, file)
      end
    end
    for _, alias in ipairs(outline.aliases) do
      add(alias[2], alias[1])
    end
    -- Code that is handed the module, or a package around it, may use any of its names.
    for name in path:gsub("%.py$", ""):gmatch "[^/]+" do
      add(file, word_of[name .. ".*"])
    end
    if not is_test_file(path) then
      add(file, word_of[outlines.ANY_MODULE])
    end
  end
  return users
end

---@param edits ordo.PythonEdit[]
---@param outline_of table<string, ordo.PythonOutline|false> Of all files, after the edits.
---@return table<ordo.PythonWord, string> causes For each revised word, a definition that differs.
function revisions.after(edits, outline_of)
  local causes, queue = {}, {}
  local function revise(word, cause)
    if not causes[word] then
      causes[word], queue[#queue + 1] = cause, word
    end
  end
  for _, edit in ipairs(edits) do
    for _, name in ipairs(differing_names(edit)) do
      local cause = ("%s in %s"):format(name, edit.path)
      revise(word_of[name], cause)
      revise(word_of[edit.path], cause)
    end
  end
  local users = queue[1] and users_of_words(outline_of)
  for _, word in ipairs(queue) do
    if users[word] then
      for _, user in ipairs(users[word]) do
        revise(user, causes[word])
      end
    end
  end
  return causes
end

return revisions
