---FAST (Miranda et al., ICSE 2018), on what each test covers and, as a black box, on its text.
local ordo = require "ordo.primitives"

-- The authors compare texts by their shingles, which are their runs of this many characters.
local SHINGLE_LENGTH = 5

local VARIANTS = {
  { name = "pw", takes = "the farthest" },
  { name = "one", takes = "one at random" },
  { name = "log", takes = "1 + log2 n at random" },
  { name = "sqrt", takes = "1 + sqrt n at random" },
  { name = "all", takes = "all, shuffled" },
}

---@param subject ordo.Subject
---@return ordo.Matrix shingles Tests by the shingles of their text, which is taken as one line.
local function shingles_of(subject)
  local number_of, count, row_of_text = {}, 0, {}
  local function row_of(text)
    local line, row, is_in_row = text:gsub("%s+", " "), {}, {}
    for first = 1, #line - SHINGLE_LENGTH + 1 do
      local shingle = line:sub(first, first + SHINGLE_LENGTH - 1)
      if not number_of[shingle] then
        count = count + 1
        number_of[shingle] = count
      end
      if not is_in_row[shingle] then
        is_in_row[shingle], row[#row + 1] = true, number_of[shingle]
      end
    end
    return row
  end
  local rows = ordo.lists.map(subject:sources().tests, function(text)
    row_of_text[text] = row_of_text[text] or row_of(text)
    return row_of_text[text]
  end)
  return ordo.matrix(rows, { tests = subject:tests(), units = count })
end

---@param variant { name: string, takes: string }
---@return ordo.TechniqueFields
local function on_coverage(variant)
  return {
    name = "fast-" .. variant.name,
    summary = "of the n tests whose MinHash is unlike that of the placed ones, " .. variant.takes,
    needs = { "coverage" },
    random = true,
    order = function(_, given, coverage)
      return ordo.diversity.minhash(coverage,
        { take = variant.name, ties = given.ties, rng = given.rng })
    end,
    explain = function(_, _, coverage, order)
      return ordo.reasons.format("was among the tests least like those before it, by MinHash; %s",
        ordo.reasons.coverage(coverage, { order = order }))
    end,
  }
end

---@param variant { name: string, takes: string }
---@return ordo.TechniqueFields
local function on_text(variant)
  return {
    name = ("fast-%s-text"):format(variant.name),
    summary = "of the n tests whose text is unlike that of the placed ones, " .. variant.takes,
    needs = { "sources" },
    random = true,
    order = function(subject, given)
      return ordo.diversity.minhash(subject:remember(shingles_of),
        { take = variant.name, ties = given.ties, rng = given.rng })
    end,
    explain = function(subject, _, _, order)
      local shingles = subject:remember(shingles_of)
      local _, count = shingles:size()
      return ordo.reasons.format("has %d shingles of text, and no test before it has %d of them",
        shingles:row_counts(), shingles:gains(order, ordo.ones(count)))
    end,
  }
end

local declared = {}
for _, variant in ipairs(VARIANTS) do
  table.insert(declared, on_coverage(variant))
  table.insert(declared, on_text(variant))
end
return declared
