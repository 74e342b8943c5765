---The parts of a project's Python files, as host/python/run/outline finds them.
local bytes = require "ordo.core.bytes"
local fail = require "ordo.util".fail
local files = require "ordo.util".files
local host = require "ordo.core.host"
local json = require "cjson"
local lists = require "ordo.util".lists
local process = require "ordo.util".process

local outlines = {}

---A short checksum of a name. Any word of the code may be one, and the store must hold no secret.
---@alias ordo.PythonWord string

---@class ordo.PythonPart
---@field name string
---@field checksum string
---@field mentions string The words that it may use, one after the other.
---@field keeps? "body"|"decorator"|"property"|false How a function keeps results for later callers.
---@field imports? string[] Dotted names, with a dot in front for each level of a relative import.

---The body of a function, with the functions nested in it.
---@class ordo.PythonFunction: ordo.PythonPart
---@field first integer
---@field last integer

---@class ordo.PythonOutline
---@field functions ordo.PythonFunction[]
---@field definitions ordo.PythonPart[] The statements that only give a name its value. That of a
---function or a class has all but the functions' bodies.
---@field top_level ordo.PythonPart The other statements, which may have any effect on import.
---@field aliases [ordo.PythonWord, ordo.PythonWord][] The first changes whenever the second does.
---@field imports_by_name boolean Whether it may import modules that its `imports` lack.

outlines.TOP_LEVEL, outlines.ANY_MODULE = "the top level", "<any module>"

local THIS_MODULE = "<this module>"
local PROGRAM_FILES = { "__main__", "definitions", "mentions", "state", "syntax" }
local WORD_LENGTH = 6
local ONE_WORD = ("."):rep(WORD_LENGTH)

---@type table<string, ordo.PythonWord> By name. A file's path stands for all that it defines.
outlines.word_of = setmetatable({}, {
  __index = function(known, name)
    known[name] = bytes.checksum(name):sub(1, WORD_LENGTH)
    return known[name]
  end,
})

---@param part ordo.PythonPart
---@return fun(): ordo.PythonWord? next_word
function outlines.mentions(part)
  return part.mentions:gmatch(ONE_WORD)
end

---@param path string
---@param name string
---@return string
function outlines.leaf(path, name)
  return ("code\t%s\t%s"):format(path, name)
end

---@param leaf string
---@return string path Nil, as is the name, unless the leaf is one of code.
---@return string name
function outlines.split_leaf(leaf)
  return leaf:match "^code\t(.*)\t(.*)$"
end

---@param outline ordo.PythonOutline|false
---@return ordo.PythonPart[] parts Those that run: the top level and the functions.
function outlines.running_parts(outline)
  if not outline then
    return {}
  end
  return lists.joined({ outline.top_level }, outline.functions)
end

---@param path string
---@param outline ordo.PythonOutline|false
---@param found table<string, ordo.PythonPart> Gets the parts that run, by their leaves.
---@return table<string, ordo.PythonPart> found
function outlines.add_parts(path, outline, found)
  for _, part in ipairs(outlines.running_parts(outline)) do
    local leaf = outlines.leaf(path, part.name)
    local namesake = found[leaf]
    -- A property's getter and setter have one name.
    found[leaf] = not namesake and part or {
      name = part.name, checksum = namesake.checksum .. part.checksum,
      mentions = namesake.mentions .. part.mentions,
    }
  end
  return found
end

---@param found table An outline as the program prints it. It is changed.
---@param path string
local function shorten_names(found, path)
  local function word_of(name)
    return outlines.word_of[name == THIS_MODULE and path or name]
  end
  found.top_level.name = outlines.TOP_LEVEL
  for _, part in ipairs(lists.joined({ found.top_level }, found.functions, found.definitions)) do
    local names = part.mentions --[[@as string[] ]]
    part.mentions = table.concat(lists.map(names, word_of))
  end
  found.aliases = lists.map(found.aliases, function(pair) return lists.map(pair, word_of) end)
end

---@param python string
---@param folder string
---@param paths string[]
---@param stands_for? string The path in the project, where the one file given is a copy.
---@return (ordo.PythonOutline|false)[] found False for a file that does not compile.
function outlines.read(python, folder, paths, stands_for)
  local program <close> = files.scratch()
  for _, name in ipairs(PROGRAM_FILES) do
    local file <close> = files.open(("%s/%s.py"):format(program.path, name), "wb")
    assert(file:write(host.resource(("host/python/run/outline/%s.py"):format(name))))
  end
  local outcome = process.run({ python, "-BESs", program.path },
    { folder = folder, input = table.concat(paths, "\0") .. "\0" })
  if not outcome.ok then
    fail("%s cannot read the project's code: %s", python, outcome.errors:match "([^\n]*)\n?$")
  end
  local found = json.decode(outcome.output)
  for i, outline in ipairs(found) do
    if outline then
      shorten_names(outline, stands_for or paths[i])
    end
  end
  return found
end

return outlines
