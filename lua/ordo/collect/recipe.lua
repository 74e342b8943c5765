---A recipe: the releases of a corpus and how to measure them, as JSON.
local cjson = require "cjson"
local fail = require "ordo.util".fail
local files = require "ordo.util".files
local host = require "ordo.core.host"
local languages = require "ordo.collect.languages"
local lists = require "ordo.util".lists
local options = require "ordo.util".options
local request = require "ordo.collect.request"
local say = require "ordo.util".say
local sources = require "ordo.collect.sources"

local recipe = {}

local FORMAT = 1
local RECIPE_RULES = {
  recipe = "integer", about = "string", faults = "string", seed = "integer", mutants = "integer",
  timeout = "number", tools = "table", libraries = "table",
}
local LIBRARY_RULES = {
  library = "string", source = "string", about = "string", exclude = "table", pairs = "table",
  left_out = "table", test_text = "string",
}

---@param wanted table<string, any>
local function check_tools(wanted)
  local versions = {}
  for _, language in pairs(languages) do
    for tool, version in pairs(language.TOOLS) do versions[tool] = version end
  end
  for _, tool in ipairs(lists.sorted_keys(wanted)) do
    -- Recipes that were stored by Ordo 0.1 name JaCoCo, and must still open.
    if tool == "jacoco" then
      say.note("the recipe was measured with JaCoCo, and this Ordo records coverage itself, so a "
        .. "line that throws now counts as covered")
    elseif wanted[tool] ~= versions[options.expect(tool, lists.sorted_keys(versions), "tool")] then
      fail("it asks for %s %s, and this Ordo measures with %s: use the Ordo that the recipe came "
        .. "with, or take that line out", tool, wanted[tool], versions[tool])
    end
  end
end

---Checks a library's keys, some of which are its source's own.
---@param library any
local function check_library(library)
  options.expect(library, "table", "a library")
  local named = lists.filter(lists.sorted_keys(sources), function(name)
    return sources[name].OPTIONS
  end)
  library.source = options.expect(library.source or "maven", named, "source")
  local rules = {}
  for _, some in ipairs { LIBRARY_RULES, sources[library.source].OPTIONS } do
    for key, rule in pairs(some) do rules[key] = rule end
  end
  options.check(library, rules)
end

---@param whole table
---@param library table
---@param pair any
---@param folder string The recipe's.
---@return ordo.collect.CheckedRequest
local function request_of(whole, library, pair, folder)
  if type(pair) ~= "table" or #pair ~= 2 then
    fail('a pair must be two versions, such as ["1.4", "1.5.0"]')
  end
  ---@type table<string, any>
  local wanted = {
    source = library.source,
    recipe_folder = folder,
    library = options.expect(library.library, "string", "library"),
    old = options.expect(pair[1], "string", "a version"),
    new = options.expect(pair[2], "string", "a version"),
    exclude = lists.map(library.exclude or {}, function(pattern)
      return options.expect(pattern, "string", "what is excluded")
    end),
    faults = whole.faults, seed = whole.seed, mutants = whole.mutants, timeout = whole.timeout,
    new_mutants = true,
  }
  for key, rule in pairs(sources[library.source].OPTIONS) do
    local value = library[key]
    if value ~= nil and rule == "integer" then
      wanted[key] = math.tointeger(value)
    elseif value ~= nil then
      wanted[key] = value
    end
  end
  return request.check(wanted)
end

---@param text string
---@param folder string
---@return ordo.collect.CheckedRequest[]
local function parse(text, folder)
  local is_json, whole = pcall(cjson.decode, (text:gsub("^\u{FEFF}", "")))
  if not is_json then fail("it is not JSON: %s", whole) end
  if type(whole) ~= "table" or whole.recipe ~= FORMAT then
    fail('it is not a recipe that this Ordo reads, which would hold "recipe": %d', FORMAT)
  end
  options.check(whole, RECIPE_RULES)
  check_tools(whole.tools or {})
  local requests = {}
  for _, library in ipairs(whole.libraries or {}) do
    check_library(library)
    for _, pair in ipairs(library.pairs or {}) do
      requests[#requests + 1] = request_of(whole, library, pair, folder)
    end
  end
  if #requests == 0 then fail 'it names no "pairs" under "libraries"' end
  return requests
end

---@param path string A recipe, or a corpus that holds a recipe.json.
---@return ordo.collect.CheckedRequest[]
function recipe.read(path)
  path = files.is_folder(path) and path .. "/recipe.json" or path
  local succeeded, result = pcall(parse, files.read(path), files.parent(path))
  if succeeded then return result end
  if not host.is_failure(result) then error(result, 0) end
  return fail("%s: %s", path, result)
end

return recipe
