-- Box plots of APFD with a panel for each project, in parts that each fit a printed page.
local ordo = require "ordo"

---@param report ordo.Report
---@param name string The parts after the first are NAME-2, NAME-3 and so on.
---@param samples ordo.Results
---@param about { projects_on_a_page: integer, series: string, mark: function, caption: string }
return function(report, name, samples, about)
  local projects, most = samples:distinct "project", about.projects_on_a_page
  for part = 1, math.ceil(#projects / most) do
    local own = table.move(projects, (part - 1) * most + 1, part * most, 1, {})
    report:figure(part == 1 and name or name .. "-" .. part,
      ordo.plot.box(samples:where { project = own }, {
        x = "technique", value = "apfd", series = about.series, panel = "project",
        range = { 0, 1 }, y_label = "APFD", mark = about.mark,
      }), { caption = part == 1 and about.caption or "The same, for more projects." })
  end
end
