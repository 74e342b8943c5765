---The change is the query, and each test is a document.
local ordo = require "ordo.primitives"

local lists, names = ordo.lists, ordo.names

-- BM25's usual k1 and b.
local SATURATION, BY_LENGTH = 1.2, 0.75

---@param sources? string|table<string, string> A folder of tests, or texts by class.
---@param class string
---@return string
local function text_of(sources, class)
  if type(sources) ~= "string" then
    return sources and sources[class] or ""
  end
  local path = class:match "^(.-)::" or class
  local file <close> = io.open(sources .. "/" .. path)
    or io.open(("%s/%s.java"):format(sources, names.outer_class(class):gsub("%.", "/")))
  return file and file:read "a" or ""
end

---@alias ordo.Document { length: integer, counts: table<string, integer>, words: string[] }

---@param text string
---@return ordo.Document
local function document(text)
  local words, counts = names.words(text), {}
  local groups, distinct = lists.groups(words, tostring)
  for i, word in ipairs(distinct) do
    counts[word] = #groups[i]
  end
  return { length = #words, counts = counts, words = distinct }
end

---@param subject ordo.Subject
---@param given table
---@return ordo.Document query
---@return ordo.Document[] documents
---@return table<string, integer> holders How many documents have each word.
local function indexed(subject, given)
  local change, texts, holders, any_text = subject:change(), {}, {}, false
  local documents = lists.map(subject:tests(), function(test)
    local class = names.split_test(test)
    texts[class] = texts[class] or text_of(given.sources, class)
    local made = document(test .. " " .. texts[class])
    for _, word in ipairs(made.words) do
      holders[word] = (holders[word] or 0) + 1
    end
    any_text = any_text or texts[class] ~= ""
    return made
  end)
  if given.sources and documents[1] and not any_text then
    ordo.fail("`sources` has the text of no test class, such as '%s'", lists.sorted_keys(texts)[1])
  end
  local query = table.concat(lists.map(change.classes or {}, names.stem), " ") .. " "
    .. table.concat(change.methods or {}, " ")
  return document(query), documents, holders
end

local WORDS_SHOWN = 5

---Names the words that each test shares with the change, the rarest first.
---@type ordo.Explain
local function explain(subject, given)
  local query, documents, holders = indexed(subject, given)
  local wanted = lists.filter(query.words, function(word) return holders[word] end)
  table.sort(wanted, function(left, right)
    return holders[left] < holders[right] or holders[left] == holders[right] and left < right
  end)
  return lists.map(documents, function(each)
    local shared = lists.filter(wanted, function(word) return each.counts[word] end)
    if not shared[1] then
      return "shares no word with the change"
    end
    return ("shares words with the change: %s%s"):format(
      table.concat(shared, ", ", 1, math.min(#shared, WORDS_SHOWN)),
      #shared > WORDS_SHOWN and (" and %d more"):format(#shared - WORDS_SHOWN) or "")
  end)
end

local bm25 = ordo.technique {
  name = "bm25",
  summary = "tests whose words best match those of the change go first, by BM25",
  needs = { "change" },
  options = { sources = "string|table" },
  score = function(subject, given)
    local query, documents, holders = indexed(subject, given)
    local mean = lists.sum(lists.map(documents, function(each) return each.length end)) / #documents
    return lists.map(documents, function(each)
      local sum, damping = 0, SATURATION * (1 - BY_LENGTH + BY_LENGTH * each.length / mean)
      for _, word in ipairs(each.words) do
        local count = each.counts[word]
        sum = sum + (query.counts[word] and count * (SATURATION + 1) / (count + damping)
          * math.log(1 + (#documents - holders[word] + 0.5) / (holders[word] + 0.5)) or 0)
      end
      return sum
    end)
  end,
  explain = explain,
}

local tf_idf = ordo.technique {
  name = "tf-idf",
  summary = "tests whose words best match those of the change go first, by the cosine of TF-IDF",
  needs = { "change" },
  options = { sources = "string|table" },
  score = function(subject, given)
    local query, documents, holders = indexed(subject, given)
    return lists.map(documents, function(each)
      local product, squares = 0, 0
      for _, word in ipairs(each.words) do
        local rarity = math.log(#documents / holders[word])
        local weight = each.counts[word] * rarity
        product = product + weight * (query.counts[word] or 0) * rarity
        squares = squares + weight * weight
      end
      -- The query's length is the same for every test.
      return product > 0 and product / math.sqrt(squares) or 0
    end)
  end,
  explain = explain,
}

return { bm25, ordo.per_cost(bm25), tf_idf, ordo.per_cost(tf_idf) }
