---Makes a value that calls `action` when the `<close>` variable that holds it goes out of scope,
---whether the block ends normally or with an error.
---@param action fun()
---@param fields? table What the value is to hold besides.
---@return table
local function on_close(action, fields)
  return setmetatable(fields or {}, { __close = function() action() end })
end

return on_close
