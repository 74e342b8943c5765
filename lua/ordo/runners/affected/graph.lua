---What the tests depended on when they last passed.
---
---Every node has a name, `kind<TAB>value`. A leaf is an input, such as a file, and has a
---fingerprint. Any other node is a test, or something that tests share, and has links to what it
---depends on. A node that is not in the graph is out of date, and so is any that depends on one.
local lists = require "ordo.util".lists
local packing = require "ordo.runners.store.packing"

local graph = {}

---@class ordo.DependencyGraph
---@field links table<string, string[]>
---@field fingerprints table<string, string>

---@alias ordo.Fingerprinter fun(leaves: string[]): table<string, string> Leaves out those that
---cannot be checked.

---@param packed? { names: string[], links: table<integer, string>, fingerprints: table }
---@return ordo.DependencyGraph
function graph.unpack(packed)
  local unpacked = { links = {}, fingerprints = {} }
  if packed then
    for number, numbers in pairs(packed.links) do
      unpacked.links[packed.names[number]] = packing.unpack_names(numbers, packed.names)
    end
    for number, fingerprint in pairs(packed.fingerprints) do
      unpacked.fingerprints[packed.names[number]] = fingerprint
    end
  end
  return unpacked
end

---Leaves that nothing links to any more are dropped.
---@param self ordo.DependencyGraph
---@return table packed
function graph.pack(self)
  local names, number_of, links, fingerprints = {}, {}, {}, {}
  for _, node in ipairs(lists.sorted_keys(self.links)) do
    local number = packing.number({ node }, names, number_of)[1]
    links[number] = packing.numbers(packing.number(self.links[node], names, number_of))
  end
  for number, name in ipairs(names) do
    fingerprints[number] = self.fingerprints[name]
  end
  return { names = names, links = links, fingerprints = fingerprints }
end

---@param self ordo.DependencyGraph
---@param now table<string, string> The leaves' fingerprints.
---@return table<string, string> cause For each node that is out of date, one node that is to blame.
function graph.out_of_date(self, now)
  local cause, dependents = {}, {}
  for _, node in ipairs(lists.sorted_keys(self.links)) do
    for _, link in ipairs(self.links[node]) do
      if self.links[link] then
        dependents[link] = dependents[link] or {}
        table.insert(dependents[link], node)
      elseif not now[link] or now[link] ~= self.fingerprints[link] then
        cause[node] = cause[node] or link
      end
    end
  end
  local queue = lists.sorted_keys(cause)
  for _, node in ipairs(queue) do
    for _, dependent in ipairs(dependents[node] or {}) do
      if not cause[dependent] then
        cause[dependent], queue[#queue + 1] = cause[node], dependent
      end
    end
  end
  return cause
end

---Drops what is out of date, and adds what a run has recorded. A shared node that is still up to
---date keeps its old links too, since tests that did not run rely on them.
---@param self ordo.DependencyGraph
---@param recorded table<string, string[]>
---@param fingerprints_of ordo.Fingerprinter
function graph.update(self, recorded, fingerprints_of)
  local leaves = {}
  for _, links in pairs(recorded) do
    for _, link in ipairs(links) do
      leaves[link] = not recorded[link] and not self.links[link] or nil
    end
  end
  for leaf in pairs(self.fingerprints) do
    leaves[leaf] = true
  end
  local now = fingerprints_of(lists.sorted_keys(leaves))
  for node in pairs(graph.out_of_date(self, now)) do
    self.links[node] = nil
  end
  for node, links in pairs(recorded) do
    local kept = not node:find "^test\t" and self.links[node] or {}
    self.links[node] = lists.distinct(lists.joined(kept, links))
  end
  self.fingerprints = now
end

return graph
