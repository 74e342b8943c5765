-- CLA and CLAMI on a corpus: do they flag the classes to which regression faults were traced?
local ordo = require "ordo"
local code = require "qtep.code"
local faulty_code = require "replication.faulty_code"
local margins = require "replication.margins"

local COLUMNS = {
  "classes", "faulty", "CLA P", "CLA R", "CLA F1", "CLAMI P", "CLAMI R", "CLAMI F1", "CLAMI AUC",
  "size AUC",
}

---@param subject ordo.Subject
---@return ordo.Row? row
---@return string? reason
local function predict_and_score(subject)
  if not (subject:facts().regression and subject:has("metrics", "class")) then
    return nil, "no class metrics, or no regression faults that ordo collect traced"
  end
  local metrics, faulty = subject:metrics "class", faulty_code(subject).class
  local classes = code.of_subject(subject).class
  local values, sizes = { faulty = {} }, { yes = {}, no = {} }
  for row, class in ipairs(metrics.names) do
    -- A fault is traced to a top-level class, so the classes nested in that one get no label.
    local label = faulty[class] and "yes" or not faulty[class:match "^[^$]*"] and "no"
    values.faulty[row] = label
    if label then
      table.insert(sizes[label], classes.sizes[classes.place_of[class]] or 0)
    end
  end
  if #sizes.yes == 0 or #sizes.no == 0 then
    return nil, "no fault was traced to a class, or no class is clean"
  end
  for _, column in ipairs(metrics.columns) do
    values[column] = metrics.values[column]
  end
  local scores = ordo.clami(ordo.metrics { values = values }, { label = "faulty" }).scores or {}
  local cla, clami = scores.cla, scores.clami or {}
  return {
    corpus = subject.corpus, classes = metrics.rows, faulty = #sizes.yes,
    ["CLA P"] = cla.precision, ["CLA R"] = cla.recall, ["CLA F1"] = cla.f1,
    ["CLAMI P"] = clami.precision, ["CLAMI R"] = clami.recall, ["CLAMI F1"] = clami.f1,
    ["CLAMI AUC"] = clami.auc, ["size AUC"] = (ordo.stats.a12(sizes.yes, sizes.no)),
  }
end

---@param corpus ordo.Corpus
return function(corpus)
  local scores = ordo.study { name = "pairs", subjects = corpus, run = predict_and_score }
  if #scores == 0 then
    ordo.fail("no subject of %s has both class metrics and a regression fault that was traced to a "
      .. "class (expected what ordo collect writes)", corpus.name)
  end
  scores = ordo.results(scores, COLUMNS)
  local means = { pairs = "count" }
  for _, column in ipairs(COLUMNS) do
    means[column] = "mean"
  end
  local report = ordo.report { title = "CLA and CLAMI on " .. corpus.name }
  report:text [[A class, or in Python a module, counts as faulty if a regression fault of that
    release was traced to it. That labels far fewer than the paper's bug reports do, so precision
    and F1 are not comparable with its figures, and a release is scored whole, not in halves. AUC
    ranks by CLAMI's log-odds, and for our control by a class's number of statements. The 95%
    intervals resample projects, then pairs.]]
  report:table("by-project", scores:group({ "corpus", "project" }, means):sort "corpus"
    :select { "corpus", "project", "pairs", table.unpack(COLUMNS) }, {
    digits = { classes = 0, faulty = 1 },
    caption = "Precision, recall, F1 and AUC, as means over each project's pairs.",
  })
  report:claim {
    claim = "CLAMI ranks faulty classes above clean ones (AUC).", published = "0.643 to 0.770",
    ours = scores:interval "CLAMI AUC", above = 0.5, margin = margins.a12,
    note = "Published for ReLink.",
  }
  report:claim {
    claim = "CLAMI ranks faulty classes better than size alone does (difference in AUC).",
    control = true, above = 0, margin = margins.a12, digits = "+",
    ours = scores:with {
      lead = function(row) return row["CLAMI AUC"] and row["CLAMI AUC"] - row["size AUC"] end,
    }:interval "lead",
  }
  report:write()
end
