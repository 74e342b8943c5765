---Tells whether the Python code behind a leaf of the dependency graph has changed. Its fingerprint
---is a checksum of its text, and the number of the last edit that revised a name which it uses.
local files = require "ordo.util".files
local fingerprints = require "ordo.runners.affected.fingerprints"
local lists = require "ordo.util".lists
local outlines = require "ordo.runners.python.outlines"
local process = require "ordo.util".process
local revisions = require "ordo.runners.python.revisions"

local code = {}

---What is stored with the graph, as `affected.kept`.
---@class ordo.KeptCode
---@field python string The interpreter.
---@field outlines table<string, ordo.PythonOutline|false> By path.
---@field files table<string, string> The fingerprint of the file that each outline is of.
---@field edits integer How many times some definitions have been found to differ.
---@field revised table<ordo.PythonWord, integer> By which of those times a word was last revised.
---@field causes table<ordo.PythonWord, string>

local ALL_DEFINITIONS, ONE_DEFINITION = "a definition", "the definition of "

---@param path string
---@param name? string Without it, the leaf stands for all that the file defines.
---@return string leaf
function code.definition_leaf(path, name)
  return outlines.leaf(path, name and ONE_DEFINITION .. name or ALL_DEFINITIONS)
end

---@param affected ordo.Affected
---@return ordo.KeptCode
function code.kept(affected)
  local kept = affected.kept
  if not kept.outlines then
    kept.outlines, kept.files, kept.edits, kept.revised, kept.causes = {}, {}, 0, {}, {}
  end
  return kept
end

---Only the files that have changed since their outline was stored are parsed again.
---@param affected ordo.Affected
---@param paths string[]
---@return table<string, ordo.PythonOutline|false> by_path False for a file that does not compile.
function code.outlines(affected, paths)
  local kept, edits, by_path = code.kept(affected), {}, {}
  local stale = lists.filter(paths, function(path)
    return kept.files[path] ~= fingerprints.file(affected.reader, path)
  end)
  -- With its interpreter gone, every test is affected anyway.
  local fresh = stale[1] and process.find(kept.python)
    and outlines.read(kept.python, affected.session.root, stale) or {}
  for i, path in ipairs(stale) do
    if kept.files[path] then
      table.insert(edits, { path = path, old = kept.outlines[path], new = fresh[i] or false })
    end
    kept.outlines[path] = fresh[i] or false
    kept.files[path] = fingerprints.file(affected.reader, path)
  end
  if edits[1] then
    kept.edits = kept.edits + 1
    for word, cause in pairs(revisions.after(edits, kept.outlines)) do
      kept.revised[word], kept.causes[word] = kept.edits, cause
    end
  end
  for _, path in ipairs(paths) do
    by_path[path] = kept.outlines[path]
  end
  return by_path
end

---@param leaf string
---@return ordo.PythonPart? part One with no text, which only uses the name that the leaf is of.
local function part_of_definition(leaf)
  local path, rest = outlines.split_leaf(leaf)
  local name = rest == ALL_DEFINITIONS and path or rest:match("^" .. ONE_DEFINITION .. "(.*)")
  return name and { name = name, checksum = "", mentions = outlines.word_of[name] }
end

---@param part ordo.PythonPart
---@param revised table<ordo.PythonWord, integer>
---@return integer edit 0 if none has revised a word that the part mentions.
---@return ordo.PythonWord? word
local function last_revision(part, revised)
  local last, last_word = 0, nil
  if next(revised) then
    for word in outlines.mentions(part) do
      local edit = revised[word]
      if edit and edit > last then
        last, last_word = edit, word
      end
    end
  end
  return last, last_word
end

---@param affected ordo.Affected
---@param leaves string[]
---@return table<string, string>
function code.check(affected, leaves)
  local paths = lists.distinct(lists.map(leaves, outlines.split_leaf))
  local kept, parts, found = code.kept(affected), {}, {}
  for path, outline in pairs(code.outlines(affected, paths)) do
    outlines.add_parts(path, outline, parts)
  end
  for _, leaf in ipairs(leaves) do
    local part = parts[leaf] or part_of_definition(leaf)
    if part then
      local edit, word = last_revision(part, kept.revised)
      found[leaf] = part.checksum .. " " .. edit
      local old_checksum = (affected.graph.fingerprints[leaf] or ""):match "^%x*"
      if word and old_checksum == part.checksum then
        affected.explanations[leaf] = kept.causes[word] .. " has changed"
      end
    end
  end
  return found
end

---@type ordo.CodeComparison
function code.differing(affected, path, old_text)
  local kept, differing = code.kept(affected), {}
  if not kept.files[path] or not process.find(kept.python) then
    return differing
  end
  local scratch <close> = files.scratch()
  files.write(scratch.path .. "/old.py", old_text)
  local old = outlines.read(kept.python, scratch.path, { "old.py" }, path)[1]
  local new = code.outlines(affected, { path })[path]
  local causes = revisions.after({ { path = path, old = old, new = new } }, kept.outlines)
  local old_parts, parts, revised = outlines.add_parts(path, old, {}), {}, {}
  for word in pairs(causes) do
    revised[word] = 1
  end
  for other, outline in pairs(kept.outlines) do
    outlines.add_parts(other, outline, parts)
  end
  for leaf in pairs(outlines.add_parts(path, new, {})) do
    differing[leaf] = not old_parts[leaf] or old_parts[leaf].checksum ~= parts[leaf].checksum or nil
  end
  for leaf in pairs(affected.graph.fingerprints) do
    local part = leaf:find "^code\t" and (parts[leaf] or part_of_definition(leaf))
    local _, word = last_revision(part or { mentions = "" }, revised)
    if word and not differing[leaf] then
      differing[leaf], affected.explanations[leaf] = true, causes[word] .. " has changed"
    end
  end
  return differing
end

return code
