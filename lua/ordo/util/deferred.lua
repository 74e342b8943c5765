local on_close = require "ordo.util.on_close"

---Modules whose parts are loaded when they are first used, so that Ordo starts quickly.
local deferred = {}

---Gives a module the rest of its fields on demand. Each part is a function that sets some of them.
---Reading a field that is absent runs the parts, in order, until it is there. Walking the module
---with `pairs`, or adding a field, runs them all.
---@generic T: table
---@param module T
---@param parts function[]
---@return T module
function deferred.parts(module, parts)
  local metatable, loaded = {}, 0

  ---@param key? any Nil for every part.
  local function load_until(key)
    local was_collecting = collectgarbage "isrunning"
    -- This also runs after an error, such as Ctrl-C, so that the next use tries the part again.
    local _ <close> = on_close(function()
      setmetatable(module, loaded < #parts and metatable or nil)
      if was_collecting then
        collectgarbage "restart"
      end
    end)
    -- Nearly all that loading allocates is kept, so the collector would work for nothing.
    collectgarbage "stop"
    setmetatable(module, nil)
    while loaded < #parts and module[key] == nil do
      parts[loaded + 1]()
      loaded = loaded + 1
    end
  end

  function metatable.__index(_, key)
    load_until(key)
    return rawget(module, key)
  end

  function metatable.__newindex(_, key, value)
    load_until()
    module[key] = value
  end

  function metatable.__pairs()
    load_until()
    return next, module
  end

  return setmetatable(module, metatable)
end

---Loads whatever parts of a module are still to be loaded.
---@param module table
function deferred.load_all(module)
  local _ = pairs(module)
end

return deferred
