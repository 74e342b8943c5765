-- ordo new: a folder with a study that already runs, and a paper that takes its results.
local fail = require "ordo.util".fail
local files = require "ordo.util".files
local host = require "ordo.core.host"
local json = require "ordo.util".json
local places = require "ordo.util".places
local quote = require "ordo.util".escape.shell

local TEMPLATES = "lua/ordo/study/templates/"
local ACM, IEEE = "\\documentclass[sigconf]{acmart}", "\\documentclass[conference]{IEEEtran}"
local CLASSES = { acm = ACM .. "\n% " .. IEEE, ieee = IEEE .. "\n% " .. ACM }

---@param parser any
local function declare(parser)
  parser:argument("folder", "Where to write study.lua and paper.tex. It is made if need be.")
    :argname "DIR"
  parser:option("--class", "The paper's two-column class.", "acm"):choices { "acm", "ieee" }
end

---@param path string
---@param contents string
---@return boolean written
local function write_if_absent(path, contents)
  local is_absent = not files.is_file(path)
  if is_absent then
    files.write(path, contents)
  end
  return is_absent
end

---Points lua-language-server at the library's annotations, installed or in the checkout.
---@return string json
local function editor_settings()
  local installed = places.bundled() .. "/annotations"
  local library = files.is_folder(installed) and installed or places.bundled() .. "/lua"
  local settings = { ["runtime.version"] = "Lua 5.4", ["workspace.library"] = { library } }
  return json.encode(settings, { indent = "  " }) .. "\n"
end

---@param args table
local function run(args)
  local folder = args.folder:gsub("(.)/+$", "%1")
  if folder == "" then
    fail "the folder's name is empty"
  elseif not write_if_absent(folder .. "/study.lua", host.resource(TEMPLATES .. "study.txt")) then
    fail("%s/study.lua already exists; choose another folder", folder)
  end
  write_if_absent(folder .. "/.luarc.json", editor_settings())
  local paper = host.resource(TEMPLATES .. "paper.txt")
    :gsub("@(%u+)@", { CLASSES = CLASSES[args.class] })
  local has_paper = write_if_absent(folder .. "/paper.tex", paper)
  print(("Wrote %s/study.lua%s. To run it:\n  cd %s && ordo study.lua --quick%s"):format(folder,
    has_paper and " and paper.tex" or ", and left paper.tex as it was", quote(folder),
    has_paper and "\n  pdflatex paper && pdflatex paper" or ""))
end

---@type ordo.Command
return { declare = declare, run = run }
