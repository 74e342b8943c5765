local lists = require "ordo.util".lists

---What a subject is made of: parts with keys such as "tests", "faults/mutant" and
---"coverage/dynamic/statement/old", each loaded at first use. Every matrix and run among them
---has the rows of "tests".
---@class ordo.Parts
---@field header ordo.SubjectHeader
---@field keys table<string, true>
---@field load fun(key: string): any
---@field supplied table<string, fun(): any> Parts that come from elsewhere and are never stored.
---Each may turn out not to be there.
---@field checksum? fun(): string
---@field on_release? fun()
---@field loaded table<any, any> Parts, and what was worked out from them.
local Parts = {}
Parts.__index = Parts

---@class ordo.SubjectHeader
---@field project string
---@field version string
---@field release "old"|"new" The release whose dynamic coverage orders the tests.
---@field derived table<string, string> For coarser coverage, the key that it is merged from.

local parts = {}

---@param fields table All but `loaded`, and perhaps `supplied`.
---@return ordo.Parts
function parts.new(fields)
  fields.loaded, fields.supplied = {}, fields.supplied or {}
  return setmetatable(fields, Parts)
end

---@param key string
---@return boolean
function Parts:has(key)
  return self.keys[key] or self.header.derived[key] ~= nil or self.supplied[key] ~= nil
end

---The result of `make`, worked out once.
---@generic T
---@param key any
---@param make fun(): T
---@return T
function Parts:remember(key, make)
  self.loaded[key] = self.loaded[key] or make()
  return self.loaded[key]
end

---@private
---@param key string
---@return any part
function Parts:make(key)
  if self.keys[key] then
    return self.load(key)
  elseif self.supplied[key] then
    return self.supplied[key]()
  end
  -- The key is then coverage/SOURCE/UNIT, and is merged from coverage with finer units.
  local unit = key:match "^%w+/%w+/(%w+)"
  return self:get(self.header.derived[key]):merge { units = unit }
end

---@param key string
---@return any part Nil if there is none.
function Parts:get(key)
  if not self.loaded[key] and self:has(key) then
    self.loaded[key] = self:make(key)
  end
  return self.loaded[key] or nil
end

---For each part that `chosen` accepts, derived and supplied ones too, a function that gets it.
---@param chosen fun(key: string): any
---@return table<string, function>
function Parts:loaders(chosen)
  local loaders = {}
  for _, listed in ipairs { self.keys, self.header.derived, self.supplied } do
    for key in pairs(listed) do
      if chosen(key) then
        loaders[key] = function() return self:get(key) end
      end
    end
  end
  return loaders
end

---What follows `prefix` in the keys that start with it, sorted.
---@param prefix string
---@return string[]
function Parts:under(prefix)
  local found = {}
  for _, key in ipairs(lists.sorted_keys(self.keys)) do
    if key:sub(1, #prefix) == prefix then
      found[#found + 1] = key:sub(#prefix + 1)
    end
  end
  return found
end

function Parts:release()
  self.loaded = {}
  if self.on_release then
    self.on_release()
  end
end

return parts
