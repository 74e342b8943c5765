-- The part of a report that its studies write: what was run, skipped and failed.
local host = require "ordo.core.host"
local lists = require "ordo.util".lists
local results = require "ordo.results".table
local text = require "ordo.util".text

local record = {}

local MOST_NAMED = 4
local MOST_FAILURES = 50

---@param run ordo.StudyRun
---@return ordo.Block[] warnings What a reader must know before any figure.
function record.warnings(run)
  local blocks, failed = {}, 0
  for _, study in ipairs(run.studies) do
    failed = failed + #study.failures
  end
  blocks[#blocks + 1] = run.quick and {
    kind = "warning", text = "Quick run (--quick): a reduced protocol. Do not cite these figures.",
  } or nil
  blocks[#blocks + 1] = failed > 0 and {
    kind = "warning",
    text = text.count(failed, "cell") .. " failed, so the figures below lack their rows.",
  } or nil
  return blocks
end

---@param run ordo.StudyRun
---@return string[]
local function facts(run)
  local items, settings = { "Ordo " .. host.version }, {}
  for _, name in ipairs(lists.sorted_keys(run.options or {})) do
    local value = run.options[name]
    value = type(value) == "table" and table.concat(value, " ") or tostring(value)
    settings[#settings + 1] = value ~= "" and name .. " = " .. value or nil
  end
  items[#items + 1] = run.script and "Script: " .. run.script:match "[^/]*$"
  items[#items + 1] = settings[1] and "Options: " .. table.concat(settings, ", ")
  for _, study in ipairs(run.studies) do
    local corpus = study.corpus
      and (" on %s (checksum %s)"):format(text.count(study.subjects, "subject"), study.corpus)
    items[#items + 1] = ("Study %s: %s%s, seed %d"):format(study.study,
      text.count(study.cells, "cell"), corpus or "", study.seed)
  end
  return items
end

---@param part ordo.Results
---@return string?
local function subjects_named(part)
  local names = {}
  for _, row in ipairs(part:head(MOST_NAMED)) do
    names[#names + 1] = row.project and row.project .. " " .. row.version
  end
  names[#names + 1] = #part > MOST_NAMED and #part - MOST_NAMED .. " more" or nil
  return names[1] and text.list(names, "and")
end

---@param run ordo.StudyRun
---@param field "skipped"|"failures"
---@return ordo.Results
local function across_studies(run, field)
  local all = results.new {}
  for _, study in ipairs(run.studies) do
    all = all:append(results.new(study[field]):with { study = study.study })
  end
  return all
end

---@param run ordo.StudyRun
---@return ordo.Block[]
function record.blocks(run)
  local blocks = {
    { kind = "section", text = "What was run" }, { kind = "list", items = facts(run) },
  }
  local skipped, failures = across_studies(run, "skipped"), across_studies(run, "failures")
  blocks[#blocks + 1] = #skipped > 0 and {
    kind = "table", name = "skipped", format = { caption = "Cells that were skipped." },
    results = skipped:group({ "study", "reason" }, { cells = "sum", subjects = subjects_named }),
  } or nil
  blocks[#blocks + 1] = #failures > 0 and {
    kind = "table", name = "failed",
    format = { caption = ("Cells that failed (at most the first %d)."):format(MOST_FAILURES) },
    results = failures:select { "study", "cell", "message" }:head(MOST_FAILURES),
  } or nil
  return blocks
end

return record
