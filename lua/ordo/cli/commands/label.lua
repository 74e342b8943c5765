---`ordo label`: CLA and CLAMI on a table of metrics.
local clami = require "ordo.suspects".clami
local fail = require "ordo.util".fail
local labels = require "ordo.data".labels
local lists = require "ordo.util".lists
local results = require "ordo.results".table
local say = require "ordo.util".say
local wanted = require "ordo.read".wanted

local WORDS = { [true] = "buggy", [false] = "clean" }

---@param parser any
local function declare(parser)
  parser:argument("file", "Metrics: CSV, ARFF, or the output of CK, Understand or lizard.")
  parser:option("--cutoff", "The percentile above which a value is high.", "50"):argname "P"
    :convert(tonumber)
  parser:option("--label", "The column of true labels. It scores the predictions and never feeds "
    .. "them. Default: one with a usual name, such as bug or defects."):argname "COLUMN"
  parser:option("--positive", "The label of buggy rows, if not a usual one."):argname "VALUE"
  parser:option("--level", "Which rows of a table that mixes classes and methods.")
    :argname "class|method":choices { "class", "method" }
  parser:epilog "Example:\n  ordo label class.csv > predictions.csv"
end

---@param args table
---@return ordo.Metrics
local function metrics_from(args)
  local metrics = wanted.only("metrics", args.file).value --[[@as ordo.Metrics]]
  if not args.level and not metrics.levels then
    return metrics
  end
  if args.level then
    return metrics:at(args.level) or fail("%s: no row describes a %s", args.file, args.level)
  end
  return metrics:at "class" or metrics:at "method"
    or fail("%s: no row describes a class or method", args.file)
end

---Finds the label column, and takes out any other that gives the answer away.
---@param metrics ordo.Metrics
---@param named? string
---@return ordo.Metrics
---@return string? label
local function without_leaks(metrics, named)
  local leaks = lists.filter(metrics.columns, labels.is_label)
  local label = named and labels.find_column(metrics, named) or #leaks == 1 and leaks[1] or nil
  if leaks[1] then
    say.fact("not used as metrics", "%s", table.concat(leaks, ", "))
  end
  return metrics:select { columns = lists.filter(metrics.columns, function(column)
    return column == label or not labels.is_label(column)
  end) }, label
end

---@param name string
---@param predicted boolean[]
---@param scores? ordo.PredictionScores
local function summarise(name, predicted, scores)
  local buggy = lists.filter(predicted, function(is_buggy) return is_buggy end)
  local parts = { ("%d of %d buggy"):format(#buggy, #predicted) }
  for _, score in ipairs { "precision", "recall", "f1", "auc" } do
    if scores and scores[score] then
      table.insert(parts, ("%s %.3f"):format(score, scores[score]))
    end
  end
  say.fact(name, "%s", table.concat(parts, ", "))
end

---A missing value never contradicts a label, so CLAMI favours a metric that few rows have.
---@param metrics ordo.Metrics
---@param selected string[]
local function warn_of_gaps(metrics, selected)
  for _, column in ipairs(selected) do
    local gaps = #lists.filter(metrics.values[column], function(value) return value ~= value end)
    if gaps * 2 > metrics.rows then
      say.warning("the selected metric '%s' is missing in %d of %d rows; remove the column",
        column, gaps, metrics.rows)
    end
  end
end

---@param args table
local function run(args)
  local metrics, label = without_leaks(metrics_from(args), args.label)
  local predicted =
    clami(metrics, { cutoff = args.cutoff, label = label, positive = args.positive })
  if args.label and not predicted.scores then
    say.warning("cannot tell which value of '%s' means buggy; name it with --positive", label)
  end

  local scores = predicted.scores or {}
  summarise("CLA", predicted.cla, scores.cla)
  if predicted.buggy then
    summarise("CLAMI", predicted.buggy, scores.clami)
    say.fact("selected", "%s", table.concat(predicted.selected, ", "))
    warn_of_gaps(metrics, predicted.selected)
  else
    say.warning "CLAMI has no model, since the rows that it keeps are all of one class"
  end

  local rows = lists.map(lists.range(metrics.rows), function(row)
    return {
      name = metrics.names and metrics.names[row] or tostring(row), cla = WORDS[predicted.cla[row]],
      clami = predicted.buggy and WORDS[predicted.buggy[row]],
      log_odds = predicted.log_odds and predicted.log_odds[row],
    }
  end)
  io.stdout:write(results.new(rows, { "name", "cla", "clami", "log_odds" }):csv())
end

---@type ordo.Command
return { declare = declare, run = run }
