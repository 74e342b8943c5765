---Turns what the agent saw in one fork into the links of a dependency graph, for `--affected`.
---
---A test depends on its own class, on the classes whose code its class ran, and on its execution of
---Surefire. A class depends on its file, on the classes that it names, and on all that was read or
---loaded while it was on the stack. Since those links belong to the class, they also hold for a
---test that finds the work done already, by a static initializer or a cache. An execution depends
---on its settings and jars, and on what was read for no class in particular.
local class_files = require "ordo.runners.java.class_files"
local files = require "ordo.util".files
local lfs = require "lfs"
local lists = require "ordo.util".lists
local matrix = require "ordo.data".matrix

local fork_links = {}

-- Maven or the JVM reads these before the agent can see it.
local VARIABLES = {
  "JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS", "LANG", "LC_ALL", "MAVEN_ARGS",
  "MAVEN_OPTS", "TZ",
}
local SYSTEM_FOLDERS = { "/dev", "/proc", "/sys" }
local INPUT = "([^\t\n]*)\t([^\t\n]*)\t([^\t\n]*)\t([^\t\n]*)\n"

---One execution of Surefire or Failsafe.
---@class ordo.MavenExecution
---@field question ordo.AgentFields
---@field listing ordo.Listing
---@field asked_at integer

---@class ordo.JavaInput
---@field kind string
---@field value string
---@field is_shared boolean Whether any test may rely on it.
---@field callers string The project's classes on the stack, with blanks between.

---@param listing ordo.Listing
---@return string node
function fork_links.execution_node(listing)
  return "execution\t" .. listing.module
end

---@param listing ordo.Listing
---@return string leaf
function fork_links.settings_leaf(listing)
  return ("code\t%s\tthe class path, the JDK or a setting"):format(listing.module)
end

---@param path string That of a class file, from the root.
---@return string leaf
function fork_links.class_leaf(path)
  return "code\t" .. path
end

