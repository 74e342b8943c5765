-- Keeps finished cells on disk, under OUT/.journal.
--
-- Each invocation appends to a file of its own, named STUDY.FINGERPRINT.part-SHARD-NUMBER, and
-- reads those of the others. A cell whose record is cut short or damaged is run again. Once every
-- cell of a study has finished, its results file replaces those files, and a marker file holds its
-- checksum.
--
-- Each file and marker also records the provenance of its cells: which build of Ordo ran them, and
-- what they read from outside. The cells are reused only while all of that is known and unchanged.
local bytes = require "ordo.core.bytes"
local container = require "ordo.util".container
local dependencies = require "ordo.util".dependencies
local fail = require "ordo.util".fail
local files = require "ordo.util".files
local lfs = require "lfs"
local lists = require "ordo.util".lists
local say = require "ordo.util".say
local stored = require "ordo.results".stored
local value = require "ordo.core.value"

---@class ordo.Journal
---@field out string
---@field name string The study's.
---@field prefix string What its files' names start with.
---@field invocation ordo.Invocation
---@field build string The checksum of this executable.
---@field has_inputs boolean Whether the study lists what its own commands read.
---@field said table<string, true> The notes given so far.
---@field path? string
---@field file? file*
local Journal = {}
Journal.__index = Journal

---@class ordo.Provenance
---@field build string The checksum of the executable that ran the cells.
---@field files ordo.Dependencies What they, and the cells of earlier studies, took from outside.
---@field is_merging? boolean In a marker, whether the merge that wrote it has further to go.

local journal = {}

local HEADER, MARKER = "ordo journal 2\n", "whole"
local MARKER_FORMAT = { kind = "finished study", version = 1 }
local RECORD, BODY = "<I4s4", "<I4"
-- A record holds a cell's outcome under the cell's number, or their provenance under this one.
local PROVENANCE = 0

