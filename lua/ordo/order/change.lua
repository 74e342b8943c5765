---What techniques ask of the change.
local lists = require "ordo.util".lists
local names = require "ordo.data".names
local subjects = require "ordo.subject".subject

---@class ordo.Subject
local Subject = subjects.methods

---@param subject ordo.Subject
---@return string[]
local function changed_classes(subject)
  local change = subject:change()
  local classes = lists.set(change.classes or {})
  for _, method in ipairs(change.methods or {}) do
    classes[names.split_unit(method)] = true
  end
  for _, place in ipairs(change.places or {}) do
    classes[place.path] = true
  end
  return lists.sorted_keys(classes)
end

---The changed classes or files, with those that hold a changed method or line, sorted.
---@return string[]
function Subject:changed_classes()
  return self:remember(changed_classes)
end

---Which classes are among some classes and source files. A file holds the class that it is named
---after and those nested in it, and for pytest, the tests whose ids start with it.
---@param listed string[]
---@return fun(class: string): boolean
local function membership(listed)
  local is_listed, is_file_ending = lists.set(listed), {}
  for _, name in ipairs(lists.filter(listed, names.is_path)) do
    local ending = name:gsub("%.[^./]*$", "")
    while ending do
      is_file_ending[ending] = true
      ending = ending:match "/(.*)"
    end
  end
  return function(class)
    local owner = class:match "^(.-)::" or class
    return is_listed[owner] or is_file_ending[names.outer_class(owner):gsub("%.", "/")] or false
  end
end

---Those of some classes whose own code has changed.
---@param classes string[] Such as the tests' classes.
---@return string[]
function Subject:changed_among(classes)
  local named = self:change().classes or {}
  -- A change between compiled builds names its classes exactly. Its lines would add whole files.
  return lists.filter(classes, membership(named[1] and named or self:changed_classes()))
end

---The names of the tests that are new, or whose own class or file has changed.
---@return string[]
function Subject:edited_tests()
  local tests, is_new = self:tests(), lists.set(self:new_tests())
  local classes = lists.distinct(lists.map(tests, names.test_class))
  local is_edited = lists.set(self:changed_among(classes))
  return lists.filter(tests, function(test)
    return is_new[test] or is_edited[names.test_class(test)]
  end)
end
