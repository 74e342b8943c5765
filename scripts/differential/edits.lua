---Edits for any project: faults that change one operator, and edits that change nothing.
local ordo = require "ordo"
local shell = require "differential.shell"

local edits = {}

local SWAPS = {
  { " == ", " != " }, { " != ", " == " }, { " < ", " >= " }, { " > ", " <= " }, { " <= ", " > " },
  { " >= ", " < " }, { " + 1", " - 1" }, { " - 1", " + 1" }, { " and ", " or " },
  { " or ", " and " }, { " && ", " || " }, { " || ", " && " }, { " is not ", " is " },
  { " is None", " is not None" }, { "if not ", "if " }, { "if (!", "if (" },
}
local STATEMENTS = { "if ", "elif ", "while ", "return ", "} else if ", "[%w_.]+ :?= " }

---@class differential.Edit
---@field path string
---@field label string
---@field text string The whole file, with the edit.

---@param line string
---@return string?
local function with_fault(line)
  if not ordo.lists.filter(STATEMENTS,
    function(start) return line:find("^%s+" .. start) end)[1] then
    return nil
  end
  for _, swap in ipairs(SWAPS) do
    local first, last = line:find(swap[1], 1, true)
    -- After a quote or a comment's mark, an operator is probably only text.
    if first and not line:sub(1, first):find "[\"'#]" then
      return line:sub(1, first - 1) .. swap[2] .. line:sub(last + 1)
    end
  end
end

---Whether some test runs a line, by the coverage that `ordo run` has recorded, if there is any.
---@param folder string
---@return fun(path: string, line: integer): boolean
local function covered_lines(folder)
  local is_open, suites = pcall(ordo.corpus, folder .. "/.ordo")
  local is_covered =
    is_open and suites[1]:has "coverage" and ordo.lists.set(suites[1]:coverage():units())
  return function(path, line)
    return not is_covered or is_covered[path:gsub("^.*src/main/java/", "") .. ":" .. line]
  end
end

---The faults that can be seeded in some files, in a random order.
---@param folder string
---@param paths string[]
---@param rng ordo.Rng
---@return fun(): differential.Edit?
function edits.faults(folder, paths, rng)
  local places, is_covered = {}, covered_lines(folder)
  for _, path in ipairs(paths) do
    local text, number = assert(shell.read(folder .. "/" .. path)), 0
    for first, line, after in text:gmatch "()([^\n]*)()\n" do
      number = number + 1
      if with_fault(line) and is_covered(path, number) then
        places[#places + 1] =
          { path = path, line = number, text = text, first = first, after = after }
      end
    end
  end
  places = rng:shuffled(places)
  return function()
    local place = table.remove(places)
    if place then
      local text, first, after = place.text, place.first, place.after
      return {
        path = place.path, label = ("fault at %s:%d"):format(place.path, place.line),
        text = text:sub(1, first - 1) .. with_fault(text:sub(first, after - 1)) .. text:sub(after),
      }
    end
  end
end

---A blank line at the end of a file. It changes no verdict, and moves the file's tests forward.
---@param folder string
---@param path string
---@return differential.Edit
function edits.harmless(folder, path)
  return {
    path = path, label = "blank line in " .. path, text = shell.read(folder .. "/" .. path) .. "\n",
  }
end

---Puts an edit in place until the result is closed.
---@param folder string
---@param edit differential.Edit
---@return table
function edits.apply(folder, edit)
  local path = folder .. "/" .. edit.path
  local original = assert(shell.read(path))
  shell.write(path, edit.text)
  return setmetatable({}, { __close = function() shell.write(path, original) end })
end

return edits
