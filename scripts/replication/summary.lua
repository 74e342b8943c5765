-- What a replication's report opens with: a forest plot of the main claims, the same as tables, and
-- the count of all the claims by their answers.
local ordo = require "ordo"
local show = require "replication.show"

local summary = {}

local DIRECTIONS = { "held", "reversed", "negligible", "open", "not testable" }
local MAIN_COLUMNS = { "Claim", "Published", "Ours", "n", "Direction", "Size" }

-- Below this, resampling the projects gives intervals that are plainly too narrow.
local ENOUGH_PROJECTS = 5

---@param subjects ordo.Results
---@return string words Such as "26 subjects of 10 projects".
local function extent(subjects)
  local projects = subjects:distinct "project"
  return show.count(#subjects, "subject") .. " of " .. show.count(#projects, "project")
end

---@param subjects ordo.Results
---@return string words Such as "Chart 25, Lang 20".
local function projects_in_words(subjects)
  local projects = subjects:group("project", { subjects = "count" })
  return table.concat(ordo.lists.map(projects, function(row)
    return row.project .. " " .. row.subjects
  end), ", ")
end

---The main claims that a body has a figure for. `ours`, `low`, `high` and `published` are counted
---from the figure that means no effect, so that all can share an axis.
---@param verdicts replication.Verdicts
---@return ordo.Results
function summary.main_claims(verdicts)
  local rows = {}
  for _, judged in ipairs(verdicts.claims) do
    local ours, published = judged.claim.ours, judged.claim.published
    if judged.headline and type(ours) == "table" then
      local function effect(figure) return figure and figure - (judged.no_effect or 0) end
      table.insert(rows, {
        Evidence = verdicts.name, Subjects = extent(verdicts.subjects), Claim = judged.headline,
        Published = judged.row.Published, Ours = judged.row.Ours, n = ours.n,
        Direction = judged.row.Direction, Size = judged.row.Size,
        ours = effect(ours.estimate), low = effect(ours.low), high = effect(ours.high),
        published = effect(published),
      })
    end
  end
  return ordo.results(rows, { "Evidence", "Subjects", table.unpack(MAIN_COLUMNS) })
    :append(ordo.results({}, { "ours", "low", "high", "published" }))
end

---@param all replication.Verdicts[]
---@return ordo.Results
function summary.all_main_claims(all)
  local rows = ordo.results {}
  for _, verdicts in ipairs(all) do
    rows = rows:append(summary.main_claims(verdicts))
  end
  return rows
end

---Our intervals, with the published figures as marks. Each claim gets a panel if there are several
---sets of data to compare in it.
---@param all replication.Verdicts[]
---@param axis string What the figures are.
---@return ordo.Figure
function summary.forest_plot(all, axis)
  return ordo.plot.intervals(summary.all_main_claims(all), {
    label = #all > 1 and "Evidence" or "Claim", panel = #all > 1 and "Claim" or nil,
    value = "ours", mark = "published", reference = 0, x_label = axis,
  })
end

---@param name string
---@param claims replication.Judged[]
---@return ordo.Row
local function count_answers(name, claims)
  local row = { claims = name } ---@type ordo.Row
  local sized, fitting = 0, 0
  for _, direction in ipairs(DIRECTIONS) do
    row[direction] = 0
  end
  for _, judged in ipairs(claims) do
    row[judged.row.Direction] = row[judged.row.Direction] + 1
    sized = sized + (judged.row.Size and 1 or 0)
    fitting = fitting + (judged.row.Size == "in interval" and 1 or 0)
  end
  row["size in interval"] = sized > 0 and ("%d of %d"):format(fitting, sized) or nil
  return row
end

---Counts the paper's claims by their answers, and Ordo's controls on lines of their own.
---@param all replication.Verdicts[]
---@return ordo.Results
function summary.counts(all)
  local rows = {}
  for _, are_controls in ipairs { false, true } do
    for _, verdicts in ipairs(all) do
      local claims = ordo.lists.filter(verdicts.claims, function(judged)
        return (judged.claim.control or false) == are_controls
      end)
      if claims[1] then
        local row = count_answers(are_controls and "our controls" or "the paper's", claims)
        row.evidence = verdicts.name
        table.insert(rows, row)
      end
    end
  end
  return ordo.results(rows, { "claims", "evidence", table.unpack(DIRECTIONS) })
end

---@param report ordo.Report
---@param paper replication.Paper
---@param all replication.Verdicts[] One for each body.
function summary.add(report, paper, all)
  report:summary()
  report:figure("main-claims", summary.forest_plot(all, paper.axis),
    { caption = "The main claims: our interval, and the published figure as a diamond." })
  report:text("%s A figure rests on n of the subjects.", paper.summary)
  for i, verdicts in ipairs(all) do
    local caption = ("%s, %s"):format(verdicts.name, extent(verdicts.subjects))
    if #verdicts.subjects > 0 then
      caption = ("%s: %s."):format(caption, projects_in_words(verdicts.subjects))
      if #verdicts.subjects:distinct "project" < ENOUGH_PROJECTS then
        caption = caption .. " Intervals from so few projects are too narrow."
      end
    end
    report:table("headline" .. paper.bodies[i].suffix,
      summary.main_claims(verdicts):select(MAIN_COLUMNS), { caption = caption })
  end
  report:table("verdicts", summary.counts(all))
end

return summary
