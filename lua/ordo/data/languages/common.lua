---What the languages have in common: the table of their files, and the shape of a test's name.
local common = {}

---@class ordo.LanguageFiles
---@field extensions string[] Of its source files. Only its ending tells the file `calc.py` from a
---class `py` in the package `calc`.
---@field test_files string[] Lua patterns for the paths of its test code, which start with a slash.

local SOURCE_EXTENSIONS, TEST_FILE_PATTERNS = {}, {}

---@param files ordo.LanguageFiles
function common.add_files(files)
  for _, extension in ipairs(files.extensions) do
    SOURCE_EXTENSIONS[extension] = true
  end
  table.move(files.test_files, 1, #files.test_files, #TEST_FILE_PATTERNS + 1, TEST_FILE_PATTERNS)
end

---Whether a name is that of a file, as opposed to a class.
---@param name string
---@return boolean
function common.is_path(name)
  -- Plain searches and an anchored pattern, since every name of a large program comes through here.
  return (name:find("/", 1, true) or name:find("\\", 1, true)) ~= nil
    or SOURCE_EXTENSIONS[name:match "^.*%.(.*)"] == true
end

---@param name string
---@param patterns string[]
---@return boolean
function common.matches_any(name, patterns)
  for _, pattern in ipairs(patterns) do
    if name:find(pattern) then
      return true
    end
  end
  return false
end

---Whether a file is named as test code is in some language. Projects borrow each other's habits, so
---the file need not be of that language.
---@param path string With forward slashes.
---@return boolean
function common.is_test_file(path)
  return common.matches_any("/" .. path, TEST_FILE_PATTERNS)
end

---Splits a test's name. pytest's class is the node id up to its last `::`.
---@param test string
---@return string class The whole name, if it has no method.
---@return string? method With its parameters and case, such as `m(int)[2]`.
function common.split_test(test)
  local hash, bracket = test:find("#", 1, true), test:find("[", 1, true) or #test + 1
  if hash and hash < bracket then
    return test:sub(1, hash - 1), test:sub(hash + 1)
  end
  local class = test:sub(1, bracket - 1):match "^(.*)::"
  if class then
    return class, test:sub(#class + 3)
  end
  return test, nil
end

return common
