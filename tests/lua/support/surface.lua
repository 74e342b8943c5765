-- Everything that a script or a command line can depend on, one thing a line.
local api = require "ordo.help.api"
local files = require "ordo.util.files"
local host = require "support.host"
local lists = require "ordo.util.lists"

local function add_flags(lines, name, arguments)
  for flags in host.run(arguments).output:gmatch "\n +(%-[^\n]*)" do
    for flag in (" " .. flags:gsub("  .*", "")):gmatch " (%-%-?%a[%w-]*)" do
      lines[name .. " " .. flag] = true
    end
  end
end

return function()
  local lines = {}
  for _, entry in ipairs(api.entries()) do
    lines[entry.name] = true
    for position, parameter in ipairs(entry.doc.parameters) do
      lines[("%s #%d %s"):format(entry.name, position, api.shown_name(parameter))] = true
    end
    for option in pairs(type(entry.value) == "table" and entry.value.options or {}) do
      lines[entry.name .. " option " .. option] = true
    end
  end
  for _, class in ipairs(api.types()) do
    for _, field in ipairs(class.fields) do
      lines[class.name .. "." .. field.name] = true
    end
  end
  -- No signature mentions this earlier name of ordo.Run, but a script's annotations may.
  for _, field in ipairs(api.fields(api.types_in("ordo.SubjectRun")[1])) do
    lines["ordo.SubjectRun." .. field.name] = true
  end

  add_flags(lines, "ordo", { "--help" })
  for _, command in ipairs(require "ordo.cli.commands") do
    add_flags(lines, "ordo " .. command.name, { command.name, "--help" })
  end
  for _, name in ipairs(files.list "scripts") do
    if name:find "%.lua$" and files.read("scripts/" .. name):find "ordo.options" then
      add_flags(lines, "scripts/" .. name, { "scripts/" .. name, "--help" })
    end
  end
  return lists.sorted_keys(lines)
end
