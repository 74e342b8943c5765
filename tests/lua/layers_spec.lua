-- The layers of docs/architecture.md, checked on every import, wherever it stands in its file.
local files = require "ordo.util.files"
local lists = require "ordo.util.lists"

local LUA_LAYERS = {
  "util", "stats", "data", "read", "subject", "suspects", "order", "primitives", "techniques",
  "score", "results", "plot", "study", "why", "report", "runners", "collect", "help", "init.lua",
  "cli",
}
local C_LAYERS = {
  "make", "engine/base", "engine/kernel", "engine/matrix", "engine/history", "engine/score",
  "engine/order", "engine/vector", "engine/sweep", "engine/search", "engine/techniques",
  "classfile", "io", "embedded", "bindings", "main",
}

-- The text of each file under a folder, by its path from there.
local function sources(root, pattern, folder, found)
  found = found or {}
  for _, name in ipairs(files.list(root .. "/" .. (folder or ""))) do
    local path = (folder or "") .. name
    if files.is_folder(root .. "/" .. path) then
      sources(root, pattern, path .. "/", found)
    elseif name:find(pattern) then
      found[path] = files.read(root .. "/" .. path)
    end
  end
  return found
end

-- By file, the library's files that it requires. A computed name means all that it could be.
local function lua_imports(texts)
  local graph = {}
  for path, text in pairs(texts) do
    graph[path] = {}
    local code = text:gsub("%[(=*)%[.-%]%1%]", ""):gsub("%-%-[^\n]*", "")
    for module, after in code:gmatch "require[%s(,]*[\"']ordo([%w_.]*)[\"']%s*(%.?%.?)" do
      local stem = module:gsub("%.", "/"):sub(2)
      for target in pairs(texts) do
        if after == ".." and target:sub(1, #stem) == stem and target ~= path
          or target == stem .. ".lua" or "/" .. target == module:gsub("%.", "/") .. "/init.lua" then
          table.insert(graph[path], target)
        end
      end
    end
  end
  return graph
end

-- By module, which is a source with its header, the modules that it includes.
local function c_imports(texts)
  local graph = {}
  for path, text in pairs(texts) do
    local module = path:gsub("%.[ch]$", "")
    graph[module] = graph[module] or {}
    for target in text:gmatch '#%s*include%s*"(.-)%.h"' do
      graph[module][#graph[module] + 1] = target ~= module and target or nil
    end
  end
  return graph
end

local function layer_of(path, layers)
  for rank, layer in ipairs(layers) do
    if path == layer or path:sub(1, #layer + 1) == layer .. "/" then
      return rank
    end
  end
  error(path .. " is in no layer")
end

local function upward(graph, layers)
  local found = {}
  for _, path in ipairs(lists.sorted_keys(graph)) do
    local rank = layer_of(path, layers)
    for _, target in ipairs(graph[path]) do
      found[#found + 1] = layer_of(target, layers) > rank and path .. " -> " .. target or nil
    end
  end
  return found
end

local function circles(graph)
  local found, trail, place, finished = {}, {}, {}, {}
  local function visit(path)
    if place[path] then
      found[#found + 1] = table.concat(trail, " -> ", place[path]) .. " -> " .. path
    elseif not finished[path] then
      trail[#trail + 1] = path
      place[path] = #trail
      for _, target in ipairs(graph[path] or {}) do
        visit(target)
      end
      trail[#trail], place[path], finished[path] = nil, nil, true
    end
  end
  for _, path in ipairs(lists.sorted_keys(graph)) do
    visit(path)
  end
  return found
end

describe("the library", function()
  local graph = lua_imports(sources("lua/ordo", "%.lua$"))

  it("imports only downwards, and never in a circle", function()
    assert.same({}, upward(graph, LUA_LAYERS))
    assert.same({}, circles(graph))
  end)

  it("enters each folder through its init.lua", function()
    local inside = {}
    for _, path in ipairs(lists.sorted_keys(graph)) do
      for _, target in ipairs(graph[path]) do
        local is_entry = target:gsub("^[^/]*/", "") == "init.lua"
        if not is_entry and layer_of(path, LUA_LAYERS) ~= layer_of(target, LUA_LAYERS) then
          inside[#inside + 1] = path .. " -> " .. target
        end
      end
    end
    assert.same({}, inside)
  end)
end)

describe("the host", function()
  local texts = sources("host", "%.[ch]$")

  it("includes only downwards, and never in a circle", function()
    assert.same({}, upward(c_imports(texts), C_LAYERS))
    assert.same({}, circles(c_imports(texts)))
  end)

  it("keeps Lua out of the engine and the readers, and files out of the engine", function()
    for path, text in pairs(texts) do
      if layer_of(path:gsub("%.[ch]$", ""), C_LAYERS) <= layer_of("io", C_LAYERS) then
        assert.is_nil(text:match "#%s*include%s*<(l[ua][ua][%a]*)%.h>", path)
        assert.is_nil(path:find "^engine/" and text:match "<stdio%.h>", path)
      end
    end
  end)
end)

describe("the check of the layers", function()
  it("finds a require inside a function, a computed one, and a circle", function()
    local graph = lua_imports {
      ["util/init.lua"] = "return function() return require('ordo.data').x end",
      ["data/init.lua"] = '-- require "ordo.cli"\nrequire("ordo.data." .. name)',
      ["data/a.lua"] = 'pcall(require, "ordo.util")',
      ["cli/init.lua"] = "",
    }
    assert.same({ "util/init.lua -> data/init.lua" }, upward(graph, LUA_LAYERS))
    assert.same({ "data/a.lua -> util/init.lua -> data/init.lua -> data/a.lua" }, circles(graph))
  end)

  it("finds a circle that only sources close", function()
    local graph = c_imports {
      ["io/a.c"] = '#include "io/a.h"\n#include "io/b.h"', ["io/b.c"] = '#  include "io/a.h"',
    }
    assert.same({ "io/a -> io/b -> io/a" }, circles(graph))
  end)
end)
