---The one join of tests' names, for tools that cannot be brought to the very same spelling.
---
---pytest's XML cannot give back a node id, coverage.py may drop a test's folders and cases, static
---analysis knows no cases, and lcov flattens punctuation. Each looser comparison applies only to
---the names that the stricter ones left over. Names meet through keys in a table, never pair by
---pair, so the time is linear in the names and the matches.
local fail = require "ordo.util".fail
local lists = require "ordo.util".lists
local names = require "ordo.data.names"

local join = {}

local java, javascript, python = names.java, names.javascript, names.python

---A name with dots for all its separators, and without the types of its parameters.
---@param name string
---@return string dotted Such as `.tests.test_a.C.m`.
---@return string case Such as `[2]`; empty if there is none.
local function spelling(name)
  local stem, case = java.split_case(name)
  return "." .. python.without_extension(stem):gsub("[/\\#$:]+", "."), case
end

---A name's keys. Two names match if one `offers` a key that the other `seeks`, either way round.
---@alias ordo.TestComparison fun(name: string): (seeks: string?, offers: string[])

---A name without its leading steps, down to the last two.
---@param dotted string
---@param case string
---@return string[]
local function endings(dotted, case)
  local found = { dotted .. case }
  local start = dotted:find(".", 2, true)
  while start do
    local next_start = dotted:find(".", start + 1, true)
    found[#found + 1], start = next_start and dotted:sub(start) .. case, next_start
  end
  return found
end

---lcov turns all punctuation in a test's name into underscores.
---@param name string
---@param part string What to flatten: the whole name, or its method.
---@return string? seeks Nil unless the name has only letters, digits and underscores already.
---@return string[] offers
local function flattened(name, part)
  local flat = part:gsub("[^%w_]", "_")
  return not name:find "[^%w_]" and flat or nil, { flat }
end

---Most names match by one of these, which give each a single key.
---@type (fun(name: string): string)[]
local RESPELLINGS = {
  function(name) return name end,
  javascript.phrase,
  function(name)
    local dotted, case = spelling(name)
    return dotted .. case
  end,
}

---@type ordo.TestComparison[]
local COMPARISONS = {
  function(name)
    local dotted, case = spelling(name)
    local offers = endings(dotted, case)
    if python.is_file(name) then
      offers[#offers + 1] = dotted:match "%.[^.]*$"
    end
    return dotted .. case, offers
  end,
  -- A name without a case stands for all its cases, whichever of the two is the longer.
  function(name)
    local dotted, case = spelling(name)
    local offers = endings(dotted, "")
    if case == "" then
      table.move(endings(dotted, "["), 1, #offers, #offers + 1, offers)
    end
    return case == "" and dotted or dotted .. "[", offers
  end,
  -- JUnit can show a method with spaces for its underscores.
  function(name)
    local dotted = spelling(name)
    local joined = dotted:gsub(" ", "_")
    return joined ~= dotted and joined or nil, { dotted }
  end,
  function(name)
    local title = javascript.full_title(name)
    return javascript.phrase(name), { title and javascript.phrase(title) }
  end,
  function(name)
    return flattened(name, name)
  end,
  function(name)
    local _, method = names.split_test(name)
    return flattened(name, method or name)
  end,
}

---Pairs the names that have the same key.
---@param left table<integer, string>
---@param right table<integer, string>
---@param key_of fun(name: string): string
---@param found integer[][] Gets each left name's partners. Paired names leave `left` and `right`.
local function meet_equal(left, right, key_of, found)
  local groups = {}
  for position, name in pairs(right) do
    local key = key_of(name)
    local group = groups[key]
    if group then group[#group + 1] = position else groups[key] = { position } end
  end
  for position, name in pairs(left) do
    local group = groups[key_of(name)]
    if group then
      found[position], left[position] = lists.copy(group), nil
      for i = 1, #group do
        right[group[i]] = nil
      end
    end
  end
end

---The keys of the names that are still unpaired.
---@param unpaired table<integer, string>
---@param comparison ordo.TestComparison
---@return table<string, integer[]> seekers The positions that seek each key.
---@return table<integer, string[]> offers
local function keys_of(unpaired, comparison)
  local seekers, offers = {}, {}
  for position, name in pairs(unpaired) do
    local key
    key, offers[position] = comparison(name)
    if key then
      seekers[key] = seekers[key] or {}
      table.insert(seekers[key], position)
    end
  end
  return seekers, offers
end

local NONE = {}

---@param seekers table<string, integer[]>
---@param offers table<integer, string[]>
---@param pair fun(seeker: integer, offerer: integer)
local function meet(seekers, offers, pair)
  for offerer, keys in pairs(offers) do
    for _, key in ipairs(keys) do
      for _, seeker in ipairs(seekers[key] or NONE) do
        pair(seeker, offerer)
      end
    end
  end
end

---Among methods, a class alone stands for all its tests: PIT and JUnit name one so when it fails
---before any method has run, or with a made-up method.
---@param tests string[]
---@param others string[]
---@param unpaired table<integer, string> Of the others.
---@param pair fun(test: integer, other: integer)
local function meet_classes(tests, others, unpaired, pair)
  local seekers = keys_of(unpaired, function(name)
    local class, method = name:match "^([^#:/]*)#?(.*)$"
    return java.STANDS_FOR_CLASS[method] and class or nil, NONE
  end)
  if not (next(seekers) and table.concat(others):find("#", 1, true)) then
    return
  end
  for test, name in ipairs(tests) do
    for _, other in ipairs(seekers[name:match "^([^#]*)#"] or NONE) do
      pair(test, other)
    end
  end
end

---Finds each of `tests` among `others`.
---@param tests string[]
---@param others string[]
---@return integer[][] matches For each test, ascending positions in `others`; empty if none.
---@return integer[] left_over The positions in `others` that no test matched.
function join.match(tests, others)
  local left, right, found = lists.copy(tests), lists.copy(others), {}
  local function pair(i, j)
    found[i], left[i], right[j] = found[i] or {}, nil, nil
    table.insert(found[i], j)
  end
  for _, key_of in ipairs(RESPELLINGS) do
    if next(left) and next(right) then
      meet_equal(left, right, key_of, found)
    end
  end
  for _, comparison in ipairs(COMPARISONS) do
    if next(left) and next(right) then
      local left_seekers, left_offers = keys_of(left, comparison)
      local right_seekers, right_offers = keys_of(right, comparison)
      meet(left_seekers, right_offers, pair)
      meet(right_seekers, left_offers, function(j, i) pair(i, j) end)
    end
  end
  meet_classes(tests, others, right, pair)
  local matches = {}
  for i = 1, #tests do
    local own = found[i] or {}
    matches[i] = own[2] and lists.sorted_keys(lists.set(own)) or own
  end
  return matches, lists.filter(lists.range(#others), function(j) return right[j] end)
end

---@class ordo.SuiteMatch
---@field matched integer Tests that have a row.
---@field missing integer Tests that have none.
---@field dropped integer Rows that belong to no test.

---For each test, the rows that belong to it. It is an error if none does.
---@param tests string[]
---@param rows string[] The tests that some other file names.
---@param lenient? boolean Whether it is no error.
---@return integer[][] groups
---@return ordo.SuiteMatch counts
function join.suite(tests, rows, lenient)
  -- Equal lists join by position, which keeps apart the tests that share a name.
  if lists.equal(tests, rows) then
    local groups = lists.map(lists.range(#tests), function(row) return { row } end)
    return groups, { matched = #tests, missing = 0, dropped = 0 }
  end

  local groups, left_over = join.match(tests, rows)
  local matched = #lists.filter(groups, function(group) return group[1] end)
  if matched == 0 and #tests > 0 and #rows > 0 and not lenient then
    fail("no test matches: the suite has names like '%s', and the other side '%s' "
      .. "(both must be about the same tests)", tests[1], rows[1])
  end
  return groups, { matched = matched, missing = #tests - matched, dropped = #left_over }
end

return join
