---The source files of one release, in which tests and methods are looked up by name. A file may
---lie at any depth, so a checkout, a source archive and a folder of packages all work as they are.
local files = require "ordo.util".files
local java = require "ordo.subject.sources.java"
local lfs = require "lfs"
local lists = require "ordo.util".lists
local names = require "ordo.data".names
local python = require "ordo.subject.sources.python"

local trees = {}

local LANGUAGES = { java = java, py = python }
local COMPILED_NAMES = { static = "<clinit>", new = "<init>" }

---@class ordo.SourceTree
---@field paths string[] Of its Java and Python files, the shallowest first.
---@field by_name table<string, string[]> Those paths, by their last step.
---@field outlines table<string, ordo.Outline> Of the files read so far.
---@field in_folder table<string, string[]> What `files_in` has found.
local Tree = {}
Tree.__index = Tree

---@param folders string[]
---@return ordo.SourceTree
function trees.open(folders)
  local tree = { paths = {}, by_name = {}, outlines = {}, in_folder = {} }
  local waiting = lists.copy(folders)
  for _, folder in ipairs(waiting) do
    for _, name in ipairs(files.list(folder)) do
      local path = folder .. "/" .. name
      if LANGUAGES[name:match "^[^.].*%.(%l+)$"] and files.is_file(path) then
        tree.by_name[name] = tree.by_name[name] or {}
        table.insert(tree.by_name[name], path)
        table.insert(tree.paths, path)
      elseif not name:find "^%." and lfs.symlinkattributes(path, "mode") == "directory" then
        waiting[#waiting + 1] = path
      end
    end
  end
  return setmetatable(tree, Tree)
end

---A source file as UTF-8 with line feeds. One that is not UTF-8 is Latin-1, as old Java code is.
---@param path string
---@return string
function trees.read(path)
  local text = files.read(path):gsub("\r\n?", "\n")
  if utf8.len(text) then
    return text
  end
  return (text:gsub("[\128-\255]", function(byte) return utf8.char(byte:byte()) end))
end

---@param path string
---@return ordo.Outline
function Tree:outline(path)
  self.outlines[path] = self.outlines[path]
    or LANGUAGES[path:match "%l+$"].outline(trees.read(path))
  return self.outlines[path]
end

---The file that a top-level class or a path stands for, from the root of its packages.
---@param owner string Such as "p.Outer$Inner" or "pkg/module.py".
---@return string relative Such as "p/Outer.java".
function trees.file_of(owner)
  return names.is_path(owner) and owner or names.java.file_of(owner)
end

---@param relative string
---@return string? path The shallowest that ends so.
function Tree:find(relative)
  for _, path in ipairs(self.by_name[relative:match "[^/]*$"] or {}) do
    if path:sub(-#relative - 1) == "/" .. relative then
      return path
    end
  end
end

---@param folder string The end of a folder's path.
---@return string[] paths Of the files in such folders.
function Tree:files_in(folder)
  self.in_folder[folder] = self.in_folder[folder] or lists.filter(self.paths, function(path)
    return files.parent(path):sub(-#folder) == folder
  end)
  return self.in_folder[folder]
end

---@param owner string A Java class, or a Python file with any "::Class" after it.
---@return ordo.OutlinedClass? class
---@return string? path
function Tree:class(owner)
  local module, nested = (owner .. "::"):match "^(.-%.py)::(.*)$"
  if module then
    local path = self:find(module)
    return path and self:outline(path)[nested:sub(1, -3):gsub("::", ".")], path
  end
  local package = names.outer_class(owner):match "^(.*%.)" or ""
  local name, relative = owner:sub(#package + 1):gsub("%.", "$"), trees.file_of(owner)
  local own_file = self:find(relative)
  -- A class that is not public may be in any file of its package.
  local candidates = own_file and { own_file } or self:files_in(files.parent(relative))
  for _, path in ipairs(candidates) do
    if self:outline(path)[name] then
      return self:outline(path)[name], path
    end
  end
end

---Finds the class that `heir` inherits from. Imports are not followed, so the likeliest places are
---tried in turn: the heir's own file, a file beside it that is named after the base, any file of
---that name, the rest of the heir's folder, and at last every file.
---@param base string As the heir spells it.
---@param near string The heir's file.
---@param heir ordo.OutlinedClass
---@return ordo.OutlinedClass? class
---@return string? path
function Tree:base(base, near, heir)
  local folder, simple = files.parent(near), base:match "[^.]*$"
  local file_name = (base:match "%u[^.]*" or simple) .. ".java"
  local beside = self:files_in(folder)
  local named_beside = lists.filter(beside, function(path)
    return path == folder .. "/" .. file_name
  end)
  local named = self.by_name[file_name] or {}
  for _, paths in ipairs { { near }, named_beside, named, beside, self.paths } do
    for _, path in ipairs(paths) do
      local outline = self:outline(path)
      for _, name in ipairs(lists.sorted_keys(outline)) do
        if name:match "[^.$]*$" == simple and outline[name] ~= heir then
          return outline[name], path
        end
      end
    end
  end
end

---How well a declaration's parameters fit those that a class file lists. The class file's list may
---start with parameters that the compiler added, and it has each type variable's bound in its
---place.
---@param declared string[]
---@param listed string[]
---@return number
local function fit(declared, listed)
  local added, sum = #listed - #declared, 0
  if added < 0 then
    return -math.huge
  end
  for position, own in ipairs(declared) do
    local other = listed[added + position]
    local is_variable = own:find "^%u[%u%d]?[][]*$" and other:find "^%u"
    if own == other then
      sum = sum + 2
    elseif is_variable and own:match "[][]*$" == other:match "[][]*$" then
      sum = sum + 1
    else
      sum = sum - 2
    end
  end
  return sum - added / 2
end

---@param class ordo.OutlinedClass
---@param method string Such as "add", which stands for all of that name, or "add(int,p.Item)".
---@return string? text
local function text_in(class, method)
  local name, signature = method:match "^([^(]*)(.*)$"
  local listed, best, texts = {}, -math.huge, {}
  for parameter in signature:gmatch "[^(,)%s]+" do
    listed[#listed + 1] = parameter:match "[^.$]*$"
  end
  for _, declared in ipairs(class.methods) do
    if declared.name == name then
      local fitness = signature ~= "" and fit(declared.parameters or {}, listed) or 0
      if fitness > best then
        best, texts = fitness, { declared.text }
      elseif fitness == best and texts[1] then
        texts[#texts + 1] = declared.text
      end
    end
  end
  return texts[1] and table.concat(texts, "\n")
end

---@param method string Such as "p.Calc#add(int,int)" or "pkg/calc.py#Calc.add".
---@return string? text
function Tree:method(method)
  local owner, name = method:match "^([^#]*)#(.*)$"
  if owner and names.is_path(owner) and name:find "%." then
    local outer, own = name:match "^(.*)%.(.*)$"
    owner, name = owner .. "::" .. outer, own
  end
  local class = owner and self:class(owner)
  -- A lambda has the text of the method that it stands in, and javac names it after that.
  local around = name and name:match "^lambda%$(.-)%$%d+%("
  return class and text_in(class, COMPILED_NAMES[around] or around or name)
end

---A test's method, which its class may have inherited. A test that is a whole class has its text.
---@param test string
---@return string? text
function Tree:test(test)
  local owner, method = names.split_test(test)
  local class, path = self:class(owner)
  if not (class and method) then
    return class and class.text
  end
  -- A case such as "m[2]" or "m(int)[2]" is a run of the method m.
  local name = method:match "^[^[(%s]*"
  local lineage, is_listed = { { class = class, path = path } }, { [class] = true }
  for _, each in ipairs(lineage) do
    local heir, its_path = each.class, each.path --[[@as string]]
    local text = text_in(heir, name)
    if text then
      return text
    end
    for _, spelt in ipairs(heir.bases) do
      local base, base_path = self:base(spelt, its_path, heir)
      if base and not is_listed[base] then
        lineage[#lineage + 1], is_listed[base] = { class = base, path = base_path }, true
      end
    end
  end
end

return trees
