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
  return names.python.without_group(group .. "#" .. title)
end

---Jest's name for a test is its groups and its title, with spaces between. A title that starts with
---its group is ambiguous: the reporter may have written the full name there, or the test may be
---called so. It is taken as the full name unless another case of the report shows otherwise.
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

---Mocha names tests as Jest does. Its own reporter writes one suite, and the group and title apart.
---mocha-junit-reporter nests suites, and has the title in one attribute and the full name in the
---other.
---@param group string
---@param title string
---@param depth integer
---@return string
local function mocha(group, title, depth)
  if depth > 1 and title:sub(-#group) == group then
    return title
  elseif depth > 1 and group:sub(-#title) == title then
    return group
  end
  return group .. " " .. title
end

---The runners that spell names in a way of their own, by the name of the report's root element.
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
---@return string? if_split For Jest, its name if the report turns out to keep groups and titles
---apart. Nil if this case shows that it does.
function case_names.of(suites, class, title)
  local suite, spelling = suites[#suites] or "", SPELLINGS[suites[1]]
  if class == "test" and suites[1] == "" and suite ~= "pytest" and suite ~= "test" then
    -- This is Node's own runner, which gives every case the same class.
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
  return name and name:find "^[%w_$.\128-\255]+$" and names.java.is_class(name)
    and (name:find "%." or name:find "Test") and name or nil
end

---Puts real class names back where Surefire wrote display names, such as "A stack when new" for
---StackTest$WhenNew. The suite's name or the file's still has the innermost class.
---@param tests string[] Changed in place.
---@param groups table<string, true> The values of `classname`.
---@param suite? string The name of the only suite.
---@param path string
function case_names.restore_classes(tests, groups, suite, path)
  local class = as_class(suite) or as_class(path:match "TEST%-([^/-]*)[^/]*%.xml")
  if not class then
    return
  end
  -- A display name has a space, or lacks the package that the real class has.
  local phrases = lists.filter(lists.sorted_keys(groups), function(group)
    return group:find " " or group ~= "" and class:find "%." and not group:find "%."
  end)
  -- A nested class's display name starts with that of the class around it. Unless the names form
  -- one such chain, there is no telling which class each stands for.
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