local CHANGES = {
  file = "%s has changed", library = "%s has changed", folder = "the folder %s has changed",
  variable = "the variable %s has changed", program = "%s is now another program",
}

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
  if not files.is_folder(folder) then
    return paths
  end
  for _, name in ipairs(files.list(folder)) do
    if name:sub(1, #prefix) == prefix then
      paths[#paths + 1] = folder .. "/" .. name
    end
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

---Locks the output folder. A shard locks one byte of the lock file, and any other run locks all of
---it, so only different shards can share the folder. Record locks are used because workers do not
---inherit them and because they work over NFS.
---@param invocation ordo.Invocation
function journal.claim_folder(invocation)
  if invocation.lock then
    return
  end
  files.make_folder(journal.folder(invocation.out))
  local lock = files.open(journal.folder(invocation.out) .. "/lock", "ab")
  local byte = invocation.shard and invocation.shard.index
  local locked, refusal = lfs.lock(lock, "w", byte or 0, byte and 1 or 0)
  if not locked then
    fail("%s is in use by another run (%s); wait for it, or choose another --out", invocation.out,
      refusal)
  end
  invocation.lock = lock
  if not invocation.shard then
    remove_drafts(invocation.out)
    remove_drafts(journal.folder(invocation.out))
  end
end

---A merge may take several rounds, and while it lasts, each round reuses even those cells of the
---earlier rounds that cannot be checked. This ends that, once the merge is over.
---@param out string
function journal.end_merge(out)
  for _, path in ipairs(journal.list(out, "")) do
    local is_readable, marker = pcall(container.open, path, MARKER_FORMAT)
    if is_readable and marker.header.is_merging then
      marker.header.is_merging = nil
      container.write(path, MARKER_FORMAT, marker.header, {})
    end
  end
end

---@param invocation ordo.Invocation
---@param name string
---@param build string
---@param has_inputs boolean
---@return ordo.Journal
function journal.open(invocation, name, build, has_inputs)
  local self = setmetatable({
    invocation = invocation, out = invocation.out, name = name,
    prefix = ("%s.%s."):format(name, invocation.earlier_studies),
    build = build, has_inputs = has_inputs, said = {},
  }, Journal)
  local path = self:results_path()
  if files.is_file(path) and not self:has_earlier_run() and not pcall(stored.checksum, path) then
    fail("%s exists, and holds no results of Ordo (move it, or choose another --out)", path)
  end
  return self
end

---Whether a study of this name, in any version, has run in the folder before.
---@return boolean
function Journal:has_earlier_run()
  return journal.list(self.out, self.name .. ".")[1] ~= nil
end

---@param note string
function Journal:say_once(note)
  if not self.said[note] then
    self.said[note] = true
    say.note("%s: %s", self.name, note)
  end
end

---@param taken ordo.Dependencies
---@return string? reason Why they cannot be checked, if they cannot.
local function unknown_among(taken)
  local key = lists.find(lists.sorted_keys(taken), dependencies.is_unknown)
  if not key then
    return nil
  end
  local _, reason = dependencies.parse(key)
  return reason
end

---@param taken ordo.Dependencies
---@return string? change The first that is no longer as it was, in words.
function Journal:change_among(taken)
  local current = self.invocation.cell_dependencies
  for _, key in ipairs(lists.sorted_keys(taken)) do
    local kind, name = dependencies.parse(key)
    if CHANGES[kind] and (current[key] or dependencies.state(key)) ~= taken[key] then
      local here = lfs.currentdir() .. "/"
      return CHANGES[kind]:format(name:sub(1, #here) == here and name:sub(#here + 1) or name)
    end
  end
end

---Whether cells of this provenance can be reused. If so, their dependencies become this
---invocation's.
---@param provenance ordo.Provenance
---@param is_trusted? boolean Whether they are part of this very run, which was split into shards.
---@return boolean
function Journal:accepts(provenance, is_trusted)
  local change = self:change_among(provenance.files)
  if change then
    self:say_once(change .. ", so the cells run again")
    return false
  end
  local doubt = not is_trusted and unknown_among(provenance.files)
    or provenance.build ~= self.build and "another build of Ordo ran them"
  if doubt and not self.invocation.keep_journal then
    self:say_once(("the cells run again, since %s (--keep-journal would keep them)"):format(doubt))
    return false
  elseif doubt then
    self:say_once("keeping the cells, although " .. doubt)
  end
  for key, state in pairs(provenance.files) do
    self.invocation.cell_dependencies[key] = state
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
  local is_trusted =
    marker.header.is_merging and (self.invocation.shard or self.invocation.merging) ~= nil
  return self:accepts(marker.header, is_trusted) and stored.load(self:results_path()) or nil
end

---@param path string
---@param count integer
---@return table<integer, string> outcomes By cell.
---@return ordo.Provenance? provenance
local function read_records(path, count)
  local file <close> = files.open(path, "rb")
  local text, outcomes, provenance = file:read "a", {}, nil
  local position = #HEADER + 1
  while text:sub(1, #HEADER) == HEADER do
    local is_complete, sum, body, following = pcall(string.unpack, RECORD, text, position)
    if not is_complete then
      break
    end
    local index = #body > 4 and bytes.crc32(body) == sum and string.unpack(BODY, body)
    if not index or index > count then
      say.note("%s is damaged at byte %d, so the rest of it is not used", path, position)
      break
    elseif index == PROVENANCE then
      local more = value.unpack(body:sub(5))
      provenance = provenance or more
      for name, checksum in pairs(more.files) do
        provenance.files[name] = checksum
      end
    else
      outcomes[index] = body:sub(5)
    end
    position = following
  end
  return outcomes, provenance
end

---@param folders string[] Output folders.
---@param count integer The study's cells.
---@param each fun(index: integer, outcome: string) May be called more than once for a cell.
function Journal:read(folders, count, each)
  for _, out in ipairs(folders) do
    for _, path in ipairs(journal.list(out, self.prefix .. "part-")) do
      local outcomes, provenance = read_records(path, count)
      local shard = tonumber(path:match "part%-(%d+)%-%d+$")
      if provenance and self:accepts(provenance, self.invocation.merging and shard ~= 0) then
        for index, outcome in pairs(outcomes) do
          each(index, outcome)
        end
      elseif self.invocation.shard and self.invocation.shard.index == shard then
        -- This shard is about to run these cells again. The old file must go, since a merge trusts
        -- every shard's files and could not tell it from the new one.
        os.remove(path)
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

---Starts a new file, since an old one may end in a record that was cut short.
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
  self:add(PROVENANCE, value.pack { build = self.build, files = self.invocation.cell_dependencies })
end

---Adds to the invocation's dependencies. One that has changed since it was first added makes the
---cells uncheckable. A command is left out if the study's `inputs` stand for it.
---@param taken ordo.Dependencies
---@return ordo.Dependencies added
function Journal:add_dependencies(taken)
  local known, added = self.invocation.cell_dependencies, {}
  for key, state in pairs(taken) do
    local kind, name = dependencies.parse(key)
    if known[key] ~= nil and known[key] ~= state then
      added[dependencies.unsteady(name)] = false
    elseif not (kind == "command" and self.has_inputs) then
      added[key] = state
    end
  end
  for key, state in pairs(added) do
    known[key] = state
  end
  return added
end

---Records what a cell took from outside, ahead of the cell itself.
---@param taken ordo.Dependencies
function Journal:depend_on(taken)
  self:add(PROVENANCE, value.pack { build = self.build, files = self:add_dependencies(taken) })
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
    self:mark_whole()
  end
end

---Writes the marker, and removes the study's other files, those of its earlier versions too.
function Journal:mark_whole()
  local taken = self.invocation.cell_dependencies
  container.write(self:marker_path(), MARKER_FORMAT, {
    results = stored.checksum(self:results_path()), build = self.build, files = taken,
    is_merging = self.invocation.merging and unknown_among(taken) and true,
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
