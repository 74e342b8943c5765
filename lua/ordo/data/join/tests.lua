---Joins two lists of tests whose tools could not be brought to the very same spelling.
---
---pytest's XML cannot give back a node id, coverage.py may drop a test's folders and cases, static
---analysis knows no cases, and lcov flattens punctuation. Each looser comparison applies only to
---the names that the stricter ones left over.
local names = require "ordo.data.names"

---@class ordo.TestSpelling
---@field name string
---@field dotted string Such as `.tests.test_a.C.m`.
---@field case string Such as `[2]`; empty if there is none.

---@param name string
---@return ordo.TestSpelling
local function spelling(name)
  local stem, case = name:match "^([^[]*)(.*)$"
  stem = stem:gsub("[({].*$", ""):gsub("%.py::", "."):gsub("[/\\#$:]+", ".")
  return { name = name, dotted = "." .. stem, case = case }
end

---@param test ordo.TestSpelling
---@return string
local function last_two_steps(test)
  return test.dotted:match "%.[^.]*%.[^.]*$" or test.dotted
end

---@param a ordo.TestSpelling
---@param b ordo.TestSpelling
---@return boolean
local function one_ends_the_other(a, b)
  return a.dotted:sub(-#b.dotted) == b.dotted or b.dotted:sub(-#a.dotted) == a.dotted
end

---@param text string
---@return string
local function flattened(text)
  return (text:gsub("[^%w_]", "_"))
end

---@param a ordo.TestSpelling
---@param b ordo.TestSpelling
---@return boolean
local function one_is_flat(a, b)
  return not a.name:find "[^%w_]" or not b.name:find "[^%w_]"
end

---@class ordo.TestComparison
---@field key fun(test: ordo.TestSpelling): string
---@field accepts? fun(a: ordo.TestSpelling, b: ordo.TestSpelling): boolean

---@type ordo.TestComparison[]
local COMPARISONS = {
  { key = function(test) return test.name end },
  { key = function(test) return test.dotted .. test.case end },
  { key = function(test) return last_two_steps(test) .. test.case end,
    accepts = one_ends_the_other },
  { key = last_two_steps,
    accepts = function(a, b)
      return (a.case == "" or b.case == "") and one_ends_the_other(a, b)
    end },
  { key = function(test) return flattened(test.name) end, accepts = one_is_flat },
  { key = function(test) return flattened(select(2, names.split_test(test.name)) or test.name) end,
    accepts = one_is_flat },
}

---@param list string[]
---@return table<integer, ordo.TestSpelling>
local function spellings(list)
  local result = {}
  for i, name in ipairs(list) do
    result[i] = spelling(name)
  end
  return result
end

---Pairs up what one comparison can, and takes the paired tests out of both sides.
---@param comparison ordo.TestComparison
---@param left table<integer, ordo.TestSpelling>
---@param right table<integer, ordo.TestSpelling>
---@param matches integer[][]
local function pair_up(comparison, left, right, matches)
  local by_key, paired = {}, {}
  for j, test in pairs(right) do
    local key = comparison.key(test)
    by_key[key] = by_key[key] or {}
    table.insert(by_key[key], j)
  end
  for i, test in pairs(left) do
    for _, j in ipairs(by_key[comparison.key(test)] or {}) do
      if not comparison.accepts or comparison.accepts(test, right[j]) then
        table.insert(matches[i], j)
        left[i], paired[j] = nil, true
      end
    end
  end
  for j in pairs(paired) do
    right[j] = nil
  end
end

---Finds each of `tests` among `others`.
---@param tests string[]
---@param others string[]
---@return integer[][] matches For each test, ascending positions in `others`; empty if none.
---@return integer[] left_over The positions in `others` that no test matched.
return function(tests, others)
  local left, right, matches = spellings(tests), spellings(others), {}
  for i = 1, #tests do
    matches[i] = {}
  end
  for _, comparison in ipairs(COMPARISONS) do
    if next(left) and next(right) then
      pair_up(comparison, left, right, matches)
    end
  end
  for _, positions in ipairs(matches) do
    table.sort(positions)
  end
  local left_over = {}
  for j = 1, #others do
    if right[j] then
      left_over[#left_over + 1] = j
    end
  end
  return matches, left_over
end
