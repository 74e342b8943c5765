-- Two sets as circles. Their areas, and that of their overlap, are to scale.
local fail = require "ordo.util".fail
local input = require "ordo.plot.input"
local panel = require "ordo.plot.panel"
local style = require "ordo.plot.style"

local venn = {}

---@class ordo.VennOptions: ordo.PlotOptions
---@field label string The column that names each set. `value` is its size.
---@field shared string The column that says how much of it the other set has too.

local CORNERS, HALVINGS = 90, 50
-- The shape of the axes in a terminal, where a character is twice as high as wide.
local TEXT_ASPECT = 2.1

---@param first number A radius.
---@param second number Another.
---@param distance number Between the centres, at which the outlines cross.
---@return number area
local function overlap(first, second, distance)
  local function segment(own, other)
    local cosine = (distance ^ 2 + own ^ 2 - other ^ 2) / (2 * distance * own)
    local angle = 2 * math.acos(math.max(-1, math.min(1, cosine)))
    return own ^ 2 * (angle - math.sin(angle)) / 2
  end
  return segment(first, second) + segment(second, first)
end

---@param sizes number[] Of two sets.
---@param shared number
---@return number[] radii
---@return number distance Between the centres.
function venn.circles(sizes, shared)
  local first, second = math.sqrt(sizes[1] / math.pi), math.sqrt(sizes[2] / math.pi)
  local near, far = math.abs(first - second), first + second
  if shared == 0 then
    return { first, second }, far
  end
  -- The overlap shrinks as the centres part, so the distance is found by bisection.
  for _ = 1, HALVINGS do
    local middle = (near + far) / 2
    if overlap(first, second, middle) > shared then near = middle else far = middle end
  end
  return { first, second }, far
end

---@param index integer
---@param look ordo.Look
---@return string
local function circle_style(index, look)
  return look.text and ("with lines linetype %d"):format(index)
    or ("with filledcurves closed %s fillstyle transparent solid 0.4 border")
      :format(style.stroke(index, look.greyscale))
end

---@param centre number
---@param radius number
---@return number[][]
local function outline(centre, radius)
  local points = {}
  for corner = 0, CORNERS do
    local angle = 2 * math.pi * corner / CORNERS
    points[corner + 1] = { centre + radius * math.cos(angle), radius * math.sin(angle) }
  end
  return points
end

---@param rows ordo.Results
---@param options ordo.VennOptions
---@return number[] sizes
---@return number shared
local function two_sets(rows, options)
  local sizes, shared = rows:column(options.value), rows:column(options.shared)
  if #sizes ~= 2 then
    fail("a Venn diagram needs two rows in each panel, one for each set, and not %d", #sizes)
  elseif type(shared[1]) ~= "number" or shared[1] ~= shared[2]
    or not (shared[1] >= 0 and shared[1] <= math.min(sizes[1], sizes[2])) then
    fail("column '%s' must give both sets the same number, from 0 to the size of the smaller",
      options.shared)
  end
  return sizes, shared[1]
end

---@param amount number
---@return string
local function rounded(amount)
  return (("%.1f"):format(amount):gsub("%.0$", ""))
end

---A Venn diagram of two sets, drawn to scale, from a row for each.
---@param results ordo.Results
---@param options ordo.VennOptions
---@return ordo.Figure
function venn.venn(results, options)
  local own = { label = "string", shared = "string" }
  results, options = input.check(results, options, own, { "label", "shared" })
  if #results == 0 then
    return input.empty_figure(options)
  end
  for _, rows in results:groups(options.panel or {}) do
    two_sets(rows, options)
  end
  local names, position_of = input.levels(results, options.label)
  local chart = { width = 340, height = 200, left = 20 }
  function chart.legend(look)
    local entries = {}
    for index, name in ipairs(names) do
      entries[index] = { name = name, style = circle_style(index, look) }
    end
    return entries
  end
  return input.figure(results, options, chart, function(axes, rows, look)
    local labels, sizes, shared = rows:column(options.label), two_sets(rows, options)
    local radii, distance = venn.circles(sizes, shared)
    local left, right = -radii[1], distance + radii[2]
    local aspect = look.text and TEXT_ASPECT or look.width / look.height
    local reach = 1.04 * math.max(radii[1], radii[2], (right - left) / 2 / aspect, 1e-9)
    local middle = (left + right) / 2
    axes:range("x", middle - reach * aspect, middle + reach * aspect)
    axes:range("y", -reach, reach)
    axes:set "border 0; unset ytics; unset grid"
    -- A region may be too thin for its number, so the numbers stand in a row beneath.
    axes:tics("x", {
      ("%s alone: %s"):format(panel.label(labels[1]), rounded(sizes[1] - shared)),
      "both: " .. rounded(shared),
      ("%s alone: %s"):format(panel.label(labels[2]), rounded(sizes[2] - shared)),
    }, "scale 0", { middle - 0.66 * reach * aspect, middle, middle + 0.66 * reach * aspect })
    for set, centre in ipairs { 0, distance } do
      axes:draw(circle_style(position_of[labels[set]], look), outline(centre, radii[set]))
    end
  end)
end

return venn
