---Keeps a command from replacing its own input, or a file that Ordo did not write. Ordo knows its
---files by a note in its cache of each one's path and checksum, so one that was edited since is the
---user's.
local bytes = require "ordo.core.bytes"
local fail = require "ordo.util.fail"
local files = require "ordo.util.files"
local lfs = require "lfs"
local lists = require "ordo.util.lists"
local places = require "ordo.util.places"
local system = require "ordo.core.system"

local outputs = {}

---@class ordo.OutputRules
---@field inputs? string[] What the command reads.
---@field own? table<string, true> Paths that the caller knows it wrote, by a list of its own.
---@field force? boolean Whether the user has said to replace whatever is there.
---@field remedy? string What the refusal advises, for a caller that has no --force.

---The same for every name of one file, links included.
---@param path string
---@return string? identity Nil unless it is a plain file.
local function identity_of(path)
  local found = lfs.attributes(path)
  return found and found.mode == "file" and found.dev .. ":" .. found.ino or nil
end

---@param path string
---@return string
local function note_of(path)
  return places.cache() .. "/written/" .. bytes.checksum(files.absolute(path))
end

---@param path string
---@return boolean
local function is_as_written(path)
  local note = note_of(path)
  return files.is_file(note) and files.read(note) == files.checksum(path)
end

---A cache that cannot be written must not fail a command whose work is done.
---@param path string
local function note_written(path)
  pcall(function()
    files.make_folder((files.split(note_of(path))))
    local note <close> = files.open(note_of(path), "wb")
    note:write(files.checksum(path) or "")
  end)
end

---Raises unless every path may be written. Call it before the work, and close the result after the
---writing, which notes the files as Ordo's.
---@param paths string[]
---@param rules? ordo.OutputRules
---@return table guard
function outputs.guard(paths, rules)
  rules = rules or {}
  local remedy = rules.remedy or "choose another name, or add --force to replace it"
  local is_input, own, before = {}, rules.own or {}, {}
  for _, input in ipairs(rules.inputs or {}) do
    is_input[identity_of(input) or false] = true
  end
  for _, path in ipairs(paths) do
    local identity = identity_of(path)
    before[path] = identity and identity .. " " .. system.change_time(path)
    if identity and not rules.force then
      if is_input[identity] then
        fail("%s is also an input, and would be lost (%s)", path, remedy)
      elseif not (own[path] or lfs.attributes(path, "size") == 0 or is_as_written(path)) then
        fail("%s exists, and is not a file as Ordo wrote it (%s)", path, remedy)
      end
    end
  end
  local function note_changes()
    for _, path in ipairs(paths) do
      local identity = identity_of(path)
      if identity and identity .. " " .. system.change_time(path) ~= before[path] then
        note_written(path)
      end
    end
  end
  return setmetatable({}, { __close = note_changes })
end

---Adds the flag --force to a command.
---@param parser any
function outputs.declare(parser)
  parser:flag("--force", "Replace a file even if Ordo did not write it, or it is an input.")
end

---Adds each word of a parsed argument, and the FILE of one such as KIND=FILE.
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

---The guard of a command that has --force. A file that any other argument names is an input.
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
