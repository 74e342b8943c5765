---What the tests depended on when they last passed.
---
---Every node has a name, `kind<TAB>value`. A leaf is an input, such as a file, and has a
---fingerprint. Any other node is a test, or something that tests share, and has links to what it
---depends on. A node that is not in the graph is out of date, and so is any that depends on one.
local bytes = require "ordo.core.bytes"
local codec = require "ordo.core.codec"
local lists = require "ordo.util".lists
local matrix = require "ordo.data".matrix
local packing = require "ordo.runners.store.packing"
local vector = require "ordo.data".vector

local graph = {}

---@class ordo.DependencyGraph
---@field names string[]
---@field number_of table<string, integer>
---@field cells ordo.Matrix For each name, the names that it links to.
---@field is_node table<integer, true> By number; not for a leaf.
---@field fingerprints table<string, string> By leaf.
local Graph = {}
Graph.__index = Graph

---Links in bulk, since a large suite has millions.
---@class ordo.LinkMatrix
---@field cells ordo.Matrix
---@field nodes table<integer, string> For a row, the node that has its links, if any does.
---@field targets string[] For each column.

---What a session has recorded. Only the nodes in `links` count, and they may have more in `bulk`.
---@class ordo.RecordedLinks
---@field links table<string, string[]>
---@field bulk? ordo.LinkMatrix[]

---@alias ordo.Fingerprinter fun(leaves: string[]): table<string, string> Leaves out those that
---cannot be checked.

---@param packed? table
---@return ordo.DependencyGraph
function graph.unpack(packed)
  packed = packed or { names = {}, nodes = "", fingerprints = {} }
  local fingerprints = {}
  for number, fingerprint in pairs(packed.fingerprints) do
    fingerprints[packed.names[number]] = fingerprint
  end
  return setmetatable({
    names = packed.names, number_of = lists.positions(packed.names), fingerprints = fingerprints,
    cells = packed.cells and codec.inflate(packed.cells),
    is_node = lists.set(packing.unpack_numbers(packed.nodes)),
  }, Graph)
end

---Leaves that nothing links to any more are dropped.
---@return table packed
function Graph:pack()
  local is_linked = self.cells and self.cells:column_counts()
  local kept, names, nodes, fingerprints = {}, {}, {}, {}
  for number, name in ipairs(self.names) do
    if self.is_node[number] or is_linked[number] > 0 then
      kept[#kept + 1], names[#kept + 1] = { number }, name
      nodes[#nodes + 1] = self.is_node[number] and #kept
      fingerprints[#kept] = self.fingerprints[name]
    end
  end
  local cells = kept[1] and matrix.group_units(matrix.group_tests(self.cells, kept), kept)
  return {
    names = names, nodes = packing.numbers(nodes), fingerprints = fingerprints,
    cells = cells and bytes.deflate(codec.encode(cells)),
  }
end

---@param node string
---@return boolean
function Graph:has(node)
  return self.is_node[self.number_of[node]] == true
end

---@param node string
---@return string[] links
function Graph:links_of(node)
  return self:has(node) and lists.pick(self.names, self.cells:row(self.number_of[node])) or {}
end

---@param node string
function Graph:remove(node)
  if self:has(node) then
    self.is_node[self.number_of[node]] = nil
  end
end

---@param now table<string, string> The leaves' fingerprints.
---@return ordo.Vector distances By number, over how many links it reaches a leaf that has changed
---or a node that is missing. NaN if it is up to date.
function Graph:distances_to_change(now)
  local distances = vector.full(#self.names, 0 / 0)
  for number, name in ipairs(self.names) do
    if not self.is_node[number] and (not now[name] or now[name] ~= self.fingerprints[name]) then
      distances[number] = 0
    end
  end
  local reached, distance = ~distances:isnan(), 0
  while reached:any() do
    reached, distance = (self.cells * reached):gt(0) & distances:isnan(), distance + 1
    distances:masked_fill_(reached, distance)
  end
  return distances
end

---@param now table<string, string> The leaves' fingerprints.
---@return fun(node: string): string? cause_of For a node that is out of date, the nearest leaf or
---missing node that is to blame.
function Graph:out_of_date(now)
  local distances, causes = self:distances_to_change(now), {}
  local function cause_of(number)
    if distances[number] > 0 and not causes[number] then
      local links = self.cells:row_indices(number)
      causes[number] = cause_of(links[distances[links]:argmin()])
    end
    return distances[number] == 0 and self.names[number] or causes[number]
  end
  return function(node) return cause_of(self.number_of[node]) end
end

---@param recorded ordo.RecordedLinks
---@return table<integer, integer[]> rows By a node's number. New names are given theirs.
function Graph:numbered(recorded)
  local rows = {}
  local function numbers_of(names)
    return packing.number(names, self.names, self.number_of)
  end
  local nodes = lists.sorted_keys(recorded.links)
  for i, number in ipairs(numbers_of(nodes)) do
    rows[number] = numbers_of(recorded.links[nodes[i]])
  end
  for _, bulk in ipairs(recorded.bulk or {}) do
    local targets = vector.new(numbers_of(bulk.targets))
    for row, node in pairs(bulk.nodes) do
      if recorded.links[node] then
        local number, links = self.number_of[node], targets[bulk.cells:row_indices(row)]:tolist()
        rows[number] = lists.extend(links, rows[number])
      end
    end
  end
  return rows
end

---Drops what is out of date, and adds what a run has recorded. A shared node that is still up to
---date keeps its old links too, since tests that did not run rely on them.
---@param recorded ordo.RecordedLinks
---@param fingerprints_of ordo.Fingerprinter
function Graph:update(recorded, fingerprints_of)
  local old_leaves = lists.sorted_keys(self.fingerprints)
  local now = fingerprints_of(old_leaves)
  local is_current = self:distances_to_change(now):isnan():tolist()
  local rows, new_leaves, is_node = self:numbered(recorded), {}, {}
  for number, name in ipairs(self.names) do
    local is_kept = self.is_node[number] and is_current[number]
    is_node[number] = (is_kept or rows[number] ~= nil) or nil
    if is_kept then
      rows[number] = lists.joined(self.cells:row(number), rows[number] or {})
    end
    if not is_node[number] and not now[name] then
      new_leaves[#new_leaves + 1] = name
    end
    rows[number] = rows[number] or {}
  end
  for leaf, fingerprint in pairs(fingerprints_of(new_leaves)) do
    now[leaf] = fingerprint
  end
  self.cells = rows[1] and matrix.new(rows, { units = #rows })
  self.is_node, self.fingerprints = is_node, now
end

return graph
