---The paths in the headers of a diff, without their quotes and prefixes.
local names = require "ordo.data".names

local diff_paths = {}

local ESCAPES = { a = "\a", b = "\b", f = "\f", n = "\n", r = "\r", t = "\t", v = "\v" }
local LONGEST_PATH = 4096

---@param field string A path as git quotes it, or as diff writes it before a tab and a date.
---@return string? path Nil for the side on which the file does not exist.
function diff_paths.unquoted(field)
  local quoted = field:match '^"(.*)"'
  local path = quoted and quoted:gsub("\\(.)(%d?%d?)", function(first, digits)
    local code = #digits == 2 and tonumber(first .. digits, 8)
    return code and string.char(code & 255) or (ESCAPES[first] or first) .. digits
  end) or field:match "^[^\t]*":match "^.*%S" or ""
  return path ~= "/dev/null" and path or nil
end

---The longest run of folders, with the file's name, that both paths end in.
---@param old string
---@param new string
---@return string
local function common_end(old, new)
  old, new = "/" .. old:gsub("\\", "/"), "/" .. new:gsub("\\", "/")
  local shared = 0
  while shared < #old and old:byte(-1 - shared) == new:byte(-1 - shared) do
    shared = shared + 1
  end
  return old:sub(#old - shared + 1):match "/(.*)" or ""
end

---The path in `diff --git OLD NEW`. Git names one file twice there, unless it says below what it
---renamed, so the prefixes are all that differs. Either path may hold spaces.
---@param both string
---@return string?
function diff_paths.of_git(both)
  local best = ""
  for space in both:sub(1, 2 * LONGEST_PATH):gmatch "() " do
    local old, new = both:sub(1, space - 1), both:sub(space + 1, 2 * LONGEST_PATH)
    local path = common_end(diff_paths.unquoted(old) or "", diff_paths.unquoted(new) or "")
    best = #path > #best and path or best
  end
  return best ~= "" and names.path(best) or nil
end

---The paths after `---` and `+++`, where no header of git's is above them.
---@param old? string
---@param new? string
---@return string? old
---@return string? new
function diff_paths.of_plain(old, new)
  if old and new then
    -- `diff -ru before after` names two trees, and `diff -u x.orig x` a copy.
    local path = (old == new .. ".orig" or old == new .. ".bak" or old == new .. "~") and new
      or common_end(old, new)
    if path ~= "" then
      return names.path(path), names.path(path)
    end
  end
  if (old or "a/"):find "^a/" and (new or "b/"):find "^b/" then
    old, new = old and old:sub(3), new and new:sub(3)
  end
  return old and names.path(old), new and names.path(new)
end

return diff_paths
