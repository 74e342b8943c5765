-- How the script was started: the standard flags, and what its studies have recorded so far.
local core = require "ordo.core.study"
local fail = require "ordo.util".fail
local lfs = require "lfs"
local watch = require "ordo.study.watch"

---@class ordo.Invocation
---@field script? string Absent in the REPL and under -e.
---@field arguments string[] Without the flags that only say where and how widely to run.
---@field folder string The working folder.
---@field out? string
---@field has_scratch_out? boolean Whether `out` is a scratch folder, to be used only if the
---script has no default of its own.
---@field seed? integer As given on the command line.
---@field default_seed? integer
---@field quick? boolean
---@field keep_journal? boolean
---@field jobs? integer
---@field shard? { index: integer, count: integer }
---@field slurm? integer
---@field options? table<string, any> What ordo.options declared and read.
---@field merging? { records: ordo.ShardRecord[], folders: string[] }
---@field studies table[] What each finished study recorded.
---@field earlier_studies string A checksum of the studies so far, on which a later one may depend.
---@field script_checksum? string
---@field script_dependencies ordo.Dependencies What the script itself has taken from outside.
---@field named_files ordo.Dependencies The files that its options and its studies' `inputs` name.
---@field cell_dependencies ordo.Dependencies What the cells of the studies so far have taken.
---@field names table<string, boolean> The names of the studies that have started.
---@field started integer How many studies have started.
---@field first_identity? ordo.StudyIdentity That of the first study.
---@field lock? file* The lock on the output folder.
---@field record? ordo.ShardRecord What this process says of itself, if it is a shard.

local invocation = {}

local MOST_JOBS, MOST_SHARDS = 1024, 10000

---@type ordo.Invocation?
local current

---@param flag string
---@param text string
---@param most integer
---@return integer
local function count(flag, text, most)
  local number = math.tointeger(tonumber(text))
  if not number or number < 1 or number > most then
    fail("%s takes a whole number from 1 to %d, not '%s'", flag, most, text)
  end
  return number --[[@as integer]]
end

local READERS = {
  out = function(text) return text ~= "" and text or fail "--out takes a folder's name" end,
  jobs = function(text) return count("--jobs", text, MOST_JOBS) end,
  slurm = function(text) return count("--slurm", text, MOST_SHARDS) end,
  seed = function(text)
    return math.tointeger(tonumber(text)) or fail("--seed takes a whole number, not '%s'", text)
  end,
  shard = function(text)
    local index, total = text:match "^(%d+)/(%d+)$"
    index, total = tonumber(index), tonumber(total)
    if not index or index < 1 or index > total or total > MOST_SHARDS then
      fail("--shard takes I/N with I from 1 to N and N up to %d, as in 2/8, not '%s'",
        MOST_SHARDS, text)
    end
    return { index = index, count = total }
  end,
}

---Reads the standard flags whether or not the script declares options, so that any study can shard.
---@param script? string
---@param words string[]
---@return ordo.Invocation
function invocation.start(script, words)
  current = {
    script = script, arguments = {}, folder = lfs.currentdir(), studies = {}, names = {},
    started = 0, earlier_studies = "",
    script_dependencies = {}, named_files = {}, cell_dependencies = {},
  }
  local position, flags_ended = 1, false
  while words[position] do
    local word = words[position]
    flags_ended = flags_ended or word == "--"
    local name, attached = word:match "^%-%-(%l+)=(.*)$"
    name = name or word:match "^%-%-(%l+)$"
    if flags_ended then
      table.insert(current.arguments, word)
    elseif READERS[name] then
      if not attached then
        position = position + 1
      end
      local text = attached or words[position] or fail("--%s needs a value after it", name)
      current[name] = READERS[name](text)
      -- The seed decides the results, so it stays among the arguments that shards and packages
      -- keep.
      if name == "seed" then
        table.insert(current.arguments, "--seed=" .. text)
      end
    elseif word == "--keep-journal" then
      current.keep_journal = true
    else
      current.quick = current.quick or word == "--quick"
      table.insert(current.arguments, word)
    end
    position = position + 1
  end
  if current.shard and current.slurm then
    fail "--slurm starts the shards itself, so it does not go with --shard"
  end
  return current
end

---Call this before any script, since any may turn out to run a study. A script with --out has to
---finish even if its output is piped to `head`, or else an old report would be mistaken for the new
---one.
---@param script? string
---@param words string[] The script's arguments.
function invocation.prepare(script, words)
  watch.start(script)
  for _, word in ipairs(words) do
    if word == "--out" or word:find "^%-%-out=" then
      core.outlive_readers()
    end
  end
end

---@return ordo.Invocation
function invocation.current()
  local words = rawget(_G, "arg")
  local script = type(words) == "table" and words[0]
  -- With no script, arg[0] is the executable, and nothing stands before it.
  local has_script = script and words[-1] and lfs.attributes(script, "mode") == "file"
  return current or invocation.start(has_script and script or nil, has_script and words or {})
end

return invocation
