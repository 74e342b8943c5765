---How JavaScript and TypeScript name files, and how their reporters name tests: by the titles of
---the groups around a test and then its own, joined in one of several ways.
local common = require "ordo.data.languages.common"

local javascript = {}

common.add_files {
  extensions = { "cjs", "js", "jsx", "mjs", "ts", "tsx", "vue" },
  test_files = { "%.spec%.%w+$", "%.test%.%w+$" },
}

---What reporters put between a group and a title.
javascript.SEPARATORS = { " ", " > ", " \u{203a} " }

---A name as its words, however a reporter has joined its groups and title.
---@param name string
---@return string
function javascript.phrase(name)
  local words = name:find("\u{203a}", 1, true) and name:gsub("\u{203a}", ">") or name
  words = words:find(" >", 1, true) and words:gsub(" >%f[%s\0]", " ") or words
  return ((" " .. words .. " "):gsub("[%s#]+", " "))
end

---A reporter may put a file, a browser or the title itself before a test's full title.
---@param name string
---@return string? title Nil if the name does not look like that.
function javascript.full_title(name)
  local title = name:match "^%S+%.[cm]?[jt]sx? > (.*)$" or name:match "^[^#]*#(.*)$"
  local is_title = title and (title:find " " or name:find "^%S+%.[cm]?[jt]sx?[ #]")
  return is_title and title or nil
end

return javascript
