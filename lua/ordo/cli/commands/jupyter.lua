-- ordo jupyter: installs the kernel, whose other half it also runs.
local fail = require "ordo.util".fail
local files = require "ordo.util".files
local host = require "ordo.core.host"
local json = require "ordo.util".json
local notebook = require "ordo.cli.repl.notebook"
local places = require "ordo.util".places
local process = require "ordo.util".process

local WHERE = "import sys, ipykernel, jupyter_core.paths as paths; "
  .. "print(sys.executable, paths.jupyter_data_dir(), sep='\\n')"

---@param parser any
local function declare(parser)
  parser:option("--python", "A Python that has ipykernel.", "python3"):argname "PROGRAM"
  parser:option("--serve", "Answer the kernel's requests from a file."):hidden(true)
  parser:epilog "The kernel goes to Jupyter's folder for this user, or to JUPYTER_DATA_DIR."
end

---@param python string
local function install(python)
  local asked = process.run({ python, "-c", WHERE }, { install = "name another with --python" })
  local executable, data = asked.output:match "([^\n]+)\n([^\n]+)\n$"
  if not asked.ok or not data then
    fail("%s has no ipykernel (pip install ipykernel, or name another with --python)", python)
  end
  local folder = files.absolute(data .. "/kernels/ordo")
  files.write(folder .. "/ordo_kernel.py", host.resource "host/python/ordo_kernel.py")
  files.write(folder .. "/kernel.json", json.encode {
    display_name = "Ordo", language = "lua",
    argv = { executable, folder .. "/ordo_kernel.py", "-f", "{connection_file}" },
    env = { ORDO = places.executable(), ORDO_VERSION = host.version },
  })
  print(("Installed the kernel in %s. Choose Ordo in Jupyter's list of kernels."):format(folder))
end

---@type ordo.Command
return {
  declare = declare,
  run = function(args)
    if args.serve then
      notebook.serve(args.serve)
    else
      install(args.python)
    end
  end,
}
