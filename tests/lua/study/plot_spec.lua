local files = require "ordo.util.files"
local host = require "support.host"
local lists = require "ordo.util.lists"
local ordo = require "ordo"
local svg = require "support.svg"

local rows = {}
for index = 1, 48 do
  rows[index] = {
    project = index % 2 == 0 and "even_one" or "odd", kind = index % 3 == 0 and "real" or "mutant",
    size = 10 ^ (index // 17), apfd = index / 50, low = index / 60, high = index / 48,
  }
end
local results = ordo.results(rows)

local function assert_shows(figure, ...)
  local drawn, typed = lists.set(svg.texts(figure:svg())), figure:text()
  for _, words in ipairs { ... } do
    assert.is_true(drawn[words], words)
    assert.matches(words, typed, 1, true)
  end
end

describe("plots", function()
  it("label boxes by category and series, with marks", function()
    local figure = ordo.plot.box(results, {
      x = "project", series = "kind", value = "apfd", title = "Title", range = { 0, 1 },
      mark = function(part, key)
        return key.project == "odd" and "n=" .. #part or { real = "✓" }
      end,
    })
    assert_shows(figure, "Title", "even_one", "odd", "real", "mutant", "n=24", "✓")
    assert.equal(figure:svg(), figure:svg())
  end)

  it("draw a box at its hinges, median, whiskers and outlier", function()
    local values = lists.map({ 2, 4, 6, 6, 8, 8, 15 }, function(v) return { x = "a", v = v } end)
    local picture = ordo.plot.box(ordo.results(values), { x = "x", value = "v", range = { 0, 16 } })
    local at = {}
    for tic, line in picture:text():gmatch "\n *(%d+) [|+]([^\n]*)" do
      at[tonumber(tic)] = line:gsub(" ", ""):gsub("%-+", "-")
    end
    assert.same({ "-", "|", "-#-", "-", "" }, { at[2], at[4], at[6], at[8], at[12] })
    assert.matches("\n[ %d]+| +%.\n", picture:text())
  end)

  it("count the three regions of a Venn diagram, and refuse sets that cannot be", function()
    local function draw(sets)
      return ordo.plot.venn(ordo.results(sets), { label = "set", value = "size", shared = "both" })
    end
    local small, large = { set = "a", size = 10, both = 4 }, { set = "b", size = 30.5, both = 4 }
    assert_shows(draw { small, large }, "a alone: 6", "both: 4", "b alone: 26.5")
    assert_shows(draw { { set = "a", size = 0, both = 0 }, { set = "b", size = 0, both = 0 } },
      "both: 0")
    assert.error_matches(function() draw { small } end, "two rows in each panel")
    assert.error_matches(function() draw { small, { set = "b", size = 3, both = 4 } } end,
      "to the size of the smaller")
  end)

  it("overlap a Venn diagram's circles by the shared area", function()
    local circles = require "ordo.plot.venn".circles
    -- Unit circles through each other's centres share this much.
    local lens = 2 * math.pi / 3 - math.sqrt(3) / 2
    assert.near(1, select(2, circles({ math.pi, math.pi }, lens)), 1e-9)
    assert.near(3, select(2, circles({ math.pi, 4 * math.pi }, 0)), 1e-9)
    assert.near(1, select(2, circles({ math.pi, 4 * math.pi }, math.pi)), 1e-4)
  end)

  it("give each panel its own axes", function()
    local figure = ordo.plot.bars(results, { x = "project", value = "apfd", panel = "kind" })
    assert.equal(2, #lists.filter(svg.texts(figure:svg()), function(text) return text == "odd" end))
  end)

  it("print a heat map's means in its cells", function()
    local figure = ordo.plot.heatmap(results, { x = "project", y = "kind", value = "apfd" })
    assert_shows(figure, "0.54", "0.48")
  end)

  it("draw lines, intervals and detection curves", function()
    local by_size = { x = "size", series = "kind", value = "apfd", log = true }
    assert_shows(ordo.plot.lines(results, by_size), "100", "real")
    assert_shows(ordo.plot.intervals(results:head(2), { label = "project", value = "apfd" }), "odd")
    local faults = ordo.matrix({ { 1 }, {}, {}, { 2 } }, { units = 3 })
    local curves = ordo.plot.curves({ soon = { 1, 4, 2, 3 } }, faults)
    assert_shows(curves, "soon", "Tests run (%)")
    -- Both detectable faults are found halfway, so the top line covers the right half.
    local blank, top = curves:text():match "\n *100 [|+]( *)(%*+)"
    assert.near(#blank, #top, 3)
  end)

  it("draw one value, equal values and no values", function()
    for _, few in ipairs { results:head(1), results:with { apfd = 1 }, results:head(0) } do
      for _, figure in ipairs {
        ordo.plot.box(few, { x = "kind", value = "apfd" }),
        ordo.plot.lines(few, { x = "size", value = "apfd" }),
        ordo.plot.heatmap(few, { x = "kind", y = "size", value = "apfd" }),
      } do
        assert.equal(#few == 0, lists.set(svg.texts(figure:svg()))["no data"] == true)
      end
    end
  end)

  it("are saved as SVG, PDF or PNG", function()
    local figure, folder = ordo.plot.box(results, { x = "kind", value = "apfd" }), host.folder()
    for extension, start in pairs { svg = "<?xml", pdf = "%PDF-", PNG = "\137PNG\r" } do
      figure:save(folder .. "/it's." .. extension)
      assert.equal(start, files.read(folder .. "/it's." .. extension):sub(1, 5))
    end
    assert.matches("must end in", host.failure(figure.save, figure, folder .. "/x.gif"))
  end)

  it("take a size in inches and a font size in points, and give the same PDF each time", function()
    local figure = ordo.plot.box(results, { x = "kind", value = "apfd", width = "column" })
    assert.matches('width="237.3pt"', figure:svg())
    local style, path = { width = 5, height = 2, font_size = 6 }, host.folder() .. "/a.pdf"
    -- Letters of 12 pixels, at half a point a pixel.
    assert.matches('width="360.0pt" height="144.0pt"%s+viewBox="0 0 720 288".*font%-size="12',
      figure:svg(style))
    figure:save(path, style)
    assert.matches("/MediaBox %[ ?0 0 360 144 ?%]", files.read(path))
    assert.not_matches("CreationDate", files.read(path))
    assert.matches("more height", host.failure(figure.svg, figure, { height = 0.5 }))
    assert.matches("inches", host.failure(figure.svg, figure, { width = 600 }))
    assert.matches("did you mean 'width'", host.failure(figure.svg, figure, { widht = 3 }))
  end)

  it("have no colour in greyscale", function()
    for _, figure in ipairs {
      ordo.plot.bars(results:head(10), { x = "kind", series = "apfd", value = "apfd" }),
      ordo.plot.lines(results, { x = "size", series = "kind", value = "apfd" }),
      ordo.plot.heatmap(results, { x = "kind", y = "size", value = "apfd" }),
      ordo.plot.intervals(results:head(2), { label = "project", value = "apfd" }),
    } do
      local shades = 0
      for r, g, b in figure:svg { greyscale = true }:gmatch "rgb%( *(%d+), *(%d+), *(%d+)%)" do
        assert.same({ r, r }, { g, b })
        shades = shades + 1
      end
      assert.is_true(shades > 2)
    end
  end)

  it("join the techniques whose mean ranks lie within the critical difference", function()
    local scores = {}
    for project = 1, 6 do
      for rank, by in ipairs { "first", "second", "third" } do
        scores[#scores + 1] = { project = project, by = by, apfd = 1 - rank / 10 }
      end
    end
    local figure = ordo.plot.critical_difference(ordo.results(scores),
      { by = "by", value = "apfd" })
    -- Demšar's q for three is 2.343, and 2.343 * sqrt(3 * 4 / (6 * 6)) = 1.35.
    assert_shows(figure, "first", "second", "third", "CD = 1.35")
    local _, thick = figure:svg():match "stroke%-width=\"3.50\".- d='(.-)'":gsub("L", "")
    assert.equal(2, thick)
  end)

  it("say what is wrong", function()
    assert.matches("needs `x`", host.failure(ordo.plot.box, results, { value = "apfd" }))
    assert.matches("finite", host.failure(ordo.plot.box, results, { x = "size", value = "kind" }))
    assert.matches("results table", host.failure(ordo.plot.box, rows, {}))
    assert.matches("no curve", host.failure(ordo.plot.curves, { a = { 1 } }, ordo.matrix { {} }))
  end)
end)
