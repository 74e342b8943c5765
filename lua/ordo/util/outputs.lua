---Keeps a command from replacing its own input, or a file that Ordo did not write. When Ordo
---writes a file, it leaves a note of the path and checksum in its cache. A file with no note, or
---one that has been edited since, belongs to the user.
local bytes = require "ordo.core.bytes"
local fail = require "ordo.util.fail"
local files = require "ordo.util.files"
local lfs = require "lfs"
local lists = require "ordo.util.lists"
local on_close = require "ordo.util.on_close"
local places = require "ordo.util.places"
local system = require "ordo.core.system"

local outputs = {}

---@class ordo.OutputRules
---@field inputs? string[] What the command reads.
---@field own? table<string, true> Paths that the caller knows it wrote, by a list of its own.
---@field force? boolean Whether the user has said to replace whatever is there.
---@field remedy? string What the refusal advises, for a caller that has no --force.

---A key that is the same for every name of one file, links included.
---@param path string
---@return string? identity Nil unless it is a plain file.
local function identity_of(path)
  local found = lfs.attributes(path)
  return found and found.mode == "file" and found.dev .. ":" .. found.ino or nil
end

---A text that changes whenever the file is written or replaced.
---@param path string
---@return string? stamp Nil unless it is a plain file.
local function stamp_of(path)
  local identity = identity_of(path)
  return identity and identity .. " " .. system.change_time(path)
end

---@param path string
---@return string path Where the note on that file is kept.
local function note_of(path)
  return places.cache() .. "/written/" .. bytes.checksum(files.absolute(path))
end

---@param path string
---@return boolean
local function is_as_written(path)
  local note = note_of(path)
  return files.is_file(note) and files.read(note) == files.checksum(path)
end

---Errors are ignored, because a read-only cache must not fail a command whose work is done.
---@param path string
local function note_written(path)
  pcall(function()
    files.make_folder(files.parent(note_of(path)))
    local note <close> = files.open(note_of(path), "wb")
    note:write(files.checksum(path) or "")
  end)
end

---@param paths string[]
---@param rules ordo.OutputRules
local function check_replaceable(paths, rules)
  local remedy = rules.remedy or "choose another name, or add --force to replace it"
  local is_input = {}
  for _, input in ipairs(rules.inputs or {}) do
    local identity = identity_of(input)
    if identity then
      is_input[identity] = true
    end
  end
  for _, path in ipairs(lists.filter(paths, files.is_file)) do
    local is_own = rules.own and rules.own[path]
    if is_input[identity_of(path)] then
      fail("%s is also an input, and would be lost (%s)", path, remedy)
    elseif not (is_own or lfs.attributes(path, "size") == 0 or is_as_written(path)) then
      fail("%s exists, and is not a file as Ordo wrote it (%s)", path, remedy)
    end
  end
end

---Raises unless every path may be written. Call it before the work, and close the guard after the
---writing. Closing notes the files that changed as Ordo's.
---@param paths string[]
---@param rules? ordo.OutputRules
---@return table guard
function outputs.guard(paths, rules)
  rules = rules or {}
  if not rules.force then
    check_replaceable(paths, rules)
  end
  local stamp_before = {}
  for _, path in ipairs(paths) do
    stamp_before[path] = stamp_of(path)
  end
  return on_close(function()
    for _, path in ipairs(paths) do
      local stamp = stamp_of(path)
      if stamp and stamp ~= stamp_before[path] then
        note_written(path)
      end
    end
  end)
end

---Adds the flag --force to a command.
---@param parser any
function outputs.declare(parser)
  parser:flag("--force", "Replace a file even if Ordo did not write it, or it is an input.")
end

---Collects every word of a parsed argument that might name a file. For a word such as KIND=FILE,
---that includes the part after the sign.
---@param argument any
---@param words string[]
local function add_words(argument, words)
  if type(argument) == "table" then
    for _, each in ipairs(argument) do
      add_words(each, words)
    end
  elseif type(argument) == "string" then
    words[#words + 1] = argument
    words[#words + 1] = argument:match "=(.+)"
  end
end

---Guards the outputs of a command that has --force. Any file that another of the command's
---arguments names is taken to be an input.
---@param args table As parsed.
---@param written string[] The arguments that name files to write, such as { "out", "plot" }.
---@return table guard
function outputs.guard_command(args, written)
  local paths, inputs, flag_of, is_written = {}, {}, {}, lists.set(written)
  for _, name in ipairs(lists.sorted_keys(args)) do
    local argument = args[name]
    if not is_written[name] then
      add_words(argument, inputs)
    elseif argument ~= "-" then
      local folder, file_name = files.split(argument)
      local place = files.absolute(folder) .. "/" .. file_name
      if flag_of[place] and not argument:find "^/dev/" then
        fail("--%s and --%s both name %s (give each a file of its own)", flag_of[place], name,
          argument)
      end
      paths[#paths + 1], flag_of[place] = argument, name
    end
  end
  return outputs.guard(paths, { inputs = inputs, force = args.force })
end

return outputs
