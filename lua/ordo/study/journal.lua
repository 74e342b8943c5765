-- Finished cells on disk, under OUT/.journal. Each run appends to a file of its own, named
-- STUDY.FINGERPRINT.WRITER, and reads them all. A record that is torn or damaged is run again.
-- Once a study is whole, its results file takes the journals' place, and a marker vouches for it.
-- Both also say what their cells depend on besides the fingerprint, and count only while it holds.
local bytes = require "ordo.core.bytes"
local container = require "ordo.util".container
local fail = require "ordo.util".fail
local files = require "ordo.util".files
local lfs = require "lfs"
local lists = require "ordo.util".lists
local reads = require "ordo.study.reads"
local say = require "ordo.util".say
local stored = require "ordo.results".stored
local value = require "ordo.core.value"

---@class ordo.Journal
---@field out string
---@field name string The study's.
---@field prefix string What its files' names start with.
---@field run ordo.StudyRun
---@field build string The checksum of this executable.
---@field said table<string, true> The notes given so far.
---@field path? string
---@field file? file*
local Journal = {}
Journal.__index = Journal

---@class ordo.Dependencies
---@field build string The checksum of the executable that ran the cells.
---@field files ordo.FilesRead What they read, and the cells of earlier studies.

local journal = {}

local HEADER, MARKER = "ordo journal 2\n", "whole"
local MARKER_FORMAT = { kind = "finished study", version = 1 }
local RECORD, BODY = "<I4s4", "<I4"
-- A record holds a cell's outcome under the cell's number, or dependencies under this one.
local DEPENDENCIES = 0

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

---@param run ordo.StudyRun
---@param name string
---@param build string
---@return ordo.Journal
function journal.open(run, name, build)
  local prefix = name .. "." .. run.history .. "."
  return setmetatable({
    run = run, out = run.out, name = name, prefix = prefix, build = build, said = {},
  }, Journal)
end

---@param note string
function Journal:say_once(note)
  if not self.said[note] then
    self.said[note] = true
    say.note("%s: %s", self.name, note)
  end
end

---Whether cells with these dependencies can be reused. If so, this run depends on them too.
---@param dependencies ordo.Dependencies
---@return boolean
function Journal:accepts(dependencies)
  local known = self.run.cell_files
  for _, path in ipairs(lists.sorted_keys(dependencies.files)) do
    if (known[path] or reads.checksum(path)) ~= dependencies.files[path] then
      self:say_once(path .. " has changed, so the cells run again")
      return false
    end
  end
  if dependencies.build ~= self.build then
    self:say_once(self.run.keep_journal and "keeping the cells that another build of Ordo ran"
      or "another build of Ordo ran the cells, so they run again (--keep-journal would keep them)")
    if not self.run.keep_journal then
      return false
    end
  end
  for path, checksum in pairs(dependencies.files) do
    known[path] = checksum
  end
  return true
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
  local readable, marker = pcall(container.open, self:marker_path(), MARKER_FORMAT)
  if not sound or not readable or checksum ~= marker.header.results then
    say.note("%s has changed or is damaged, so its cells run again", self:results_path())
    return nil
  end
  return self:accepts(marker.header) and stored.load(self:results_path()) or nil
end

---@param path string
---@param count integer
---@return table<integer, string> outcomes By cell.
---@return ordo.Dependencies? dependencies
local function read_records(path, count)
  local file <close> = files.open(path, "rb")
  local text, outcomes, dependencies = file:read "a", {}, nil
  local position = #HEADER + 1
  while text:sub(1, #HEADER) == HEADER do
    local whole, sum, body, following = pcall(string.unpack, RECORD, text, position)
    if not whole then
      break
    end
    local index = #body > 4 and bytes.crc32(body) == sum and string.unpack(BODY, body)
    if not index or index > count then
      say.note("%s is damaged at byte %d, so the rest of it is not used", path, position)
      break
    elseif index == DEPENDENCIES then
      local more = value.unpack(body:sub(5))
      dependencies = dependencies or more
      for name, checksum in pairs(more.files) do
        dependencies.files[name] = checksum
      end
    else
      outcomes[index] = body:sub(5)
    end
    position = following
  end
  return outcomes, dependencies
end

---@param folders string[] Output folders.
---@param count integer The study's cells.
---@param each fun(index: integer, outcome: string) May be called more than once for a cell.
function Journal:read(folders, count, each)
  for _, out in ipairs(folders) do
    for _, path in ipairs(journal.list(out, self.prefix .. "part-")) do
      local outcomes, dependencies = read_records(path, count)
      for index, outcome in pairs(dependencies and self:accepts(dependencies) and outcomes or {}) do
        each(index, outcome)
      end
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
  self:depend_on(self.run.cell_files)
end

---Records files that cells have read, ahead of those cells.
---@param read ordo.FilesRead
function Journal:depend_on(read)
  for path, checksum in pairs(read) do
    self.run.cell_files[path] = checksum
  end
  self:add(DEPENDENCIES, value.pack { build = self.build, files = read })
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
    self:vouch()
  end
end

---Writes the marker, and removes what it makes needless and what other versions of the study left.
function Journal:vouch()
  container.write(self:marker_path(), MARKER_FORMAT, {
    results = stored.checksum(self:results_path()), build = self.build, files = self.run.cell_files,
  }, {})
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
