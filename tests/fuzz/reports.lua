-- Every kind of rule that a reader can declare, for reports_fuzz.c.
local json = require "ordo.core.json"
local name_lists = require "ordo.core.name_lists"
local stream = require "ordo.core.stream"
local xml = require "ordo.core.xml"

-- The host asks for the Lua half of a matrix, which is not needed here.
package.loaded["ordo.matrix"] = require "ordo.core.matrix"

local LONGEST_TEXT = 300

local function rules_of_xml(lists)
  local function add(killers, names) lists:add_row(killers or names) end
  return {
    { element = "testcase", { attribute = "classname" }, { attribute = "name" },
      { attribute = "time" }, { element = "failure" }, { element = "skipped", attribute = "" },
      rows = { names = {}, numbers = {}, marks = "@" }, close = function() return true end },
    { element = "mutation", { element = "killingTests", buffered = true },
      { element = "test", attribute = "name", buffered = true }, { element = "index" },
      open = add, close = add },
    { element = "file", { attribute = "name" }, open = function(name) return name end },
  }
end

local function rules_of_json(lists)
  return {
    { "runs", "*", "results", "*", take = type }, { "meta", take = type },
    { "files", "*", "contexts", "*", joined = true, take = function(row) lists:add_row(row) end },
  }
end

local function read(path, parse, rules_of, separator, encoding)
  local count = 0
  local lists = name_lists.new(separator, function(name, must_end)
    count = count + 1
    return (must_end or not name:find "%[") and count or nil
  end)
  local opened <close> = stream.open(path, encoding)
  parse(opened, rules_of(lists), LONGEST_TEXT)
  lists:finish(count)
end

-- Bad input is refused by the file's name. Any other error is a bug.
return function(path)
  for _, arguments in ipairs {
    { xml.parse, rules_of_xml, "|" }, { xml.parse, rules_of_xml, "\0", "windows-1252" },
    { json.parse, rules_of_json, "\0" },
  } do
    local ok, problem = pcall(read, path, table.unpack(arguments))
    assert(ok or tostring(problem):find(path, 1, true), problem)
  end
end
