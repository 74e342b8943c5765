local host = require "support.host"
local open_terminal = require "support.terminal"

describe("an entry of the REPL or a notebook", function()
  local entry = require "ordo.cli.repl.entry"
  local function value(code) return entry.evaluate(code, "cell")[1] end

  it("gives the value of its last expression, and keeps its locals for the next", function()
    assert.equal(3, value "local kept_here = 1\nlocal function sum(a) return a + 2 end\nsum(\n1)")
    assert.is_nil(value "local kept_too = kept_here + 1 -- a comment")
    assert.same({ 1, 2 }, value "{ kept_here, kept_too }")
    assert.equal(5, value "local returned = 5\nreturn returned")
  end)

  it("does not take the end of a statement for that expression", function()
    assert.is_nil(value "local kept_here = 5\n- 2")
    assert.equal(3, value "kept_here")
    assert.is_nil(value "local kept_here = tostring\n(7)")
    assert.equal("7", value "kept_here")
  end)

  it("is waited for while a bracket is open, but not while a string is", function()
    assert.is_true(entry.is_unfinished "f(1,")
    assert.is_true(entry.is_unfinished "x = [[long")
    assert.is_false(entry.is_unfinished 'f("short)')
  end)

  it("counts its lines in an error", function()
    assert.matches("^cell:3:", host.failure(value, "local kept_here\n\nkept_here.x"))
  end)
end)

describe("Tab", function()
  local complete = require "ordo.cli.repl.complete"
  local ordo = require "ordo"
  rawset(_G, "toy", require "support.toy"())
  rawset(_G, "scores", ordo.results { { technique = "total", apfd = 0.5 } })
  teardown(function() _G.toy, _G.scores = nil, nil end)

  it("completes the names that each call takes", function()
    for typed, insertion in pairs {
      ['toy:test "div'] = 'ide"',
      ["x = toy:coverage():row('p.Par"] = "serTest#",
      ['toy:coverage { unit = "method" }:column "Calc#a'] = 'dd(int,int)"',
      ['toy:faults "regression":column "'] = 'p.Calc"',
      ['toy:faults "mu'] = 'tant"',
      ['toy:method "Parser#p'] = 'arse(java.lang.String)"',
      ['toy:class "Tok'] = 'en"',
      ['toy:coverage():select { tests = { "p.CalcTest#add", "emp'] = 'ty"',
      ['scores:where { technique = "t'] = 'otal"',
      ['scores:mean "a'] = 'pfd"',
      ['ordo.why(toy:view { by = "class" }, "qte'] = 'p"',
      ["toy:view { by = 'class' }:fault_k"] = "inds",
      ["scores:differ"] = "ences",
      ['print "toy:te'] = "",
    } do
      assert.equal(insertion, (complete.at_end(typed)), typed)
    end
  end)

  it("calls nothing that has an effect", function()
    local folder = host.folder()
    complete.at_end(('toy:save "%s":'):format(folder))
    complete.at_end(('toy:view(toy:save "%s"):'):format(folder))
    assert.same({}, require "ordo.util.files".list(folder))
  end)
end)

describe("the REPL in a terminal", function()
  it("edits lines, continues unfinished ones and keeps the last value", function()
    local terminal <close> = open_terminal()
    terminal:type "1 + 3"
    terminal:press("Left", "2", "Enter")
    terminal:expect "\n24\nordo>$"
    terminal:enter "{ _,"
    terminal:expect "%.%.%.$"
    terminal:enter "name = 'é' }"
    terminal:expect '\n{ 24, name = "é" }\nordo>$'
  end)

  it("recalls history from an earlier run", function()
    local state = host.folder()
    do
      local terminal <close> = open_terminal(state)
      terminal:enter "6 * 7"
      terminal:expect "\n42\nordo>$"
    end
    local terminal <close> = open_terminal(state)
    terminal:press("Up", "Enter")
    terminal:expect "ordo> 6 %* 7\n42\nordo>$"
  end)

  it("completes fields, methods and corpus names", function()
    local terminal <close> = open_terminal()
    terminal:type "order = ordo.addi\t(ordo.matr\t { {1}, {1, 2} })\r"
    terminal:expect "ordo.additional%(ordo.matrix [^\n]*\nordo>$"
    terminal:type "order:li\t()\r"
    terminal:expect "order:list%(%)\n{ 2, 1 }\nordo>$"
    terminal:type "ordo.apfd\t"
    terminal:expect "apfd +apfdc +apfds\nordo> ordo.apfd$"
    terminal:press "C-u"
    terminal:type 'ordo.corpus "java-rel\t'
    terminal:expect '"java%-releases"$'
  end)

  it("completes the name of a test from a part of it, and lists the candidates", function()
    local terminal <close> = open_terminal()
    terminal:enter 's = ordo.corpus "java-releases":find "csv 1.4-1.5"'
    terminal:expect "\nordo>$"
    terminal:type 's:test "testEscapeBack\t'
    terminal:expect 's:test "testEscapeBackslash$'
    terminal:press "Tab"
    terminal:expect "CSVPrinterTest#testEscapeBackslash5"
    terminal:type '".verdict\r'
    terminal:expect "\nfail\nordo>$"
  end)

  it("cuts long output to the screen, and suggests spellings", function()
    local terminal <close> = open_terminal()
    terminal:enter "t = {} for i = 1, 1e5 do t[i] = i end return t"
    terminal:expect "ordo> t = {}.*\n  1, 2, 3,.*cut to fit: show%(_%) prints it all%)\nordo>$"
    terminal:enter "ordo.totl"
    terminal:expect "nil %(did you mean 'total'%?%)"
  end)

  it("returns to the prompt on Ctrl-C, from typing, from Lua and from the engine", function()
    local terminal <close> = open_terminal()
    terminal:type "half a line"
    terminal:expect "half a line$"
    terminal:press "C-c"
    terminal:expect "\nordo>$"
    for _, endless in ipairs {
      "while true do end",
      "ordo.search.random(ordo.matrix { {1}, {2}, {1, 2} }, { seconds = 1e6 })",
    } do
      terminal:enter("print('go' .. 'ing') " .. endless)
      terminal:expect "going$"
      terminal:press "C-c"
      terminal:expect "interrupted!\nordo>$"
    end
    terminal:enter "#ordo.additional(ordo.matrix { {1}, {2} })"
    terminal:expect "\n2\nordo>$"
  end)
end)
