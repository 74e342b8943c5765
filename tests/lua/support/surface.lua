-- Everything that a script or a command line can depend on, one thing a line.
local api = require "ordo.help.api"
local host = require "support.host"
local lists = require "ordo.util.lists"

-- The flags of the other scripts, which fit settings or measure Ordo itself, may change.
local PROMISED_SCRIPTS = { "clami", "leaderboard", "qtep", "real_faults" }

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
    if type(entry.value) == "table" and entry.value.options then
      for option in pairs(entry.value.options) do
        lines[entry.name .. " option " .. option] = true
      end
    end
  end
  for _, class in ipairs(api.types()) do
    for _, field in ipairs(class.fields) do
      lines[class.name .. "." .. field.name] = true
    end
  end

  add_flags(lines, "ordo", { "--help" })
  for _, command in ipairs(require "ordo.cli.commands") do
    add_flags(lines, "ordo " .. command.name, { command.name, "--help" })
  end
  for _, name in ipairs(PROMISED_SCRIPTS) do
    local path = ("scripts/%s.lua"):format(name)
    add_flags(lines, path, { path, "--help" })
  end
  return lists.sorted_keys(lines)
end
