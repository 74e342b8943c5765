---Parts that show other parts regrouped, or with the answers hidden.
local kind = require "ordo.subject.kind"
local lists = require "ordo.util".lists
local matrix = require "ordo.data".matrix
local names = require "ordo.data".names
local options = require "ordo.util".options
local parts = require "ordo.subject.parts"

local views = {}

---Some of the tests, or their classes.
---@param source ordo.Parts
---@param left_out table<string, true>
---@param by_class boolean
---@return ordo.Parts
function views.regrouped(source, left_out, by_class)
  local all = source:get "tests"
  local kept = lists.filter(lists.range(#all), function(test) return not left_out[all[test]] end)
  local groups, keys = lists.groups(kept, function(test)
    return by_class and names.test_class(all[test]) or test
  end)
  groups = lists.map(groups, function(positions) return lists.pick(kept, positions) end)
  local tests = by_class and keys or lists.pick(all, keys)

  local function load(key)
    local part, narrow = source:get(key), kind.of(key).narrow
    if key == "tests" then
      return tests
    elseif narrow and part ~= nil then
      return narrow(part, groups, tests, all)
    end
    return options.kind(part) == "matrix" and matrix.group_tests(part, groups, tests) or part
  end
  local supplied = {}
  for key in pairs(source.supplied) do
    supplied[key] = function() return load(key) end
  end
  return parts.new { header = source.header, keys = source.keys, load = load, supplied = supplied }
end

---The same parts, with another release as the one whose coverage and run techniques see.
---@param source ordo.Parts
---@param release "old"|"new"
---@return ordo.Parts
function views.with_release(source, release)
  local header = source.header
  return parts.new {
    header = {
      project = header.project, version = header.version, release = release,
      derived = header.derived,
    },
    keys = source.keys,
    supplied = source.supplied,
    load = function(key) return source:get(key) end,
  }
end

---What a technique may know: the tests' names, and the parts that their kinds show.
---@param source ordo.Parts
---@param allowed { change: boolean }
---@return ordo.Parts
function views.blinded(source, allowed)
  local loaders = source:loaders(function(key) return key == "tests" or kind.of(key).visible end)
  for _, each in ipairs(kind.all) do
    if each.reveal then
      for key, loader in pairs(each.reveal(source, allowed)) do
        loaders[key] = loader
      end
    end
  end
  local header = source.header
  return parts.new {
    header = {
      project = header.project, version = header.version, release = header.release, derived = {},
    },
    keys = lists.set(lists.sorted_keys(loaders)),
    load = function(key) return loaders[key]() end,
  }
end

return views
