local csv = require "ordo.read.csv"
local files = require "ordo.util.files"
local lists = require "ordo.util.lists"
local ordo = require "ordo"
local reports = require "support.reports"
local source = require "ordo.read.source"

local read, read_text, refusal = reports.read, reports.read_text, reports.refusal

local function shown(values)
  return table.concat(lists.map(values, function(value)
    return value ~= value and "?" or math.type(value) and ("%g"):format(value) or tostring(value)
  end), " ")
end

describe("metrics", function()
  it("come from any CSV", function()
    local metrics = read "metrics.csv".value
    assert.equal("class", metrics.level)
    assert.same({ "shop.Cart", "shop.Cart$Line", "shop.Label", "shop.Stock" }, metrics.names)
    assert.same({ "loc", "complexity", "cohesion", "bugs" }, metrics:numeric_columns())
    assert.equal("14 3 1 ?", shown(metrics.values.complexity))
  end)

  it("come from ARFF, dense or sparse, whose label is no name", function()
    local metrics = read "metrics.arff".value
    assert.equal("shop.Cart shop.Cart$Line shop.Label shop.Stock", shown(metrics.names))
    assert.equal("1250 40 12 310", shown(metrics.values["lines of code"]))
    assert.equal("0.25 0.5 ? 0", shown(metrics.values.cohesion))
    assert.equal("buggy clean clean buggy", shown(metrics.values.class))
  end)

  it("come from CK, without its positions and bit masks", function()
    local metrics = read "ck.csv".value
    assert.equal("shop.Cart#<init>() shop.Cart#total(int,int) shop.Cart#addAll(List) "
      .. "shop.Cart#sum(int[])", shown(metrics.names))
    assert.same({ "cbo", "wmc", "loc", "density" }, metrics:numeric_columns())
  end)

  it("come from Understand, a level at a time", function()
    local metrics = read "understand.csv".value
    assert.same({ "shop.Cart" }, metrics:at "class".names)
    assert.same({ "shop.Cart#<init>", "shop.Cart.Line#price", "tools/label.py#clean" },
      metrics:at "method".names)
    assert.same({ "Cyclomatic", "RatioCommentToCode" }, metrics:at "method":numeric_columns())
  end)

  it("come from lizard, with places", function()
    local metrics = read "lizard.csv".value
    assert.same({ "NLOC", "CCN", "token", "PARAM", "length" }, metrics:numeric_columns())
    assert.same({ path = "cart.py", line = 8, last_line = 9 }, metrics.places[2])
  end)

  it("are refused with the line and the cause", function()
    for text, message in pairs {
      ["a,b\n1,2\n3,4\n5\n"] = ":4: the row has 1 cell, but the header has 2",
      ["a,b\n1,2\n3,4\n5,#DIV/0!\n"] = ":4: '#DIV/0!' in column 'b' is not a number",
      ['a,b\n"1,200",2\n'] = ":2: '1,200' may have a decimal comma or a thousands separator",
      ["a;b\n1.200;2\n"] = ":2: '1.200' may have a decimal point or a thousands separator",
      ["a;b\n0,5;0.5\n"] = ":2: '0,5' has a decimal comma, but '0.5'",
      ['a,b\n1,2\n"3,4\n5,6\n'] = ":3: a quoted cell starts here and is never closed",
      ["1.5,2\n3,4\n"] = ":1: expected a header",
      ["\255\254a\0b"] = "byte 5 is not valid in UTF-16LE",
      ["a,b\n"] = "a header and no rows",
      ["@attribute a numeric\n@data\n1,2\n"] = ":3: the row has 2 values, but 1 attributes",
      ["@attribute a numeric\n@data\nx\n"] = ":3: 'x' in column 'a' is not a number",
      ["@attribute a numeric\n"] = "ends before its @data",
    } do
      assert.matches(message, refusal(text), 1, true)
    end
  end)
end)

describe("a table that a spreadsheet saved", function()
  local function outside_quotes(text, from, to)
    return (text:gsub('([^"]*)("?[^"]*"?)', function(bare, quoted)
      return bare:gsub(from, to) .. quoted
    end))
  end

  local SAVED = {
    ["semicolons and decimal commas"] = function(text)
      return outside_quotes(outside_quotes(text, ",", ";"), "(%d)%.(%d)", "%1,%2")
    end,
    tabs = function(text) return outside_quotes(text, ",", "\t") end,
    ["a title"] = function(text) return "Shop report, March\n\n" .. text end,
    ["a padded title"] = function(text)
      return "Shop report" .. text:match "[^\n]*":gsub('%b""', ""):gsub("[^,]", "") .. "\n" .. text
    end,
    CRLF = function(text) return (text:gsub("\n", "\r\n")) end,
    CR = function(text) return (text:gsub("\n", "\r")) end,
    ["a byte order mark"] = function(text) return "\u{feff}" .. text end,
    ["blank rows"] = function(text) return (text:gsub("\n", "\n\n,,\n")) end,
    ["header case"] = function(text) return (text:gsub("^%a[^\n]*", string.upper)) end,
  }

  local function contents(reading)
    local value = reading.value
    if type(value) == "userdata" then
      return { reading.format, reports.by_test(value) }
    end
    local columns = value.columns
      and lists.map(value.columns, function(column) return shown(value.values[column]) end)
    return { reading.format, columns or value, value.names, reading.run }
  end

  for _, name in ipairs {
    "metrics.csv", "ck.csv", "understand.csv", "lizard.csv", "pairs.csv", "kanonizo.csv",
    "history.csv", "major/killMap.csv", "major/testMap.csv", "gzoltar/tests.csv",
  } do
    it("reads as the clean " .. name .. " does", function()
      local text = files.read(reports.path(name))
      for _, form in ipairs(lists.sorted_keys(SAVED)) do
        assert.same(contents(read_text(text)), contents(read_text(SAVED[form](text))), form)
      end
    end)
  end

  it("has its numbers read under one convention", function()
    assert.equal("1234.5 1200 0.25",
      shown(read_text "n;x\na;1.234,5\nb;1.200\nc;25 %\n".value.values.x))
    assert.equal("1234.5 1200", shown(read_text 'n,x\na,"1,234.5"\nb,"1,200"\n'.value.values.x))
  end)

  it("loses its totals, with a warning", function()
    local reading = read_text "class,loc\np.A,1\np.B,2\nTotal,3\n"
    assert.equal(2, reading.value.rows)
    assert.matches("line 4 sums up", reading.notes[1])
  end)
end)

describe("the table grammar", function()
  it("reads back any cells that are quoted, across the ends of chunks", function()
    local rng, pieces = ordo.rng(7), { "a", "é", ",", ";", '"', " ", "\n", "|", "12" }
    local rows, lines = {}, { "one,two,three" }
    for row = 1, 6000 do
      rows[row] = lists.map({ "x", "", "" }, function(cell)
        for _ = 1, rng:integer(0, 6) do
          cell = cell .. pieces[rng:integer(1, #pieces)]
        end
        return cell
      end)
      lines[row + 1] = table.concat(lists.map(rows[row], function(cell)
        return '"' .. cell:gsub('"', '""') .. '"'
      end), ",")
    end
    assert.same(rows, csv.read(source.text(table.concat(lines, "\r\n"), "random")).rows)
  end)
end)
