---Information retrieval: the change is the query, and each test is a document. `bm25` and `tf-idf`
---match names. `bm25-text` matches each test's own code with the lines that changed.
local ordo = require "ordo.primitives"

local lists, names = ordo.lists, ordo.names

-- BM25's usual k1 and b.
local SATURATION, BY_LENGTH = 1.2, 0.75

local WORDS_SHOWN = 5

---@class ordo.Document
---@field length integer
---@field words string[] Each once.
---@field counts table<string, integer>

---@class ordo.SearchIndex
---@field query ordo.Document
---@field documents ordo.Document[] By test.
---@field holders table<string, integer> How many documents have each word.

---@param text string
---@return ordo.Document
local function document_of(text)
  local all, words, counts = names.words(text), {}, {}
  for _, word in ipairs(all) do
    if not counts[word] then
      table.insert(words, word)
    end
    counts[word] = (counts[word] or 0) + 1
  end
  return { length = #all, words = words, counts = counts }
end

---@param query string
---@param texts string[] By test.
---@return ordo.SearchIndex
local function index_of(query, texts)
  local documents, holders = lists.map(texts, document_of), {}
  for _, document in ipairs(documents) do
    for _, word in ipairs(document.words) do
      holders[word] = (holders[word] or 0) + 1
    end
  end
  return { query = document_of(query), documents = documents, holders = holders }
end

---@param subject ordo.Subject
---@return string names Those of the changed classes or files, and of the changed methods.
local function changed_names(subject)
  local change = subject:change()
  return table.concat(lists.map(change.classes or {}, names.stem), " ") .. " "
    .. table.concat(change.methods or {}, " ")
end

---@param sources string|table<string, string> A folder of tests, or texts by class.
---@param class string
---@return string
local function text_of_class(sources, class)
  if type(sources) ~= "string" then
    return sources[class] or ""
  end
  local path = class:match "^(.-)::" or class
  local file <close> = io.open(sources .. "/" .. path)
    or io.open(("%s/%s.java"):format(sources, names.outer_class(class):gsub("%.", "/")))
  return file and file:read "a" or ""
end

---@param subject ordo.Subject
---@return ordo.SearchIndex
local function index_names(subject)
  return index_of(changed_names(subject), subject:tests())
end

---Each test's name and, with the option `sources`, the text of its class.
---@param subject ordo.Subject
---@param given table
---@return ordo.SearchIndex
local function by_names(subject, given)
  if not given.sources then
    return subject:remember(index_names)
  end
  local of_class, has_text = {}, false
  local texts = lists.map(subject:tests(), function(test)
    local class = names.split_test(test)
    of_class[class] = of_class[class] or text_of_class(given.sources, class)
    has_text = has_text or of_class[class] ~= ""
    return test .. " " .. of_class[class]
  end)
  if texts[1] and not has_text then
    ordo.fail("`sources` has the text of no test class, such as '%s'",
      lists.sorted_keys(of_class)[1])
  end
  return index_of(changed_names(subject), texts)
end

---@param subject ordo.Subject
---@return ordo.SearchIndex
local function index_text(subject)
  local sources, query = subject:sources(), { changed_names(subject) }
  for line in (sources.diff or ""):gmatch "[^\n]+" do
    local is_file_header = line:find "^%+%+%+ " or line:find "^%-%-%- "
    if line:find "^[+-]" and not is_file_header then
      table.insert(query, line)
    end
  end
  local texts = subject:tests()
  for test, name in ipairs(texts) do
    texts[test] = name .. " " .. sources.tests[test]
  end
  return index_of(table.concat(query, "\n"), texts)
end

---@param subject ordo.Subject
---@return ordo.SearchIndex
local function by_text(subject)
  return subject:remember(index_text)
end

---@param index ordo.SearchIndex
---@return number[]
local function bm25_scores(index)
  local documents, holders = index.documents, index.holders
  local mean_length = lists.sum(lists.map(documents, function(each) return each.length end))
    / #documents
  return lists.map(documents, function(document)
    local sum = 0
    local damping = SATURATION * (1 - BY_LENGTH + BY_LENGTH * document.length / mean_length)
    for _, word in ipairs(document.words) do
      if index.query.counts[word] then
        local count = document.counts[word]
        local rarity = math.log(1 + (#documents - holders[word] + 0.5) / (holders[word] + 0.5))
        sum = sum + count * (SATURATION + 1) / (count + damping) * rarity
      end
    end
    return sum
  end)
end

---@param index ordo.SearchIndex
---@return number[]
local function cosines(index)
  return lists.map(index.documents, function(document)
    local product, squares = 0, 0
    for _, word in ipairs(document.words) do
      local rarity = math.log(#index.documents / index.holders[word])
      local weight = document.counts[word] * rarity
      product = product + weight * (index.query.counts[word] or 0) * rarity
      squares = squares + weight * weight
    end
    -- The query's length is the same for every test, so it is left out.
    return product > 0 and product / math.sqrt(squares) or 0
  end)
end

---Names the words that each test shares with the change, the rarest first.
---@param index ordo.SearchIndex
---@return string[]
local function shared_words(index)
  local holders = index.holders
  return lists.map(index.documents, function(document)
    local shared = lists.filter(document.words, function(word) return index.query.counts[word] end)
    if not shared[1] then
      return "shares no word with the change"
    end
    table.sort(shared, function(left, right)
      return holders[left] < holders[right] or holders[left] == holders[right] and left < right
    end)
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
  score = function(subject, given) return bm25_scores(by_names(subject, given)) end,
  explain = function(subject, given) return shared_words(by_names(subject, given)) end,
}

local tf_idf = ordo.technique {
  name = "tf-idf",
  summary = "tests whose words best match those of the change go first, by the cosine of TF-IDF",
  needs = { "change" },
  options = { sources = "string|table" },
  score = function(subject, given) return cosines(by_names(subject, given)) end,
  explain = function(subject, given) return shared_words(by_names(subject, given)) end,
}

local bm25_text = ordo.technique {
  name = "bm25-text",
  summary = "tests whose code best matches the lines that changed go first, by BM25",
  needs = { "change", "sources" },
  score = function(subject) return bm25_scores(by_text(subject)) end,
  explain = function(subject) return shared_words(by_text(subject)) end,
}

return {
  bm25, ordo.per_cost(bm25), tf_idf, ordo.per_cost(tf_idf), bm25_text, ordo.per_cost(bm25_text),
}
