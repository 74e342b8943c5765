---The patterns of --exclude.
local exclusion = {}

---@param patterns string[] Classes or tests, in which `*` stands for any text.
---@return fun(name: string): boolean is_excluded True too for the tests of an excluded class.
function exclusion.matcher(patterns)
  local exact, with_wildcards = {}, {}
  for _, pattern in ipairs(patterns) do
    if pattern:find("*", 1, true) then
      local escaped = pattern:gsub("%p", "%%%0")
      table.insert(with_wildcards, "^" .. escaped:gsub("%%%*", ".*") .. "$")
    else
      exact[pattern] = true
    end
  end
  return function(name)
    local class = name:match "^[^#]*"
    for _, pattern in ipairs(with_wildcards) do
      if name:find(pattern) or class:find(pattern) then return true end
    end
    return exact[name] or exact[class] or false
  end
end

return exclusion
