-- The part of a report that its studies write: what was run, skipped and failed.
local host = require "ordo.core.host"
local lists = require "ordo.util".lists
local results = require "ordo.results".table
local text = require "ordo.util".text

local record = {}

local MOST_NAMED = 4
local MOST_FAILURES = 50

---@param invocation ordo.Invocation
---@return ordo.Block[] warnings What a reader must know before any figure.
function record.warnings(invocation)
  local blocks, failed = {}, 0
  for _, study in ipairs(invocation.studies) do
    failed = failed + #study.failures
  end
  if invocation.quick then
    table.insert(blocks, {
      kind = "warning",
      text = "Quick run (--quick): a reduced protocol. Do not cite these figures.",
    })
  end
  if failed > 0 then
    table.insert(blocks, {
      kind = "warning",
      text = text.count(failed, "cell") .. " failed, so the figures below lack their rows.",
    })
  end
  return blocks
end

---@param invocation ordo.Invocation
---@return string[]
local function facts(invocation)
  local items, settings = { "Ordo " .. host.version }, {}
  local options = invocation.options or {}
  for _, name in ipairs(lists.sorted_keys(options)) do
    local value = options[name]
    value = type(value) == "table" and table.concat(value, " ") or tostring(value)
    if value ~= "" then
      table.insert(settings, name .. " = " .. value)
    end
  end
  if invocation.script then
    table.insert(items, "Script: " .. invocation.script:match "[^/]*$")
  end
  if settings[1] then
    table.insert(items, "Options: " .. table.concat(settings, ", "))
  end
  for _, study in ipairs(invocation.studies) do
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
    if row.project then
      table.insert(names, row.project .. " " .. row.version)
    end
  end
  if #part > MOST_NAMED then
    table.insert(names, #part - MOST_NAMED .. " more")
  end
  return names[1] and text.list(names, "and")
end

---@param invocation ordo.Invocation
---@param field "skipped"|"failures"
---@return ordo.Results
local function across_studies(invocation, field)
  local all = results.new {}
  for _, study in ipairs(invocation.studies) do
    all = all:append(results.new(study[field]):with { study = study.study })
  end
  return all
end

---@param invocation ordo.Invocation
---@return ordo.Block[]
function record.blocks(invocation)
  local blocks = {
    { kind = "section", text = "What was run" }, { kind = "list", items = facts(invocation) },
  }
  local skipped = across_studies(invocation, "skipped")
  local failures = across_studies(invocation, "failures")
  if #skipped > 0 then
    table.insert(blocks, {
      kind = "table", name = "skipped", format = { caption = "Cells that were skipped." },
      results = skipped:group({ "study", "reason" }, { cells = "sum", subjects = subjects_named }),
    })
  end
  if #failures > 0 then
    table.insert(blocks, {
      kind = "table", name = "failed",
      format = { caption = ("Cells that failed (at most the first %d)."):format(MOST_FAILURES) },
      results = failures:select { "study", "cell", "message" }:head(MOST_FAILURES),
    })
  end
  return blocks
end

return record
