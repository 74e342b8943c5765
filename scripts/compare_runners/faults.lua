---Seeds faults, each of which changes one operator on one line.
local ordo = require "ordo"
local shell = require "compare_runners.shell"

local faults = {}

local SWAPS = {
  { " == ", " != " }, { " != ", " == " }, { " < ", " >= " }, { " > ", " <= " }, { " <= ", " > " },
  { " >= ", " < " }, { " + 1", " - 1" }, { " - 1", " + 1" }, { " and ", " or " },
  { " or ", " and " }, { " && ", " || " }, { " || ", " && " }, { " is not ", " is " },
  { " is None", " is not None" }, { "if not ", "if " }, { "if (!", "if (" },
}
local STATEMENTS = { "if ", "elif ", "while ", "return ", "} else if ", "[%w_.]+ = " }

---@class compare.Fault
---@field path string
---@field line integer
---@field text string The whole file, with the fault.

---@param line string
---@return string?
local function mutated(line)
  local is_statement = false
  for _, start in ipairs(STATEMENTS) do
    is_statement = is_statement or line:find("^%s+" .. start) ~= nil
  end
  for _, swap in ipairs(is_statement and SWAPS or {}) do
    local first, last = line:find(swap[1], 1, true)
    if first and not line:sub(1, first):find "[\"'#]" then
      return line:sub(1, first - 1) .. swap[2] .. line:sub(last + 1)
    end
  end
end

---Every fault that can be seeded on a line that some test runs, in a random order.
---@param folder string
---@param project compare.Project
---@param seed integer
---@return fun(): compare.Fault?
function faults.each(folder, project, seed)
  local places, is_covered =
    {}, ordo.lists.set(ordo.corpus(folder .. "/.ordo")[1]:coverage():units())
  local listed = shell.run(folder, ("git ls-files %s"):format(shell.quoted(project.sources)))
  for path in listed:gmatch "[^\n]+" do
    local text, number = assert(shell.read(folder .. "/" .. path)), 0
    for first, line, after in text:gmatch "()([^\n]*)()\n" do
      number = number + 1
      local unit = path:gsub("^src/main/java/", "") .. ":" .. number
      places[#places + 1] = is_covered[unit] and mutated(line)
        and { path = path, line = number, text = text, first = first, after = after }
    end
  end
  places = ordo.rng(seed):shuffled(places)
  return function()
    local place = table.remove(places)
    if place then
      local text, first, after = place.text, place.first, place.after
      place.text = text:sub(1, first - 1) .. mutated(text:sub(first, after - 1)) .. text:sub(after)
    end
    return place
  end
end

---Writes a source file and compiles it, so that no tool pays for that.
---@param folder string
---@param project compare.Project
---@param path string
---@param text string
local function replace(folder, project, path, text)
  shell.write(folder .. "/" .. path, text)
  shell.run(folder, project.language.compile:format(shell.quoted(path)))
end

---Undoes a fault that an interrupted comparison left.
---@param folder string
---@param project compare.Project
function faults.clear(folder, project)
  local edited = shell.run(folder, "git diff --name-only -- " .. shell.quoted(project.sources))
  for path in edited:gmatch "[^\n]+" do
    replace(folder, project, path, shell.run(folder, "git show " .. shell.quoted("HEAD:" .. path)))
  end
end

---Puts a fault in place until the result is closed.
---@param folder string
---@param project compare.Project
---@param fault compare.Fault
---@return table
function faults.seed(folder, project, fault)
  local original = assert(shell.read(folder .. "/" .. fault.path))
  replace(folder, project, fault.path, fault.text)
  return setmetatable({}, {
    __close = function() replace(folder, project, fault.path, original) end,
  })
end

return faults