---@param path string
---@param folders string[]
---@return boolean
local function is_within(path, folders)
  for _, folder in ipairs(folders) do
    if path == folder or path:sub(1, #folder + 1) == folder .. "/" then
      return true
    end
  end
  return false
end

---@param root string
---@param path string
---@return string path From the root, if it is inside.
local function from_root(root, path)
  if path == root then
    return "."
  end
  return is_within(path, { root }) and path:sub(#root + 2) or path
end

---@param path string
---@return table<string, ordo.JavaInput[]> inputs By kind.
local function read_inputs(path)
  local by_kind = {
    class = {}, ["class folder"] = {}, exists = {}, file = {}, folder = {}, jdk = {}, lines = {},
    question = {}, temporary = {}, unseen = {}, variable = {},
  }
  for kind, value, shared, callers in files.read(path):gmatch(INPUT) do
    table.insert(by_kind[kind],
      { kind = kind, value = value, is_shared = shared ~= "", callers = callers })
  end
  return by_kind
end

---The links that one fork adds to the graph.
---@class ordo.ForkLinks
---@field root string
---@field links table<string, string[]> Shared by all forks.
---@field execution ordo.MavenExecution
---@field path_of table<string, string> The file of each of the project's classes.
---@field own_folders string[] Those of the class path.
---@field ignored string[] Folders that hold no input.
local Fork = {}
Fork.__index = Fork

---@param node string
---@param link string
function Fork:link(node, link)
  self.links[node] = self.links[node] or {}
  table.insert(self.links[node], link)
end

---Whether a path is an input, and not something that the tests or Surefire make for themselves.
---@param path string
---@return boolean
function Fork:is_input(path)
  if is_within(path, self.own_folders) then
    return true
  elseif path == self.execution.question.reports_folder[1] then
    -- A quick fork writes its reports within the second of the question, which is too soon to tell.
    return false
  elseif is_within(path, self.execution.question.build_folder) then
    -- Times are in whole seconds, so a file of that very second counts as made by the build.
    local written = lfs.attributes(path, "modification")
    return written ~= nil and written <= self.execution.asked_at
  end
  return is_within(path, { self.root }) or not is_within(path, self.ignored)
end

---Adds a class to the graph, and every class that it leads to.
---@param name string
---@return string? node Nil if it is not one of the project's.
function Fork:add_class(name)
  local function node_of(class)
    return "class\t" .. from_root(self.root, self.path_of[class])
  end
  if not self.path_of[name] then
    return nil
  end
  local waiting = { name }
  while waiting[1] do
    local class = table.remove(waiting)
    local node, path = node_of(class), self.path_of[class]
    if not self.links[node] then
      local references = class_files.references(path, self.path_of)
      self:link(node, references and fork_links.class_leaf(from_root(self.root, path))
        or "unseen\ta class file cannot be read")
      for _, other in ipairs(lists.sorted_keys(references or {})) do
        self:link(node, node_of(other))
        table.insert(waiting, other)
      end
    end
  end
  return node_of(name)
end

---@param input ordo.JavaInput
---@param link string
function Fork:link_callers(input, link)
  local is_shared = input.is_shared
  for caller in input.callers:gmatch "%S+" do
    local node = self:add_class(caller)
    if node then
      self:link(node, link)
    else
      is_shared = true
    end
  end
  if is_shared then
    self:link(fork_links.execution_node(self.execution.listing), link)
  end
end

---The nodes that can be reached from some others.
---@param links table<string, string[]>
---@param nodes string[]
---@return table<string, true>
local function reachable(links, nodes)
  local is_reached, waiting = lists.set(nodes), lists.copy(nodes)
  while waiting[1] do
    for _, link in ipairs(links[table.remove(waiting)] or {}) do
      if not is_reached[link] then
        is_reached[link], waiting[#waiting + 1] = true, link
      end
    end
  end
  return is_reached
end

---A library also loads the test classes and what they name, as JUnit does to find the tests. Only a
---class that no test leads to has been loaded by its name, and so may matter to any test.
---@param loads ordo.JavaInput[]
function Fork:add_loads(loads)
  local test_classes = {}
  for _, class in ipairs(self.execution.question.class) do
    test_classes[#test_classes + 1] = self:add_class((class:gsub("%.", "/")))
  end
  local is_named = reachable(self.links, test_classes)
  for _, load in ipairs(loads) do
    local node = self:add_class(load.value)
    if node then
      load.is_shared = load.is_shared and not is_named[node]
      self:link_callers(load, node)
    end
  end
end

---@param inputs table<string, ordo.JavaInput[]>
function Fork:add_reads(inputs)
  for _, input in ipairs(lists.joined(inputs.file, inputs.exists, inputs.folder)) do
    local path = input.value:gsub("/%./", "/"):gsub("(.)/%.?$", "%1")
    if self:is_input(path) then
      self:link_callers(input, input.kind .. "\t" .. from_root(self.root, path))
    end
  end
  for _, input in ipairs(lists.joined(inputs.variable, inputs.unseen)) do
    self:link_callers(input, input.kind .. "\t" .. input.value)
  end
end

---@param jdk string The fork's own, which a toolchain may have chosen.
function Fork:add_settings(jdk)
  local question, listing = self.execution.question, self.execution.listing
  local node = fork_links.execution_node(listing)
  self:link(node, fork_links.settings_leaf(listing))
  -- Java 8 has its release file above its java.home.
  local paths = lists.joined(question.class_path, question.settings_file,
    { jdk .. "/release", jdk .. "/../release" })
  for _, folder in ipairs(self.own_folders) do
    table.insert(paths, folder .. "/module-info.class")
  end
  for _, path in ipairs(paths) do
    self:link(node, "file\t" .. from_root(self.root, path))
  end
  for _, name in ipairs(VARIABLES) do
    self:link(node, "variable\t" .. name)
  end
end

---The classes whose code each of a fork's cases ran.
---@param fork ordo.JavaFork
---@param numbered ordo.JavaInput[] Each has the first number of a class's lines, their count and
---the class.
---@return fun(row: integer): string[]
local function classes_run(fork, numbered)
  local _, columns = fork.cells:size()
  local by_class = matrix.group_units(fork.cells, lists.map(numbered, function(class)
    local first, count = class.value:match "^(%d+) (%d+)"
    local units = {}
    for unit = tonumber(first) + 1, math.min(tonumber(first) + tonumber(count), columns) do
      units[#units + 1] = unit
    end
    return units
  end))
  return function(row)
    return lists.map(by_class:row(row), function(class)
      return numbered[class].value:match "^%d+ %d+ (.*)"
    end)
  end
end

---@param fork ordo.JavaFork
---@param numbered ordo.JavaInput[]
function Fork:add_tests(fork, numbered)
  local listing, classes_of = self.execution.listing, classes_run(fork, numbered)
  local position, execution = lists.positions(listing.tests), fork_links.execution_node(listing)
  -- Tests that run side by side get each other's lines. One provider hides that from the journal.
  local is_parallel = fork.is_parallel or (self.execution.question.parallel[1] or "none") ~= "none"
  local function link_class(node, class)
    local class_node = self:add_class((class:gsub("%.", "/")))
    if class_node then
      self:link(node, class_node)
    end
  end
  -- The tests of a class share a node, since they share what it sets up.
  local function add_test(test)
    local at = position[test]
    if not at then
      return nil
    end
    local group = ("group\t%s %s"):format(listing.module, listing.groups[at])
    self:link(group, execution)
    link_class(group, listing.groups[at])
    link_class(group, listing.classes[at])
    self:link("test\t" .. test, group)
    self:link("test\t" .. test, execution)
    return group
  end
  for row, tests in ipairs(fork.tests_of_row) do
    local group = add_test(tests[1])
    for _, class in ipairs(classes_of(row)) do
      link_class(not is_parallel and group or execution, class)
    end
  end
  -- After some failures, Surefire may be set to report all the other tests as skipped.
  if (self.execution.question.stops_after[1] or "0") == "0" then
    for _, test in ipairs(fork.skipped) do
      add_test(test)
    end
  end
end

---@param session ordo.Session
---@param fork ordo.JavaFork
---@param links table<string, string[]>
function fork_links.add(session, fork, links)
  local inputs = read_inputs(("%s/inputs/%s"):format(session.folder, fork.id))
  local execution, jdk = session.build.executions[inputs.question[1].value], inputs.jdk[1].value
  local self = setmetatable({
    root = session.root, links = links, execution = execution, path_of = {},
    own_folders = lists.filter(execution.question.class_path, files.is_folder),
    ignored = lists.joined(SYSTEM_FOLDERS, { jdk, inputs.temporary[1].value, session.folder }),
  }, Fork)
  for _, input in ipairs(inputs["class folder"]) do
    if self:is_input(input.value) and files.is_folder(input.value) then
      table.insert(self.own_folders, input.value)
    end
  end
  self.own_folders = lists.distinct(self.own_folders)
  for _, folder in ipairs(self.own_folders) do
    class_files.index(folder, self.path_of)
  end
  self:add_settings(jdk)
  self:add_loads(inputs.class)
  self:add_reads(inputs)
  self:add_tests(fork, inputs.lines)
end

return fork_links
