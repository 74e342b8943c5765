---What `--affected` needs of Maven: what each test depends on, and whether that has changed.
local bytes = require "ordo.core.bytes"
local class_files = require "ordo.runners.java.class_files"
local files = require "ordo.util".files
local fingerprints = require "ordo.runners.affected.fingerprints"
local fork_links = require "ordo.runners.java.fork_links"
local journal = require "ordo.runners.java.journal"
local lists = require "ordo.util".lists

local dependencies = {}

---Prepares the graph for an execution's plan. One class may run in several executions, and having
---passed in one says nothing of another.
---@param affected ordo.Affected
---@param listing ordo.Listing
function dependencies.forget_other_executions(affected, listing)
  local graph, execution = affected.graph, fork_links.execution_node(listing)
  for _, test in ipairs(listing.tests) do
    if not lists.set(graph:links_of("test\t" .. test))[execution] then
      graph:remove("test\t" .. test)
    end
  end
end

---Maven compiles a whole module again for any edit, and most class files come out the same.
---@param affected ordo.Affected
---@param path string
---@return string fingerprint
local function fingerprint_of_class(affected, path)
  local whole, known = fingerprints.file(affected.reader, path), affected.kept.classes[path]
  if not known or known.whole ~= whole then
    local is_read, code = pcall(function()
      local absolute = fingerprints.absolute(affected.reader, path)
      return class_files.without_line_numbers(files.read(absolute))
    end)
    known = { whole = whole, code = is_read and bytes.checksum(code):sub(1, 8) or whole }
    affected.kept.classes[path] = known
  end
  return known.code
end

---The fingerprints of class files, and of the settings of the executions that have begun.
---@param affected ordo.Affected
---@param leaves string[]
---@return table<string, string>
function dependencies.check_code(affected, leaves)
  local found, root = {}, affected.session.root:gsub("%p", "%%%0")
  for _, execution in pairs(affected.session.build.executions) do
    local question = execution.question
    local text = table.concat(lists.joined(question.setting, question.class_path), "\n")
    local leaf = fork_links.settings_leaf(execution.listing)
    found[leaf] = bytes.checksum((text:gsub(root, ""))):sub(1, 8)
  end
  affected.kept.classes = affected.kept.classes or {}
  for _, leaf in ipairs(leaves) do
    local path = leaf:match "^code\t(.*%.class)$"
    if path then
      found[leaf] = fingerprint_of_class(affected, path)
    end
  end
  return found
end

---The build compiles or copies a source to files whose names start as its own does.
---@param affected ordo.Affected
---@param path string
---@return table<string, true> leaves
function dependencies.changed_code(affected, path)
  local leaves, stem = {}, path:match "([^/.]*)[^/]*$"
  for leaf in pairs(affected.graph.fingerprints) do
    if leaf:match "^%a+\t.*/([^/.$]*)[^/]*$" == stem then
      leaves[leaf] = true
    end
  end
  return leaves
end

---A test that ran where the agent could not watch it gets no node, and so always runs.
---@param affected ordo.Affected
---@return ordo.RecordedLinks
function dependencies.record(affected)
  local session, links = affected.session, {}
  if session.has_warned or session.build.has_stray_failure then
    return { links = links }
  end
  for _, fork in ipairs(journal.traced_forks(session)) do
    if files.is_file(("%s/inputs/%s"):format(session.folder, fork.id)) then
      fork_links.add(session, fork, links)
    end
  end
  return { links = links }
end

return dependencies
