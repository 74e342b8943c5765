---Compares the main classes of two builds by their fingerprints.
local lists = require "ordo.util".lists
local spelling = require "ordo.read.java.spelling"

---@param classes ordo.ClassfileClass[]
---@return table<string, ordo.ClassfileClass>
local function by_name(classes)
  local found = {}
  for _, class in ipairs(classes) do
    found[class.name] = class
  end
  return found
end

---The methods of `class` that `other` has nothing like.
---@param class? ordo.ClassfileClass
---@param other? ordo.ClassfileClass
---@return ordo.ClassfileMethod[]
local function methods_only_in(class, other)
  local known = lists.set(lists.map(other and other.methods or {}, function(method)
    return method.fingerprint
  end))
  return lists.filter(class and class.methods or {}, function(method)
    return not known[method.fingerprint]
  end)
end

---Adds a place for each run of adjacent lines: a constructor's lines can lie far apart.
---@param places ordo.Place[]
---@param path string
---@param lines integer[]
local function add_places(places, path, lines)
  for i, line in ipairs(lines) do
    if lines[i - 1] == line - 1 then
      places[#places].last_line = line
    else
      places[#places + 1] = { path = path, line = line, last_line = line }
    end
  end
end

---@param method ordo.ClassfileMethod
---@return string
local function signature(method)
  return method.name .. method.descriptor
end

---@param change ordo.Suspects The change so far, as sets.
---@param name string
---@param old? ordo.ClassfileClass
---@param new? ordo.ClassfileClass
local function compare_class(change, name, old, new)
  local gone, arrived = methods_only_in(old, new), methods_only_in(new, old)
  if #gone == 0 and #arrived == 0 and old and new and old.fingerprint == new.fingerprint then
    return
  end
  change.classes[spelling.class(name)] = true
  -- An old lambda's name may now belong to another, which did not change.
  local in_use = lists.set(lists.map(new and new.methods or {}, signature))
  for _, method in ipairs(gone) do
    if method.is_unit and not in_use[signature(method)] then
      change.methods[spelling.method(name, method.name, method.descriptor)] = true
    end
  end
  for _, method in ipairs(arrived) do
    if method.is_unit and new then
      change.methods[spelling.method(name, method.name, method.descriptor)] = true
      add_places(change.places, spelling.path(new), method.lines)
    end
  end
end

---@param old_classes ordo.ClassfileClass[]
---@param new_classes ordo.ClassfileClass[]
---@return ordo.SubjectChange
return function(old_classes, new_classes)
  local old, new = by_name(old_classes), by_name(new_classes)
  local change = { classes = {}, methods = {}, places = {} }
  for _, class in ipairs(new_classes) do
    compare_class(change, class.name, old[class.name], class)
  end
  for _, class in ipairs(old_classes) do
    if not new[class.name] then
      compare_class(change, class.name, class, nil)
    end
  end
  return {
    classes = lists.sorted_keys(change.classes), methods = lists.sorted_keys(change.methods),
    places = change.places,
  }
end
