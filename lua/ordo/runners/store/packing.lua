---Values as the store's columns hold them.
local bytes = require "ordo.core.bytes"
local fail = require "ordo.util".fail
local lists = require "ordo.util".lists

local packing = {}

local WORDS = { "skip", "pass", "fail" }
local CODES = lists.positions(WORDS)
local NUMBERS_AT_ONCE = 200

---@param list string[]
---@return string
function packing.join(list)
  return list[1] and table.concat(list, "\n") .. "\n" or ""
end

---@param text string
---@return string[]
function packing.split(text)
  -- A plain search takes half the time of a pattern, and a suite may have 50,000 names.
  local list, count, start, ending = {}, 0, 1, text:find("\n", 1, true)
  while ending do
    count = count + 1
    list[count], start = text:sub(start, ending - 1), ending + 1
    ending = text:find("\n", start, true)
  end
  return list
end

---@param format string Of one number, as for `string.pack`.
---@param numbers number[]
---@return string
local function pack(format, numbers)
  local pieces = {}
  for first = 1, #numbers, NUMBERS_AT_ONCE do
    local last = math.min(first + NUMBERS_AT_ONCE - 1, #numbers)
    pieces[#pieces + 1] =
      string.pack("<" .. format:rep(last - first + 1), table.unpack(numbers, first, last))
  end
  return table.concat(pieces)
end

---@param numbers integer[]
---@return string
function packing.numbers(numbers)
  return pack("I4", numbers)
end

---@param packed string
---@return integer[]
function packing.unpack_numbers(packed)
  local numbers = {}
  for i = 1, #packed // 4 do
    numbers[i] = string.unpack("<I4", packed, i * 4 - 3)
  end
  return numbers
end

---@param verdicts string[]
---@return string
function packing.verdicts(verdicts)
  return pack("B", lists.pick(CODES, verdicts))
end

---Whole microseconds take half the memory in a history. An unknown duration is negative.
---@param seconds (number|false)[]
---@return string
function packing.seconds(seconds)
  return pack("d", lists.map(seconds, function(each)
    return each and (each * 1e6 + 0.5) // 1 / 1e6 or -1
  end))
end

---Gives names their numbers in a list, to which new ones are added.
---@param names string[]
---@param all string[]
---@param number_of table<string, integer> The positions in `all`.
---@return integer[]
function packing.number(names, all, number_of)
  local numbers = {}
  for i, name in ipairs(names) do
    if not number_of[name] then
      all[#all + 1], number_of[name] = name, #all + 1
    end
    numbers[i] = number_of[name]
  end
  return numbers
end

---@param packed string
---@param all string[]
---@return string[]
function packing.unpack_names(packed, all)
  return lists.map(packing.unpack_numbers(packed), function(number)
    return all[number] or fail("a run names test %d, and the store has %d", number, #all)
  end)
end

---A name for a command's suite. Its arguments may be secret, so only a short checksum tells it
---from the same program's other commands.
---@param command string The words, with blanks between them.
---@return string
function packing.suite_name(command)
  return ("%s %s"):format(command:match "^%S*":match "[^/]*$", bytes.checksum(command):sub(1, 4))
end

---Gives each file of a recording its path from the root and its fingerprint. The JVM knows only
---the end of a path, from the package on.
---@param recorded table<string, ordo.RecordedFile>
---@param fingerprints table<string, ordo.Fingerprint>
---@return table<string, ordo.RecordedFile> recorded
function packing.with_fingerprints(recorded, fingerprints)
  for _, path in ipairs(lists.sorted_keys(fingerprints)) do
    local ending = path ---@type string?
    while ending and not recorded[ending] do
      ending = ending:match "/(.*)"
    end
    local file = recorded[ending]
    if file and (ending == path or not file.path and not fingerprints[ending]) then
      file.path, file.fingerprint = path, fingerprints[path]
    end
  end
  return recorded
end

return packing
