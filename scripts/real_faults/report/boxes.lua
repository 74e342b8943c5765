-- Box plots of APFD with a panel for each project, in parts that each fit a printed page.
local ordo = require "ordo"
local published = require "real_faults.published"

---@class real_faults.Boxes
---@field projects_on_a_page integer
---@field series string
---@field mark function
---@field caption string
---@field published? fun(project: string): string? The paper's figures, for a panel's title.

---@param report ordo.Report
---@param name string The parts after the first are NAME-2, NAME-3 and so on.
---@param samples ordo.Results
---@param about real_faults.Boxes
return function(report, name, samples, about)
  local projects, most = published.own_first(samples:distinct "project"), about.projects_on_a_page
  for part = 1, math.ceil(#projects / most) do
    local panels = ordo.results {}
    for place = (part - 1) * most + 1, math.min(part * most, #projects) do
      local project = projects[place]
      local figures = about.published and about.published(project)
      local title = figures and ("%s (paper: %s)"):format(project, figures) or project
      panels = panels:append(samples:where { project = project }:with { title = title })
    end
    report:figure(part == 1 and name or name .. "-" .. part, ordo.plot.box(panels, {
      x = "technique", value = "apfd", series = about.series, panel = "title",
      range = { 0, 1 }, y_label = "APFD", mark = about.mark,
    }), { caption = part == 1 and about.caption or "The same, for more projects." })
  end
end
