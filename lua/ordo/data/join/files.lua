---Finds which of a matrix's files or classes a path or class from another report means.
---
---Tools disagree about where a path starts, so names are compared from their ends.
---`src/main/java/p/Calc.java`, `C:\work\p\Calc.java` and the class `p.Calc$1` all end in
---the steps `p`, `Calc`.
local names = require "ordo.data.names"

local files = {}

---@class ordo.FileSteps
---@field name string
---@field steps string[] Folders or packages, then the file's or outer class's name.
---@field extension? string Absent for a class.
---@field absolute boolean

---@param name string
---@return ordo.FileSteps
local function steps_of(name)
  local steps = {}
  if not names.is_path(name) then
    for step in names.outer_class(name):gmatch "[^.]+" do
      steps[#steps + 1] = step
    end
    return { name = name, steps = steps, absolute = false }
  end
  local path = names.path(name)
  local extension = path:match "%.[^./]*$" or ""
  for step in path:sub(1, #path - #extension):gmatch "[^/]+" do
    if step ~= ".." then
      steps[#steps + 1] = step
    end
  end
  local absolute = path:find "^/" ~= nil or path:find "^%a:/" ~= nil
  return { name = name, steps = steps, extension = extension, absolute = absolute }
end

---How surely two names mean one file; nil if they cannot.
---@param a ordo.FileSteps
---@param b ordo.FileSteps
---@return number?
local function likeness(a, b)
  if a.extension and b.extension and a.extension ~= b.extension then
    return nil
  end
  local shortest, shared = math.min(#a.steps, #b.steps), 0
  while shared < shortest and a.steps[#a.steps - shared] == b.steps[#b.steps - shared] do
    shared = shared + 1
  end
  if shared == shortest then
    return #a.steps == #b.steps and math.huge or shared
  end
  local from_two_machines = a.absolute and b.absolute and a.steps[1] ~= b.steps[1]
  return from_two_machines and shared >= 2 and shared or nil
end

---Builds the search over some files and top-level classes.
---@param known string[]
---@return fun(name: string): string? find The one best match; nil if none or several are best.
function files.finder(known)
  local by_last_step = {}
  for _, name in ipairs(known) do
    local file = steps_of(name)
    local last = file.steps[#file.steps] or ""
    by_last_step[last] = by_last_step[last] or {}
    table.insert(by_last_step[last], file)
  end

  return function(name)
    local wanted = steps_of(name)
    local best, best_likeness = nil, 0
    for _, file in ipairs(by_last_step[wanted.steps[#wanted.steps]] or {}) do
      -- Two classes are the same only by their full names, which the caller compares.
      local score = (wanted.extension or file.extension) and likeness(wanted, file) or -1
      if score >= best_likeness then
        best, best_likeness = score > best_likeness and file.name or nil, score
      end
    end
    return best
  end
end

return files
