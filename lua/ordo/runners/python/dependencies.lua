---Turns what the plugin traced into the links of a dependency graph.
---
---A test depends on the functions that it ran and the inputs that it read, on the shared fixtures
---that it used, on the session, and on modules: its own, and those whose code it ran. A module
---stands for its top level, for all that ran while it was imported, and for the modules that it
---imports.
local COLLECTION = require "ordo.runners.affected".COLLECTION
local import_resolver = require "ordo.runners.python.imports"
local lists = require "ordo.util".lists
local matrix = require "ordo.data".matrix
local outlines = require "ordo.runners.python.outlines"
local traces = require "ordo.runners.python.traces"

local dependencies = { check_code = outlines.check_code, changed_code = outlines.changed_code }

local SESSION, EVERY_MODULE = "session", "modules"

-- Python reads these before the plugin can see it, or they choose the interpreter.
local VARIABLES = {
  "PYTEST_ADDOPTS", "PYTEST_PLUGINS", "PYTEST_DISABLE_PLUGIN_AUTOLOAD", "PYTHONPATH", "PYTHONHOME",
  "PYTHONWARNINGS", "PYTHONHASHSEED", "PYTHONOPTIMIZE", "PYTHONDEVMODE", "PYTHONUTF8", "PATH",
  "PYENV_VERSION", "VIRTUAL_ENV", "LANG", "LC_ALL", "TZ",
}

---@param column string
---@return string? path
---@return string? line
local function place_of(column)
  return column:match "^([^\t]*):(%d+)$"
end

---@param path string
---@return string
local function module(path)
  return "module\t" .. path
end

---A file that is no Python, such as a template, counts as a whole.
---@param path string
---@param outline ordo.PythonOutline|false
---@return fun(line: integer): string leaf
local function leaf_finder(path, outline)
  if not outline then
    return function() return "file\t" .. path end
  end
  local leaf_at, top_level = {}, outlines.leaf(path, outlines.TOP_LEVEL)
  for _, each in ipairs(outline.functions) do
    local leaf = outlines.leaf(path, each.name)
    for line = each.first, each.last do
      leaf_at[line] = leaf
    end
  end
  return function(line) return leaf_at[line] or top_level end
end

