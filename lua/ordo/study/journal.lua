-- Finished cells on disk, under OUT/.journal. Each run appends to a file of its own, named
-- STUDY.FINGERPRINT.WRITER, and reads them all. A record that is torn or damaged is run again.
-- Once a study is whole, its results file takes the journals' place, and a marker vouches for it.
local bytes = require "ordo.core.bytes"
local fail = require "ordo.util".fail
local files = require "ordo.util".files
local lfs = require "lfs"
local say = require "ordo.util".say
local stored = require "ordo.results".stored

---@class ordo.Journal
---@field out string
---@field name string The study's.
---@field prefix string What its files' names start with.
---@field path? string
---@field file? file*
local Journal = {}
Journal.__index = Journal

local journal = {}

local HEADER, MARKER = "ordo journal 1\n", "whole"
local RECORD, BODY = "<I4s4", "<I4"

---@param out string
---@return string
function journal.folder(out)
  return out .. "/.journal"
end

---@param out string
---@param prefix string
---@return string[] paths Of the files in the journal folder whose names start so.
function journal.list(out, prefix)
  local folder, paths = journal.folder(out), {}
  for _, name in ipairs(files.is_folder(folder) and files.list(folder) or {}) do
    paths[#paths + 1] = name:sub(1, #prefix) == prefix and folder .. "/" .. name or nil
  end
  return paths
end

---Removes the half-written files of a run that was killed.
---@param folder string
local function remove_drafts(folder)
  for _, name in ipairs(files.list(folder)) do
    if name:find "^%..+%.%d+%.tmp$" then
      os.remove(folder .. "/" .. name)
    end
  end
end

---Takes the output folder for this process. A shard locks one byte and a whole run all of them, so
---shards share the folder with each other and nothing else. Workers do not inherit these locks,
---and they work over NFS.
---@param run ordo.StudyRun
function journal.claim_folder(run)
  if run.lock then
    return
  end
  files.make_folder(journal.folder(run.out))
  local lock = files.open(journal.folder(run.out) .. "/lock", "ab")
  local byte = run.shard and run.shard.index
  local locked, refusal = lfs.lock(lock, "w", byte or 0, byte and 1 or 0)
  if not locked then
    fail("%s is in use by another run (%s); wait for it, or choose another --out", run.out, refusal)
  end
  run.lock = lock
  if not run.shard then
    remove_drafts(run.out)
    remove_drafts(journal.folder(run.out))
  end
end

---@param out string
---@param name string
---@param fingerprint string
---@return ordo.Journal
function journal.open(out, name, fingerprint)
  local prefix = name .. "." .. fingerprint .. "."
  return setmetatable({ out = out, name = name, prefix = prefix }, Journal)
end

---@return string
function Journal:results_path()
  return self.out .. "/" .. self.name .. ".results"
end

---@return string
function Journal:marker_path()
  return journal.folder(self.out) .. "/" .. self.prefix .. MARKER
end

---@return ordo.Results? results What an earlier run of the same study finished.
function Journal:whole()
  if not lfs.attributes(self:marker_path()) or not lfs.attributes(self:results_path()) then
    return nil
  end
  local sound, checksum = pcall(stored.checksum, self:results_path())
  if not sound or checksum ~= files.read(self:marker_path()) then
    say.note("%s has changed or is damaged, so its cells run again", self:results_path())
    return nil
  end
  return stored.load(self:results_path())
end

---@param path string
---@param count integer
---@param each fun(index: integer, outcome: string)
local function read_records(path, count, each)
  local file <close> = files.open(path, "rb")
  local text = file:read "a"
  local position = #HEADER + 1
  while text:sub(1, #HEADER) == HEADER do
    local whole, sum, body, following = pcall(string.unpack, RECORD, text, position)
    if not whole then
      return
    end
    local index = #body > 4 and bytes.crc32(body) == sum and string.unpack(BODY, body)
    if not index or index < 1 or index > count then
      return say.note("%s is damaged at byte %d, so the rest of it is not used", path, position)
    end
    each(index, body:sub(5))
    position = following
  end
end

---@param folders string[] Output folders.
---@param count integer The study's cells.
---@param each fun(index: integer, outcome: string) May be called more than once for a cell.
function Journal:read(folders, count, each)
  for _, out in ipairs(folders) do
    for _, path in ipairs(journal.list(out, self.prefix .. "part-")) do
      read_records(path, count, each)
    end
  end
end

---@param text string
function Journal:write(text)
  local written, problem = self.file:write(text)
  if not written then
    fail("cannot write to %s: %s. Run again to resume", self.path, problem)
  end
end

---Starts a new file, since an old one may end in a torn record.
---@param shard integer 0 for a whole run.
function Journal:start(shard)
  local prefix = ("%spart-%d-"):format(self.prefix, shard)
  local number = #journal.list(self.out, prefix)
  repeat
    number = number + 1
    self.path = ("%s/%s%04d"):format(journal.folder(self.out), prefix, number)
  until not lfs.attributes(self.path)
  self.file = files.open(self.path, "wb")
  self.file:setvbuf "no"
  self:write(HEADER)
end

---@param index integer
---@param outcome string
function Journal:add(index, outcome)
  local body = string.pack(BODY, index) .. outcome
  self:write(string.pack(RECORD, bytes.crc32(body), body))
end

---Stores the results. With failed cells the journals stay, so that only those run again.
---@param results ordo.Results
---@param whole boolean
function Journal:finish(results, whole)
  stored.save(results, self:results_path())
  if whole then
    files.write(self:marker_path(), stored.checksum(self:results_path()))
    self:tidy()
  end
end

---Removes what the marker has made needless, and what other versions of the study left.
function Journal:tidy()
  for _, path in ipairs(journal.list(self.out, self.name .. ".")) do
    if path ~= self:marker_path() then
      os.remove(path)
    end
  end
end

function Journal:__close()
  if self.file then
    self.file:close()
  end
end

return journal
