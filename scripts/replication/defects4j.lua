-- Defects4J+M has no failure traces or mutants. Others published them, and they lie beside it.
local ordo = require "ordo"

local defects4j = {}

---@param subject ordo.Subject
---@return boolean
function defects4j.is(subject)
  return subject:facts().origin == "Defects4J+M"
end

---@param path string
---@return string? path Nil if nothing is there.
local function existing(path)
  local file <close> = io.open(path)
  return file and path
end

---The folder that an option names, or else the usual one beside the corpus, if there is only one.
---@param corpus ordo.Corpus The whole of Defects4J+M, one project or one version.
---@param name string
---@param given? string
---@return string? folder
function defects4j.folder(corpus, name, given)
  if given then
    return existing(given) or ordo.fail("there is no folder %s (expected %s)", given, name)
  end
  for depth = 1, corpus.path and 3 or 0 do
    local folder = existing(("%s/%s%s"):format(corpus.path, ("../"):rep(depth), name))
    if folder then
      return folder
    end
  end
end

---A version's file or folder, if it is there.
---@param folder? string
---@param project string
---@param version string|integer
---@return string? path
function defects4j.entry(folder, project, version)
  return folder and existing(("%s/%s/%s"):format(folder, project, version))
end

return defects4j
