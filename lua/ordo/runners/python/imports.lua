---Works out which of a project's Python files an import may mean. It errs on the side of too many.
local lists = require "ordo.util".lists
local names = require "ordo.data".names

---For each dotted name that might import a file, the files that it might be.
---@param paths string[]
---@return table<string, string[]>
local function files_by_name(paths)
  local by_name = {}
  for _, path in ipairs(paths) do
    local dotted = path:gsub("/__init__%.py$", ""):gsub("%.py$", ""):gsub("/", ".") ---@type string?
    while dotted do
      by_name[dotted] = by_name[dotted] or {}
      table.insert(by_name[dotted], path)
      dotted = dotted:match "%.(.*)"
    end
  end
  return by_name
end

---@param paths string[] The project's files.
---@return fun(path: string, imports: string[]): string[] resolve The files that some imports in a
---file load, the packages around them and around the file itself included.
return function(paths)
  local by_name = files_by_name(paths)
  return function(path, imports)
    local found, folder = {}, path:match "^(.*)/" or ""
    for _, name in ipairs(lists.joined({ "." }, imports)) do
      local dots, rest = name:match "^(%.*)(.*)$"
      local base = dots ~= "" and names.path("./" .. folder .. ("/.."):rep(#dots - 1)) or ""
      local dotted = (base:gsub("/", ".") .. "." .. rest):match "^%.*(.-)%.*$" ---@type string?
      while dotted do
        lists.extend(found, by_name[dotted] or {})
        dotted = dotted:match "^(.*)%."
      end
    end
    return found
  end
end
