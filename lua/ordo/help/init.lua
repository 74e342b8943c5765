---The manual of the public API, read from its annotations.
local api = require "ordo.help.api"
local pages = require "ordo.help.pages"

local help = {
  reference = require "ordo.help.reference",
  spelling = require "ordo.help.spelling",
}

---Takes the library to describe, which stands above this layer and so cannot be imported.
---@param library table
---@return fun(...: any) help
function help.about(library)
  api.library = library
  return pages
end

return help
