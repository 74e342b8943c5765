local categories = require "ordo.plot.categories"
local diagram = require "ordo.plot.critical_difference"
local heatmap = require "ordo.plot.heatmap"
local intervals = require "ordo.plot.intervals"
local lines = require "ordo.plot.lines"
local venn = require "ordo.plot.venn"

---Pictures of results, drawn by gnuplot. Each gives a figure to print, save or put in a report.
---@class ordo.plot
local plot = {
  box = categories.box,
  bars = categories.bars,
  lines = lines.lines,
  curves = lines.curves,
  heatmap = heatmap.heatmap,
  intervals = intervals.intervals,
  venn = venn.venn,
  critical_difference = diagram.critical_difference,
}

return plot
