---Turns what the plugin traced into the links of a dependency graph.
---
---Each kind of node depends on these:
---- `test`: what it ran and read, its shared fixtures, its definition, its file and the session.
---- `ran`, for a function: its body, its module, its imports, and the kept results that it may get.
---- `tests`, for a file of them: its module, and what ran while it was collected.
---- `module`: its top level, what ran while it was imported, and the modules that it imports.
---- `definitions`: all that a module defines, and the same of the modules that it imports.
---- `listing`: a file's `tests` and `definitions`, since any edit may break its import.
local affected_nodes = require "ordo.runners.affected"
local code = require "ordo.runners.python.code"
local files = require "ordo.util".files
local import_resolver = require "ordo.runners.python.imports"
local kept_state = require "ordo.runners.python.kept_state"
local lists = require "ordo.util".lists
local matrix = require "ordo.data".matrix
local outlines = require "ordo.runners.python.outlines"
local traces = require "ordo.runners.python.traces"

local dependencies = { check_code = code.check, changed_code = code.differing }

local COLLECTION, SESSION, EVERY_MODULE = affected_nodes.COLLECTION, "session", "modules"
-- The plugin gives this to a test that may use any definition of its file, such as a doctest.
local ANY_DEFINITION = "definitions"

-- Python reads these before the plugin can see it, or they choose the interpreter.
local VARIABLES = {
  "PYTEST_ADDOPTS", "PYTEST_PLUGINS", "PYTEST_DISABLE_PLUGIN_AUTOLOAD", "PYTHONPATH", "PYTHONHOME",
  "PYTHONWARNINGS", "PYTHONHASHSEED", "PYTHONOPTIMIZE", "PYTHONDEVMODE", "PYTHONUTF8", "PATH",
  "PYENV_VERSION", "VIRTUAL_ENV", "LANG", "LC_ALL", "TZ",
}

---What is worked out of one session's traces.
---@class ordo.PythonLinks
---@field outline_of table<string, ordo.PythonOutline|false> For each file that was loaded.
---@field imports_of table<string, string[]> By the leaf of a part, the files that it imports.
---@field loaded_with table<string, table<string, true>> For a file, those that its import loads.
---@field is_imported table<string, true> The files that some other file imports.
---@field links table<string, string[]>
---@field bulk ordo.LinkMatrix[] The links of the tests to what they ran and read.
---@field kept_state ordo.KeptState
---@field opaque table<string, true> The tests that may use any definition of their file.

---@param column string
---@return string? path
---@return string? line
local function place_of(column)
  return column:match "^([^\t]*):(%d+)$"
end

---@param path string
---@return string
local function module_node(path)
  return "module\t" .. path
end

---@param path string
---@return string
local function definitions_node(path)
  return "definitions\t" .. path
end

---@param by_key table<string, string[]>
---@param key string
---@param more string[]
local function append(by_key, key, more)
  by_key[key] = lists.extend(by_key[key] or {}, more)
end

---A file that is no Python, such as a template, counts as a whole.
---@param outline_of table<string, ordo.PythonOutline|false>
---@return fun(column: string): string leaf_of
local function leaf_finder(outline_of)
  local leaves_by_line = {}
  return function(column)
    local path, line = place_of(column)
    local outline = outline_of[path]
    if not path or not outline then
      return path and "file\t" .. path or column
    elseif not leaves_by_line[path] then
      leaves_by_line[path] = { otherwise = outlines.leaf(path, outlines.TOP_LEVEL) }
      for _, each in ipairs(outline.functions) do
        local leaf = outlines.leaf(path, each.name)
        for number = each.first, each.last do
          leaves_by_line[path][number] = leaf
        end
      end
    end
    return leaves_by_line[path][tonumber(line)] or leaves_by_line[path].otherwise
  end
end

