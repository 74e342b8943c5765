-- Skips the tests whose optional tools are missing, and says so. A test or a group names each tool
-- in a tag:
--
--   it("compiles #needs:pdflatex", ...)         a program on the PATH
--   it("loads #needs:python3-pandas", ...)      a module of Debian's Python
--   it("fits #needs:acmart.cls", ...)           a LaTeX class
--   it("agrees with R #needs:shared", ...)      one of the CHECKS below
--
-- Where CI is set nothing is skipped, so that a missing tool fails its tests.
local busted = require "busted"
local files = require "ordo.util.files"
local lists = require "ordo.util.lists"
local process = require "ordo.util.process"
local shared = require "support.shared"

local function succeeds(command)
  return process.find(command[1]) ~= nil and process.run(command).ok
end

local CHECKS = {
  shared = {
    what = "the real inputs in ../shared/data",
    is_present = function() return files.is_folder(shared.path "") end,
  },
  ["git-history"] = {
    what = "git and this repository's history",
    is_present = function()
      return process.find "git"
        and process.run { "git", "rev-parse", "--is-shallow-repository" }.output == "false\n"
    end,
  },
  -- Debian's Python has the module venv, but not the part of it that installs pip.
  venv = {
    what = "Python with venv",
    is_present = function() return succeeds { "python3", "-c", "import ensurepip" } end,
  },
}

local function is_present(tool)
  local module = tool:match "^python3%-(.+)"
  if CHECKS[tool] then
    return CHECKS[tool].is_present()
  elseif module then
    return succeeds { "/usr/bin/python3", "-c", "import " .. module }
  elseif tool:find "^python3" then
    -- Pyenv puts a name on the PATH even for a version that is not in use.
    return succeeds { tool, "--version" }
  elseif tool:find "%.cls$" then
    return succeeds { "kpsewhich", tool }
  end
  return process.find(tool) ~= nil
end

-- Busted calls this as a test or a group is declared. Returning false drops the declaration.
local function skip_if_tools_are_missing(name, _, trace)
  local missing = {}
  for tool in name:gmatch "#needs:(%S+)" do
    if not is_present(tool) then
      missing[#missing + 1] = tool
    end
  end
  if #missing == 0 then
    return nil, true
  end
  local described = lists.map(missing, function(tool)
    return CHECKS[tool] and CHECKS[tool].what or tool
  end)
  local reason = (" (needs %s)"):format(table.concat(described, ", "))
  busted.publish({ "register", "pending" }, name .. reason, function() end, trace)
  return nil, false
end

if not os.getenv "CI" then
  busted.subscribe({ "register", "describe" }, skip_if_tools_are_missing, { priority = 1 })
  busted.subscribe({ "register", "it" }, skip_if_tools_are_missing, { priority = 1 })
end
