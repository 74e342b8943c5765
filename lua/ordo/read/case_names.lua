---The names of tests in JUnit XML, whose `classname` and `name` each runner fills in its own way.
local lists = require "ordo.util".lists
local names = require "ordo.data".names
local trim = require "ordo.read.trim"

local case_names = {}

local UNNAMED = "(unnamed)"

---@param group string
---@param title string
---@return string
local function usual(group, title)
  if group == "" or title == "" or title == group then
    return group ~= "" and group or title
  end
  return names.without_group(group .. "#" .. title)
end

---Jest knows a test by its groups and title, with spaces between. Its reporter's templates may
---have put all of that in the title already, and a title may also begin as its group does.
---@param group string
---@param title string
---@return string name
---@return string? if_split The name if another case shows that the report's titles are not full.
local function jest(group, title)
  group, title = group:gsub(" \u{203a} ", " "), title:gsub(" \u{203a} ", " ")
  if group == "" or group:find "%.[cm]?[jt]sx?$" then
    return title, title
  end
  local joined = group .. " " .. title
  if title == group or title:sub(1, #group + 1) == group .. " " then
    return title, joined
  end
  return joined, nil
end

---So does Mocha. Its own reporter has a single suite and splits the name; mocha-junit-reporter has
---the title in one attribute and the full name in the other.
---@param group string
---@param title string
---@param depth integer
---@return string
local function mocha(group, title, depth)
  local full = title:sub(-#group) == group and title or group:sub(-#title) == title and group
  return depth > 1 and full or group .. " " .. title
end

---By the name of the report's root.
---@type table<string, fun(group: string, title: string, depth: integer): string, string?>
local SPELLINGS = {
  ["jest tests"] = jest,
  ["Mocha Tests"] = mocha,
  ["vitest tests"] = function(file, title) return file .. " > " .. title end,
}

---@param name string
---@return string
local function tidy(name)
  name = trim(name)
  return name ~= "" and name or UNNAMED
end

---@param suites string[] The names of the root and of the suites around the case.
---@param class? string
---@param title string
---@return string name
---@return boolean is_usual Whether it is `class#title`, as that of any other title would be.
---@return string? if_split Its name if any case of the report has none here.
function case_names.of(suites, class, title)
  local suite, spelling = suites[#suites] or "", SPELLINGS[suites[1]]
  if class == "test" and suites[1] == "" and suite ~= "pytest" and suite ~= "test" then
    -- Node's own runner, which gives every case the same class.
    return tidy(table.concat(suites, " ") .. " " .. title), false
  end
  local name, if_split = (spelling or usual)(class or suite, title, #suites)
  if not spelling and class and #name == #class + 1 + #title then
    return name, true
  end
  return tidy(name), false, if_split and tidy(if_split)
end

---@param name? string
---@return string?
local function as_class(name)
  return name and name:find "^[%w_$.\128-\255]+$" and names.is_class(name)
    and (name:find "%." or name:find "Test") and name or nil
end

---Surefire can write a class's display name for its name, and that of a nested class after its
---outer class's. The suite or the file then still names the innermost class.
---@param tests string[] Changed in place.
---@param groups table<string, true> The values of `classname`.
---@param suite? string The name of the only suite.
---@param path string
function case_names.restore_classes(tests, groups, suite, path)
  local class = as_class(suite) or as_class(path:match "TEST%-([^/-]*)[^/]*%.xml")
  if not class then
    return
  end
  local phrases = lists.filter(lists.sorted_keys(groups), function(group)
    return group:find " " or group ~= "" and class:find "%." and not group:find "%."
  end)
  local innermost = phrases[#phrases]
  for _, phrase in ipairs(phrases) do
    if innermost:sub(1, #phrase) ~= phrase then
      return
    end
  end
  for i = #phrases, 1, -1 do
    local prefix = phrases[i] .. "#"
    for row, test in ipairs(tests) do
      if test:sub(1, #prefix) == prefix then
        tests[row] = class .. test:sub(#prefix)
      end
    end
    class = class:match "^(.*)%$" or class
  end
end

return case_names