---@param found ordo.PythonLinks
---@param paths string[]
---@param is_loaded table<string, true>
---@return string[] paths The files that importing these loads, beside those loaded already.
local function loaded_by(found, paths, is_loaded)
  local loaded, is_seen = {}, {}
  local function add(more)
    for _, path in ipairs(more) do
      if not is_seen[path] and not is_loaded[path] then
        is_seen[path], loaded[#loaded + 1] = true, path
      end
    end
  end
  add(paths)
  for _, path in ipairs(loaded) do
    add(found.imports_of[outlines.leaf(path, outlines.TOP_LEVEL)] or {})
  end
  return loaded
end

---@param found ordo.PythonLinks
---@param leaf string That of a function.
---@param path string Its file.
---@return string[] links What depends on having run it, apart from its module.
local function links_of_function(found, leaf, path)
  local links = lists.joined({ leaf }, found.kept_state:nodes_of(leaf))
  local imported = found.imports_of[leaf]
  if not imported then
    return links
  end
  found.loaded_with[path] = found.loaded_with[path] or lists.set(loaded_by(found, { path }, {}))
  -- No collection imports what only a function does, so only its tests show if an edit breaks that.
  local late = loaded_by(found, imported, found.loaded_with[path])
  return lists.joined(links, lists.map(imported, module_node),
    lists.map(late, function(file) return code.definition_leaf(file) end))
end

---@param found ordo.PythonLinks
---@param leaf string
---@param is_context table<string, true>
---@return string? target What a test links to for having run or read it.
---@return string[] at_import What a module links to if it did so while it was imported.
local function targets_of(found, leaf, is_context)
  local path, name = outlines.split_leaf(leaf)
  if leaf:find "^fixture\t" or leaf == ANY_DEFINITION then
    -- Only shared fixtures have a node. The others ran as part of the test.
    return is_context[leaf] and leaf, {}
  elseif not path then
    return leaf, { leaf }
  elseif name == outlines.TOP_LEVEL then
    -- Which top levels a module needs is known more exactly from its imports.
    return module_node(path), {}
  end
  local node, links = "ran\t" .. leaf, links_of_function(found, leaf, path)
  found.links[node] = lists.joined(links, { module_node(path) })
  return node, links
end

---@param found ordo.PythonLinks
---@param trace ordo.PythonTrace
local function add_contexts(found, trace)
  local leaf_of, is_context = leaf_finder(found.outline_of), lists.set(trace.contexts)
  local groups, leaves = lists.groups(trace.columns, leaf_of)
  local cells = matrix.group_units(trace.cells, groups)
  found.kept_state:observe(cells, leaves)
  local targets, linked_units, at_import = {}, {}, {}
  for unit, leaf in ipairs(leaves) do
    local target
    target, at_import[unit] = targets_of(found, leaf, is_context)
    if target then
      targets[#targets + 1], linked_units[#targets + 1] = target, { unit }
    elseif leaf == ANY_DEFINITION then
      for _, row in ipairs(cells:column(unit)) do
        found.opaque[trace.contexts[row]] = true
      end
    end
  end
  local bulk = { cells = matrix.group_units(cells, linked_units), nodes = {}, targets = targets }
  table.insert(found.bulk, bulk)
  for row, context in ipairs(trace.contexts) do
    local kind, value = context:match "^(%a+)\t(.*)"
    if kind == "call" then
      found.kept_state:note_inputs(leaf_of(value), lists.pick(leaves, cells:row(row)))
    elseif kind == "import" then
      append(found.links, module_node(value), {})
      for _, unit in ipairs(cells:row(row)) do
        append(found.links, module_node(value), at_import[unit])
      end
    else
      append(found.links, context, {})
      bulk.nodes[row] = context
    end
  end
end

---@param found ordo.PythonLinks
local function find_imports(found)
  local resolve = import_resolver(lists.sorted_keys(found.outline_of))
  for path, outline in pairs(found.outline_of) do
    for _, part in ipairs(outlines.running_parts(outline)) do
      if part.imports[1] or part.name == outlines.TOP_LEVEL then
        local paths = lists.distinct(resolve(path, part.imports))
        append(found.imports_of, outlines.leaf(path, part.name), paths)
        for _, imported in ipairs(paths) do
          found.is_imported[imported] = found.is_imported[imported] or imported ~= path or nil
        end
      end
    end
  end
end

---@param found ordo.PythonLinks
---@param path string
---@param outline ordo.PythonOutline
local function link_module(found, path, outline)
  local links, top_level = found.links, outlines.leaf(path, outlines.TOP_LEVEL)
  local imported, node = found.imports_of[top_level], module_node(path)
  append(links, node, lists.joined({ top_level }, lists.map(imported, module_node)))
  links[definitions_node(path)] =
    lists.joined({ code.definition_leaf(path) }, lists.map(imported, definitions_node))
  if outline.imports_by_name then
    table.insert(links[node], EVERY_MODULE)
  end
  if links["tests\t" .. path] then
    return
  end
  table.insert(links[EVERY_MODULE], node)
  -- Nothing says who uses a module that was loaded by its name, or how, so every test may. Of a
  -- conftest.py, pytest uses only the fixtures and hooks, which are part of its top level.
  if not found.is_imported[path] then
    local is_conftest = files.name(path) == "conftest.py"
    append(links, SESSION, { node, not is_conftest and code.definition_leaf(path) or nil })
    table.insert(links[COLLECTION], definitions_node(path))
  end
end

---@param found ordo.PythonLinks
local function link_modules(found)
  found.links[EVERY_MODULE] = {}
  for _, path in ipairs(lists.sorted_keys(found.outline_of)) do
    local outline = found.outline_of[path]
    if outline then
      link_module(found, path, outline)
    else
      append(found.links, module_node(path), { "file\t" .. path })
      found.links[definitions_node(path)] = {}
    end
  end
end

---@param found ordo.PythonLinks
local function link_test_files(found)
  local links = found.links
  for _, node in ipairs(lists.sorted_keys(links)) do
    local path = node:match "^tests\t(.*)"
    if path then
      local listing = affected_nodes.listing_node(path)
      table.insert(links[node], module_node(path))
      links[listing] = { node, definitions_node(path) }
      table.insert(links[COLLECTION], listing)
    end
  end
  table.insert(links[COLLECTION], SESSION)
end

---@param found ordo.PythonLinks
---@param listing ordo.Listing
local function link_tests(found, listing)
  for test, name in ipairs(listing.tests) do
    local node, path = "test\t" .. name, listing.groups[test]
    if found.links[node] then
      local definition = found.opaque[node] and definitions_node(path)
        or code.definition_leaf(path, name:match "::([^:[]*)")
      append(found.links, node, { SESSION, "tests\t" .. path, definition })
    end
  end
end

---@param affected ordo.Affected
---@param found ordo.PythonTrace[]
---@return string[] paths
local function loaded_files(affected, found)
  local paths = {}
  -- Modules that only the tests left out import are still the targets of other modules' imports.
  for _, path in ipairs(lists.sorted_keys(code.kept(affected).outlines)) do
    paths[#paths + 1] = not affected.why(module_node(path)) and path or nil
  end
  for _, trace in ipairs(found) do
    for _, column in ipairs(trace.columns) do
      paths[#paths + 1] = place_of(column)
    end
    for _, context in ipairs(trace.contexts) do
      paths[#paths + 1] = context:match "^import\t(.*)" or context:match "^tests\t(.*)"
    end
  end
  return lists.sorted_keys(lists.set(paths))
end

---@param affected ordo.Affected
---@return boolean is_done
function dependencies.work_ahead(affected)
  local paths = traces.loaded_files(affected.session)
  if paths then
    affected.kept.python = affected.session.python
    code.outlines(affected, paths)
  end
  return paths ~= nil
end

---@param affected ordo.Affected
---@return ordo.RecordedLinks
function dependencies.record(affected)
  local session = affected.session
  local traced = traces.read(session)
  if not traced[1] or not lists.set(traced[1].contexts)[COLLECTION] then
    return { links = {} }
  end
  affected.kept.python = session.python
  local outline_of = code.outlines(affected, loaded_files(affected, traced))
  local found = {
    outline_of = outline_of, kept_state = kept_state.of(outline_of),
    imports_of = {}, loaded_with = {}, is_imported = {}, opaque = {}, links = {}, bulk = {},
  }
  find_imports(found)
  for _, trace in ipairs(traced) do
    add_contexts(found, trace)
  end
  for _, group in ipairs(affected.unlisted) do
    append(found.links, "tests\t" .. group, {})
  end
  append(found.links, SESSION, lists.map(VARIABLES, function(name) return "variable\t" .. name end))
  for path, nodes in pairs(found.kept_state:link(found.links)) do
    append(found.links, module_node(path), nodes)
  end
  link_modules(found)
  link_test_files(found)
  for _, plan in ipairs(session.plans) do
    link_tests(found, plan.listing)
  end
  return { links = found.links, bulk = found.bulk }
end

return dependencies
