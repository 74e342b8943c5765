---Links the tests to the results that other tests have left for them. A *keeper* is a function that
---fills a cache. It does the work for its first caller only, but all that it calls or reads then
---matters to the later callers too.
local lists = require "ordo.util".lists
local outlines = require "ordo.runners.python.outlines"
local vector = require "ordo.data".vector

local kept_state = {}

local word_of = outlines.word_of

---All of it goes by the leaves of functions.
---@class ordo.KeptState
---@field functions table<string, ordo.PythonPart> A getter and its setter have one.
---@field ways table<string, "body"|"decorator"|"property"> How each keeper keeps its results.
---@field properties table<ordo.PythonWord, string[]> The keepers that are cached properties.
---@field ran_with table<string, table<string, true>> For a keeper, all that ran in its contexts.
---@field inputs table<string, string[]> For a keeper, what was read during its calls.
local KeptState = {}
KeptState.__index = KeptState

---@param keeper string
---@return string node
local function state_node(keeper)
  return "state\t" .. keeper
end

---Code calls a function by its name, and a special method such as `__init__` by that of its class.
---@param name string
---@return ordo.PythonWord
local function calling_word(name)
  return word_of[name:match "([^.]+)%.__[^.]*__$" or name:match "[^.]*$"]
end

---@param outline_of table<string, ordo.PythonOutline|false>
---@return ordo.KeptState
function kept_state.of(outline_of)
  local self = { functions = {}, ways = {}, properties = {}, ran_with = {}, inputs = {} }
  for _, path in ipairs(lists.sorted_keys(outline_of)) do
    outlines.add_parts(path, outline_of[path], self.functions)
    for _, part in ipairs(outlines.running_parts(outline_of[path])) do
      if part.keeps then
        local leaf, word = outlines.leaf(path, part.name), calling_word(part.name)
        self.ways[leaf], self.ran_with[leaf], self.inputs[leaf] = part.keeps, {}, {}
        if part.keeps == "property" then
          self.properties[word] = lists.joined(self.properties[word] or {}, { leaf })
        end
      end
    end
  end
  return setmetatable(self, KeptState)
end

---@param leaf string
---@return string[] nodes Of the kept results that a function may get.
function KeptState:nodes_of(leaf)
  local keepers = { self.ways[leaf] and leaf }
  if next(self.properties) then
    for word in outlines.mentions(self.functions[leaf]) do
      if self.properties[word] then
        keepers = lists.joined(keepers, self.properties[word])
      end
    end
  end
  return lists.map(keepers, state_node)
end

---@param cells ordo.Matrix What each context of a trace ran.
---@param leaves string[] Its columns.
function KeptState:observe(cells, leaves)
  for unit, leaf in ipairs(leaves) do
    if self.ways[leaf] then
      local is_caller = vector.zeros((cells:size())):put_(cells:column_indices(unit), 1)
      for _, other in ipairs((is_caller * cells):nonzero():tolist()) do
        self.ran_with[leaf][leaves[other]] = true
      end
    end
  end
end

---@param leaf string
---@param inputs string[] What was read during one of its calls.
function KeptState:note_inputs(leaf, inputs)
  if self.ways[leaf] then
    self.inputs[leaf] = lists.joined(self.inputs[leaf], inputs)
  end
end

---The functions that a keeper may have called, directly or not.
---@param keeper string
---@param candidates string[]
---@return string[] leaves With its own.
function KeptState:callees(keeper, candidates)
  local groups, words = lists.groups(candidates, function(leaf)
    return calling_word(self.functions[leaf].name)
  end)
  local waiting, found = lists.positions(words), { keeper }
  for _, caller in ipairs(found) do
    for word in outlines.mentions(self.functions[caller]) do
      local group = groups[waiting[word]]
      if group then
        lists.extend(found, lists.pick(candidates, group))
        waiting[word] = nil
      end
    end
  end
  return found
end

---@param links table<string, string[]> Gets a node for each keeper.
---@return table<string, string[]> nodes_of By path, the results that any user of a module may get.
function KeptState:link(links)
  local nodes_of = {}
  for _, keeper in ipairs(lists.sorted_keys(self.ways)) do
    local candidates = lists.filter(lists.sorted_keys(self.ran_with[keeper]), function(leaf)
      return self.functions[leaf] and self.functions[leaf].name ~= outlines.TOP_LEVEL
    end)
    local node, called = state_node(keeper), self:callees(keeper, candidates)
    if self.ways[keeper] == "decorator" then
      -- Nothing shows the later callers. Such caches are few, so a coarser rule does little harm.
      local path = outlines.split_leaf(keeper)
      nodes_of[path] = lists.joined(nodes_of[path] or {}, { node })
      called = lists.joined(called, lists.filter(candidates, function(leaf)
        return not links["tests\t" .. outlines.split_leaf(leaf)]
      end))
    end
    links[node] = lists.joined(self.inputs[keeper], called)
    for _, callee in ipairs(called) do
      -- What it calls may in turn have taken a result from a cache.
      lists.extend(links[node], self:nodes_of(callee))
    end
  end
  return nodes_of
end

return kept_state
