local fail = require "ordo.util.fail"
local host = require "ordo.core.host"
local options = require "ordo.util.options"
local system = require "ordo.core.system"
local text = require "ordo.util.text"

---What a script can know of the machine that it runs on.
local machine = {}

---Seconds on a clock that never goes back. Only differences mean anything.
---@return number
function machine.clock()
  return system.clock()
end

---The kernels that this processor can run, among "portable", "avx2" and "avx512".
---@return string[]
function machine.kernels()
  return host.kernels()
end

---The kernel in use: the fastest, unless one is forced here or by the variable ORDO_KERNEL.
---All give the same results.
---@param name? string The kernel to use from now on.
---@return string name
function machine.kernel(name)
  if name ~= nil and not host.use_kernel(options.expect(name, "string", "the kernel")) then
    fail("this processor has no kernel '%s' (expected %s)", name, text.list(host.kernels()))
  end
  return host.kernel()
end

return machine
