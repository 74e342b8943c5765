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

---A tree of the known names, read from their last step. A node knows the names that pass through
---it only by count and by one example, as a match must be the only one.
---@class ordo.StepTree
---@field children table<string, ordo.StepTree>
---@field ending ordo.FileSteps[] The names that end here.
---@field longer table<string, ordo.FileGroup> The names that go on, by extension and root.

---@class ordo.FileGroup
---@field example ordo.FileSteps
---@field count integer

---@param tree ordo.StepTree
---@param file ordo.FileSteps
local function insert(tree, file)
  local node = tree
  local group = (file.extension or "class") .. "/" .. (file.absolute and file.steps[1] or "")
  for i = #file.steps, 1, -1 do
    node.longer[group] = node.longer[group] or { example = file, count = 0 }
    node.longer[group].count = node.longer[group].count + 1
    local step = file.steps[i]
    node.children[step] = node.children[step] or { children = {}, ending = {}, longer = {} }
    node = node.children[step]
  end
  table.insert(node.ending, file)
end

---Two classes are the same only by their full names, which the caller compares.
---@param a ordo.FileSteps
---@param b ordo.FileSteps
---@return boolean
local function can_match(a, b)
  if a.extension and b.extension then
    return a.extension == b.extension
  end
  return (a.extension or b.extension) ~= nil
end

---The known names that share a node's steps with `wanted`, and may mean the same file.
---@param node ordo.StepTree
---@param wanted ordo.FileSteps
---@param shared integer The node's depth.
---@return string? example
---@return integer count
local function matches_at(node, wanted, shared)
  local example, count = nil, 0
  for _, file in ipairs(node.ending) do
    if can_match(wanted, file) then
      example, count = file.name, count + 1
    end
  end
  local is_whole = shared == #wanted.steps
  if is_whole and count > 0 then
    return example, count
  end
  for _, group in pairs(node.longer) do
    local file = group.example
    local from_two_machines = wanted.absolute and file.absolute and wanted.steps[1] ~= file.steps[1]
    if can_match(wanted, file) and (is_whole or from_two_machines and shared >= 2) then
      example, count = file.name, count + group.count
    end
  end
  return example, count
end

---Builds the search over some files and top-level classes. The best match shares the most steps.
---@param known string[]
---@return fun(name: string): string? find The one best match; nil if none or several are best.
function files.finder(known)
  local tree = { children = {}, ending = {}, longer = {} }
  for _, name in ipairs(known) do
    insert(tree, steps_of(name))
  end

  return function(name)
    local wanted, node, best = steps_of(name), tree, nil
    for shared = 1, #wanted.steps do
      node = node.children[wanted.steps[#wanted.steps + 1 - shared]]
      if not node then
        break
      end
      local example, count = matches_at(node, wanted, shared)
      if count > 0 then
        best = count == 1 and example or nil
      end
    end
    return best
  end
end

return files
