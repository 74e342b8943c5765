---A recipe: the releases of a corpus and how to measure them, as JSON.
local cjson = require "cjson"
local fail = require "ordo.util".fail
local files = require "ordo.util".files
local host = require "ordo.core.host"
local lists = require "ordo.util".lists
local options = require "ordo.util".options
local request = require "ordo.collect.request"
local tools = require "ordo.collect.tools"

local recipe = {}

local FORMAT = 1
local RECIPE_RULES = {
  recipe = "integer", about = "string", faults = "string", seed = "integer", mutants = "integer",
  timeout = "number", tools = "table", libraries = "table",
}
local LIBRARY_RULES = {
  library = "string", about = "string", jdk = "integer", exclude = "table", pairs = "table",
  left_out = "table",
}

---@param wanted table<string, any>
local function check_tools(wanted)
  for _, tool in ipairs(lists.sorted_keys(wanted)) do
    options.expect(tool, lists.sorted_keys(tools.VERSIONS), "tool")
    if wanted[tool] ~= tools.VERSIONS[tool] then
      fail("it asks for %s %s, and this Ordo measures with %s: use the Ordo that the recipe came "
        .. "with, or take that line out", tool, wanted[tool], tools.VERSIONS[tool])
    end
  end
end

---@param whole table
---@param library table
---@param pair any
---@return ordo.collect.Request
local function request_of(whole, library, pair)
  if type(pair) ~= "table" or #pair ~= 2 then
    fail('a pair must be two versions, such as ["1.4", "1.5.0"]')
  end
  return request.check {
    library = options.expect(library.library, "string", "library"),
    old = options.expect(pair[1], "string", "a version"),
    new = options.expect(pair[2], "string", "a version"),
    jdk = library.jdk and math.tointeger(library.jdk),
    exclude = lists.map(library.exclude or {}, function(pattern)
      return options.expect(pattern, "string", "what is excluded")
    end),
    faults = whole.faults, seed = whole.seed, mutants = whole.mutants, timeout = whole.timeout,
  }
end

---@param text string
---@return ordo.collect.Request[]
local function parse(text)
  local is_json, whole = pcall(cjson.decode, (text:gsub("^\u{FEFF}", "")))
  if not is_json then fail("it is not JSON: %s", whole) end
  if type(whole) ~= "table" or whole.recipe ~= FORMAT then
    fail('it is not a recipe that this Ordo reads, which would hold "recipe": %d', FORMAT)
  end
  options.check(whole, RECIPE_RULES)
  check_tools(whole.tools or {})
  local requests = {}
  for _, library in ipairs(whole.libraries or {}) do
    for _, pair in ipairs(options.check(library, LIBRARY_RULES).pairs or {}) do
      requests[#requests + 1] = request_of(whole, library, pair)
    end
  end
  return #requests > 0 and requests or fail('it names no "pairs" under "libraries"')
end

---@param path string A recipe, or a corpus that holds a recipe.json.
---@return ordo.collect.Request[]
function recipe.read(path)
  path = files.is_folder(path) and path .. "/recipe.json" or path
  local succeeded, result = pcall(parse, files.read(path))
  if succeeded then return result end
  return host.is_failure(result) and fail("%s: %s", path, result) or error(result, 0)
end

return recipe
