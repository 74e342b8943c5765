-- How much of the lead of `ordo` over `additional` is its count of tests that share a name.
local ordo = require "ordo"

local lists = ordo.lists

local options = ordo.options {
  description = "Scores `ordo` without its count of namesakes, and that count alone.",
  corpus = "java-releases",
  { "split", default = false, help = "For Defects4J, whose higher numbers are earlier versions: "
    .. "also by whether an earlier version has one of the fault's triggers." },
}

local namesakes_alone = ordo.technique {
  name = "namesakes",
  score = function(subject)
    local scores = {}
    for _, group in ipairs((lists.groups(subject:tests(), function(test)
      local _, method = ordo.names.split_test(test)
      return method or test
    end))) do
      for _, test in ipairs(group) do
        scores[test] = -#group
      end
    end
    return scores
  end,
}

local ORDERS = {
  ["additional"] = ordo.techniques.additional,
  ["namesakes alone"] = function(suite) return namesakes_alone(suite, { ties = "additional" }) end,
  ["ordo"] = ordo.techniques.ordo,
  ["ordo, names = 0"] = function(suite) return ordo.techniques.ordo(suite, { names = 0 }) end,
}

local corpus = ordo.corpus(options.corpus)

---@param subject ordo.Subject
---@return boolean
local function has_earlier_trigger(subject)
  local tests, is_trigger = subject:tests(), {}
  for test, faults in ipairs(subject:faults():row_counts()) do
    is_trigger[tests[test]] = faults > 0 or nil
  end
  return lists.filter(corpus, function(other)
    return other.project == subject.project and tonumber(other.version) > tonumber(subject.version)
      and lists.filter(other:tests(), function(test) return is_trigger[test] end)[1]
  end)[1] ~= nil
end

local results = ordo.study {
  subjects = corpus,
  grid = { order = lists.sorted_keys(ORDERS) },
  prepare = function(subject)
    return options.split and (has_earlier_trigger(subject) and "earlier" or "with the fix") or "any"
  end,
  run = function(subject, cell, _, triggers)
    local suite = subject:view { tests = subject:has("faults", "real") and "all" or "regression" }
    local apfd = ordo.apfd(ORDERS[cell.order](suite), suite:faults())
    return apfd and { apfd = apfd, triggers = triggers }, "no test fails"
  end,
}

local report = ordo.report { title = "Namesakes" }
report:table("means", results:group({ "order" }, function(part)
  local by_project = part:interval("apfd", { resamples = 1 }).estimate
  return { by_project = by_project, by_subject = part:mean "apfd" }
end), { caption = "Mean APFD." })
report:table("leads", results:group({ "triggers" }, function(part)
  local lead = assert(part:compare("apfd", { order = "ordo" }, { order = "additional" }))
  return {
    n = lead.n, by_project = lead.estimate, low = lead.low, high = lead.high,
    by_subject = part:where { order = "ordo" }:mean "apfd"
      - part:where { order = "additional" }:mean "apfd",
  }
end), { caption = "The lead of ordo over additional, by when the triggers were written." })
report:write()
