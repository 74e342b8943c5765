---Keeps a runner's own file as it was, where an extra run of Ordo's would change it.
local files = require "ordo.util".files

local saved_file = {}

---As a to-be-closed variable, it restores the file at the end of the block.
---@class ordo.SavedFile
---@field private path string
---@field private text? string Nil if there was no file.
local SavedFile = {}
SavedFile.__index = SavedFile

---@param path string
---@return string?
local function text_of(path)
  return files.is_file(path) and files.read(path) or nil
end

---@param path string
---@return ordo.SavedFile
function saved_file.save(path)
  return setmetatable({ path = path, text = text_of(path) }, SavedFile)
end

function SavedFile:restore()
  if not self.text then
    files.remove(self.path)
  elseif text_of(self.path) ~= self.text then
    files.write(self.path, self.text)
  end
end

SavedFile.__close = SavedFile.restore

return saved_file