---@param trace ordo.PythonTrace
---@param outline_of table<string, ordo.PythonOutline|false>
---@param imports_of table<string, string[]> The modules that each function imports.
---@param links table<string, string[]> Gets those of each context.
local function add_contexts(trace, outline_of, imports_of, links)
  local finders = {}
  local groups, leaves = lists.groups(trace.columns, function(column)
    local path, line = place_of(column)
    if not path then
      return column
    end
    finders[path] = finders[path] or leaf_finder(path, outline_of[path])
    return finders[path](tonumber(line))
  end)
  local cells = matrix.group_units(trace.cells, groups)
  local paths = lists.map(leaves, function(leaf) return leaf:match "^code\t(.*)\t" or false end)
  for row, context in ipairs(trace.contexts) do
    local imported = context:match "^import\t(.*)"
    local node = imported and module(imported) or context
    local own = links[node] or {}
    for _, unit in ipairs(row <= cells:size() and cells:row(row) or {}) do
      local leaf, path = leaves[unit], paths[unit]
      -- Which top levels and fixtures a module needs is known more exactly from its imports.
      local is_of_another = imported
        and (leaf:find "^fixture\t" or path and leaf == outlines.leaf(path, outlines.TOP_LEVEL))
      if not is_of_another then
        own[#own + 1] = leaf
        own[#own + 1] = not imported and path and module(path) or nil
        local modules = imports_of[leaf] or {}
        table.move(modules, 1, #modules, #own + 1, own)
      end
    end
    links[node] = own
  end
end

---@param outline_of table<string, ordo.PythonOutline|false>
---@return table<string, string[]> imports_of For a function or a top level, the modules' nodes.
---@return table<string, true> is_imported The nodes that some other file imports.
local function find_imports(outline_of)
  local resolve, imports_of, is_imported = import_resolver(lists.sorted_keys(outline_of)), {}, {}
  local function add(path, name, imports)
    local leaf, nodes = outlines.leaf(path, name), lists.map(resolve(path, imports), module)
    imports_of[leaf] = lists.distinct(lists.joined(imports_of[leaf] or {}, nodes))
    for _, node in ipairs(nodes) do
      is_imported[node] = is_imported[node] or node ~= module(path) or nil
    end
  end
  for path, outline in pairs(outline_of) do
    if outline then
      add(path, outlines.TOP_LEVEL, outline.imports)
      for _, each in ipairs(lists.filter(outline.functions,
        function(each) return each.imports[1] end)) do
        add(path, each.name, each.imports)
      end
    end
  end
  return imports_of, is_imported
end

---@param outline_of table<string, ordo.PythonOutline|false>
---@param imports_of table<string, string[]>
---@param is_imported table<string, true>
---@param links table<string, string[]>
local function link_modules(outline_of, imports_of, is_imported, links)
  links[EVERY_MODULE] = {}
  for _, path in ipairs(lists.sorted_keys(outline_of)) do
    local outline, node = outline_of[path], module(path)
    local top_level = outline and outlines.leaf(path, outlines.TOP_LEVEL) or "file\t" .. path
    links[node] = lists.joined(links[node] or {}, { top_level }, imports_of[top_level] or {},
      { outline and outline.imports_by_name and EVERY_MODULE or nil })
    if outline and not links["tests\t" .. path] then
      table.insert(links[EVERY_MODULE], node)
      -- Nothing says who uses a module that was loaded by its name, so every test may.
      if not is_imported[node] then
        table.insert(links[SESSION], node)
      end
    end
  end
end

---A cached function runs for its first caller only, and so does all that it calls or reads. Any of
---that may matter to whoever uses its module.
---@param outline_of table<string, ordo.PythonOutline|false>
---@param links table<string, string[]>
local function link_caches(outline_of, links)
  local module_of = {}
  for path, outline in pairs(outline_of) do
    if outline then
      for _, each in ipairs(outline.functions) do
        module_of[outlines.leaf(path, each.name)] = each.is_cached and module(path) or nil
      end
    end
  end
  local function is_input(link)
    local path = link:match "^code\t(.*)\t"
    return not (link:find "^fixture\t" or link:find "^module\t"
      or path and links["tests\t" .. path])
  end
  for _, context in ipairs(lists.sorted_keys(links)) do
    local cached = lists.filter(links[context], function(link) return module_of[link] end)
    for _, leaf in ipairs(cached) do
      local node = module_of[leaf]
      links[node] = lists.distinct(lists.joined(links[node] or {}, { leaf },
        lists.filter(links[context], is_input)))
    end
  end
end

---@param plans ordo.Plan[]
---@param links table<string, string[]>
local function link_tests(plans, links)
  for node, own in pairs(links) do
    local path = node:match "^tests\t(.*)"
    if path then
      own[#own + 1] = module(path)
      table.insert(links[COLLECTION], node)
    end
    -- Only shared fixtures have a node. The others ran as part of the test.
    links[node] =
      lists.filter(own, function(link) return links[link] or not link:find "^fixture\t" end)
  end
  table.insert(links[COLLECTION], SESSION)
  for _, plan in ipairs(plans) do
    for test, name in ipairs(plan.listing.tests) do
      local own = links["test\t" .. name]
      if own then
        own[#own + 1], own[#own + 2] = SESSION, "tests\t" .. plan.listing.groups[test]
      end
    end
  end
end

---@param affected ordo.Affected
---@return table<string, string[]>
function dependencies.record(affected)
  local session, links = affected.session, {}
  local found = traces.read(session)
  if not found[1] or not lists.set(found[1].contexts)[COLLECTION] then
    return links
  end
  -- Modules that only the tests left out import are still the targets of other modules' imports.
  local is_loaded = {}
  for path in pairs(affected.kept.outlines or {}) do
    is_loaded[path] =
      affected.graph.links[module(path)] and affected.why(module(path)) == nil or nil
  end
  for _, trace in ipairs(found) do
    for _, column in ipairs(trace.columns) do
      is_loaded[place_of(column) or false] = true
    end
    for _, context in ipairs(trace.contexts) do
      is_loaded[context:match "^import\t(.*)" or context:match "^tests\t(.*)" or false] = true
    end
  end
  is_loaded[false] = nil
  affected.kept.python = session.python
  local outline_of = outlines.of(affected, lists.sorted_keys(is_loaded))
  local imports_of, is_imported = find_imports(outline_of)
  for _, trace in ipairs(found) do
    add_contexts(trace, outline_of, imports_of, links)
  end
  for _, group in ipairs(affected.unlisted) do
    links["tests\t" .. group] = links["tests\t" .. group] or {}
  end
  for _, name in ipairs(VARIABLES) do
    table.insert(links[SESSION], "variable\t" .. name)
  end
  link_caches(outline_of, links)
  link_modules(outline_of, imports_of, is_imported, links)
  link_tests(session.plans, links)
  return links
end

return dependencies
