-- Chooses the settings of the `ordo` technique, and estimates its score on a project that it has
-- not seen: each project is scored with the setting that is best on the other projects.
local ordo = require "ordo"

local options = ordo.options {
  description = "Chooses ordo's settings by leaving one project out. Give it Defects4J+M's folder.",
  corpus = "java-fixes",
  { "traces", help = "A folder with each Defects4J bug's trigger traces, as PROJECT/BUG." },
}

local AXES = {
  { "rarity", 1, 2 }, { "names", 0, 1, 3 }, { "breadth", 0.25, 1 }, { "spread", 0, 0.5, 1 },
}
local PEERS = { "additional", "clustering" }

-- The built-in setting with one ingredient taken out at a time.
local ABLATIONS = { "ordo", "rarity=0", "names=0", "breadth=0", "spread=0", "risk=0" }

---@param axis integer
---@return string[] settings Every combination from this axis on, such as "rarity=2 names=3".
local function settings_from(axis)
  if not AXES[axis] then
    return { "" }
  end
  local settings = {}
  local last = options.quick and math.min(3, #AXES[axis]) or #AXES[axis]
  for i = 2, last do
    for _, rest in ipairs(settings_from(axis + 1)) do
      local setting = ("%s=%g"):format(AXES[axis][1], AXES[axis][i])
      settings[#settings + 1] = rest == "" and setting or setting .. " " .. rest
    end
  end
  return settings
end

---@param subject ordo.Subject
---@param entry string A technique's name, or a setting of ordo's.
---@return ordo.Order
local function order_by(subject, entry)
  local given = {}
  for name, value in entry:gmatch "(%a+)=(%S+)" do
    given[name] = tonumber(value)
  end
  return ordo.techniques[next(given) and "ordo" or entry](subject, given)
end

---Two ways in which a trigger could stand out for the wrong reason: its name has a bug's number,
---or it throws, which cuts its paths short where coverage comes from the faulty version.
---@param subject ordo.Subject
---@return boolean numbered
---@return boolean? throws Nil if there are no traces.
local function giveaways(subject)
  local tests, numbered = subject:tests(), false
  for test, faults in ipairs(subject:faults():row_counts()) do
    numbered = numbered or faults > 0 and tests[test]:find "#.*%d%d" ~= nil
  end
  if not options.traces then
    return numbered, nil
  end
  local path, throws = ("%s/%s/%s"):format(options.traces, subject.project, subject.version), false
  for _, trace in pairs(ordo.read(path, { format = "defects4j-traces" }).traces) do
    local thrown = trace:match "[%w.]+"
    throws = throws or not (thrown:find "Assertion" or thrown:find "Comparison")
  end
  return numbered, throws
end

local corpus = ordo.corpus(options.corpus)

---@param name string
---@param entries string[]
---@return ordo.Results
local function score_all(name, entries)
  return ordo.study {
    name = name,
    subjects = corpus,
    grid = { entry = entries },
    prepare = function(subject)
      return { giveaways(subject) }
    end,
    run = function(subject, cell, _, signs)
      local apfd = ordo.apfd(order_by(subject, cell.entry), subject:faults())
      return apfd and { apfd = apfd, numbered = signs[1], throws = signs[2] }, "no test fails"
    end,
  }
end

---@param by_project ordo.Results
---@param left_out? string
---@return string setting
local function best_setting(by_project, left_out)
  local others = by_project:where(function(row) return row.project ~= left_out end)
  return others:group({ "entry" }, { apfd = "mean" }):sort { "-apfd", "entry" }[1].entry
end

---@param results ordo.Results
---@return ordo.Results
local function project_means(results)
  return results:group({ "project", "entry" }, { apfd = "mean" })
end

---@param results ordo.Results
---@return ordo.Results table With a column for each project, and their mean.
local function with_mean(results)
  local means = project_means(results)
  local overall = means:group({ "entry" }, { apfd = "mean" }):with {
    project = function() return "mean" end,
  }
  return means:append(overall):pivot { rows = "entry", columns = "project", value = "apfd" }
end

local grid = score_all("grid", settings_from(1))
local peers = score_all("peers", PEERS)
local ablations = score_all("ablations", ABLATIONS)

local by_project, chosen, choices = project_means(grid), {}, {}
local projects = grid:distinct "project"
if #projects < 2 then
  error("leaving one project out needs a corpus with two projects or more", 0)
end
for i, project in ipairs(projects) do
  chosen[project] = best_setting(by_project, project)
  choices[i] = { left_out = project, setting = chosen[project] }
end
choices[#choices + 1] = { left_out = "none", setting = best_setting(by_project) }
local honest = grid:where(function(row) return row.entry == chosen[row.project] end)
  :with { entry = function() return "ordo, left out" end }:append(peers)

local leads = {}
for _, part in ipairs {
  { "all faults", {} },
  { "no number in a trigger's name", { numbered = false } },
  { "triggers fail by assertion", { throws = false } },
} do
  local rows = honest:where(function(row)
    local column, value = next(part[2])
    return not column or row[column] == value
  end)
  if #rows > 0 then
    for _, peer in ipairs(PEERS) do
      local lead = assert(rows:compare("apfd", { entry = "ordo, left out" }, { entry = peer }))
      leads[#leads + 1] = {
        faults = part[1], n = lead.n, ordo = lead.a, peer = peer, lead = lead.estimate,
        low = lead.low, high = lead.high, p = lead.p,
      }
    end
  end
end

local report = ordo.report { title = "Ordo's settings" }
report:table("choices", ordo.results(choices, { "left_out", "setting" }),
  { caption = "The best setting on the other projects." })
report:table("left_out", with_mean(honest), { caption = "Mean APFD of the project left out." })
report:table("leads",
  ordo.results(leads, { "faults", "n", "ordo", "peer", "lead", "low", "high", "p" }),
  { caption = "Paired over faults, with 95% intervals.", digits = { lead = "+", p = "p" } })
report:table("ablations", with_mean(ablations),
  { caption = "The built-in setting, and the same without each ingredient." })
report:write()
