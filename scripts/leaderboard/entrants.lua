-- Which techniques and selectors the leaderboard ranks.
local ordo = require "ordo"

local lists = ordo.lists

---@param built_in table<string, ordo.Technique>
---@param only string[] All of them, if it is empty.
---@return table<string, ordo.Technique>
local function chosen(built_in, only)
  local by_name, is_wanted = {}, lists.set(only)
  for name, technique in pairs(built_in) do
    if not only[1] or is_wanted[name] then
      by_name[name] = technique
    end
  end
  return by_name
end

---@param by_name table<string, ordo.Technique>
---@param own ordo.Technique
---@param path string
local function add(by_name, own, path)
  local holder = by_name[own.name] or ordo.techniques[own.name] or ordo.selectors[own.name]
  if holder and holder ~= own then
    ordo.fail("%s: the name '%s' is taken (choose another)", path, own.name)
  end
  by_name[own.name] = own
end

---@param options table The leaderboard's.
---@return table<string, ordo.Technique> techniques
---@return table<string, ordo.Selector> selectors
return function(options)
  for _, name in ipairs(options.only) do
    if not (ordo.techniques[name] or ordo.selectors[name]) then
      ordo.fail("there is no technique '%s'", name)
    end
  end
  local techniques = chosen(ordo.techniques, options.only)
  local selectors = chosen(ordo.selectors, options.only)
  techniques[options.baseline] = ordo.techniques[options.baseline]
  for _, path in ipairs(options.technique) do
    for _, own in ipairs(ordo.find_techniques(path)) do
      add(techniques, own, path)
    end
  end
  for _, path in ipairs(options.selector) do
    add(selectors, ordo.selector(path), path)
  end
  if not techniques[options.baseline] then
    ordo.fail("there is no technique '%s' to be the baseline", options.baseline)
  end
  return techniques, selectors --[[@as table<string, ordo.Selector>]]
end
