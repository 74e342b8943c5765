---The unified diff of the program between two releases.
local fail = require "ordo.util".fail
local files = require "ordo.util".files
local lists = require "ordo.util".lists
local process = require "ordo.util".process
local trees = require "ordo.subject.sources.tree"

---The files to compare are those that the change names, without the suite's own. A test that was
---edited to suit the new release is one that the change broke, so its diff would give that away.
---@param change ordo.SubjectChange
---@param test_files table<string, true>
---@return string[] paths From the root of the packages.
local function changed_files(change, test_files)
  local changed = {}
  for _, owners in ipairs { change.classes or {}, change.methods or {} } do
    for _, owner in ipairs(owners) do
      changed[trees.file_of(owner:match "^[^#]*")] = true
    end
  end
  return lists.filter(lists.sorted_keys(changed), function(path)
    return not test_files[path] and not ("/" .. path):find "/%.%./"
  end)
end

---@param old ordo.SourceTree
---@param new ordo.SourceTree
---@param change ordo.SubjectChange
---@param test_files table<string, true>
---@return string diff With the paths a/PATH and b/PATH, as git writes them.
return function(old, new, change, test_files)
  local scratch <close> = files.scratch()
  local changed = changed_files(change, test_files)
  for side, tree in pairs { a = old, b = new } do
    files.make_folder(scratch.path .. "/" .. side)
    for _, relative in ipairs(changed) do
      local path, copy = tree:find(relative), ("%s/%s/%s"):format(scratch.path, side, relative)
      if path then
        files.make_folder(files.parent(copy))
        local file <close> = files.open(copy, "wb")
        assert(file:write(trees.read(path)))
      end
    end
  end
  local compared = process.run({ "diff", "-ruNa", "a", "b" },
    { folder = scratch.path, environment = { LC_ALL = "C" }, install = "apt install diffutils" })
  if compared.code > 1 then
    fail("cannot compare the releases' sources: %s", compared.errors)
  end
  -- The headers' times are those of the copies, and would differ on every run.
  local headers = "\ndiff %-ruNa [^\n]*\n(%-%-%- [^\t]*)\t[^\n]*\n(%+%+%+ [^\t]*)\t[^\n]*"
  return (("\n" .. compared.output):gsub(headers, "\n%1\n%2"):sub(2))
end
