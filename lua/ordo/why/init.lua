---`ordo.why`: what made one order find a subject's faults later than another.
local account = require "ordo.why.account"
local fail = require "ordo.util".fail
local faulty_code = require "ordo.why.faulty_code"
local frame = require "ordo.results".frame
local host = require "ordo.core.host"
local lists = require "ordo.util".lists
local lookup = require "ordo.data".lookup
local names = require "ordo.data".names
local new_side = require "ordo.why.side".new
local options = require "ordo.util".options
local plot = require "ordo.plot".public
local results = require "ordo.results".table
local score = require "ordo.score".apfd
local style = require "ordo.plot".style
local subjects = require "ordo.subject".subject
local text = require "ordo.util".text

---A table of results with a row for each fault, which prints as an account of the faults on which
---the two sides differ most. A row has the `fault`, its `triggers`, the faulty `code`, and whether
---an inspection flags that: `suspect_bf` and `suspect_dp` are "method", "class" or "no". For side
---a it has the first trigger to run, `trigger_a`, with its `position_a`, `seconds_a` and
---`reason_a`; the tests `ahead_a` of it; and the last of those with its reason, `grounds_a`. The
---same follow for side b. `difference` is `position_a - position_b`.
---@class ordo.Why: ordo.Results
---@field _subject string
---@field _tests string[]
---@field _faults ordo.Matrix
---@field _durations? (number|false)[]
---@field _sides { a: ordo.Side, b: ordo.Side }
---@field _apfd { a: number?, b: number? }
local Why = setmetatable({}, { __index = frame.Results })

local metatable = frame.metatable_for("ordo.Why", Why)
metatable.__tostring = account.of_all

local COLUMNS = {
  "fault", "position_a", "position_b", "difference", "seconds_a", "seconds_b", "suspect_bf",
  "suspect_dp", "code", "triggers", "trigger_a", "reason_a", "ahead_a", "grounds_a", "trigger_b",
  "reason_b", "ahead_b", "grounds_b",
}
local PLOT_RULES = style.rules_with { x = { "tests", "seconds" }, title = "string" }
local LABELS = { "a", "b" }
local MOST_NAMES_IN_A_CELL, MOST_CLASSES_AHEAD = 3, 2

---@param full_names string[]
---@return string
local function few_names(full_names)
  local few = lists.map(lists.first(full_names, MOST_NAMES_IN_A_CELL), names.short)
  if #full_names > #few then
    few[#few + 1] = text.grouped(#full_names - #few) .. " more"
  end
  return text.list(few, "and")
end

---@param code ordo.FaultyCode
---@return string
local function code_names(code)
  if #code.methods < 2 then
    return few_names(code.methods[1] and code.methods or code.classes)
  end
  -- Several lists of parameters would crowd out the names.
  return few_names(lists.distinct(lists.map(code.methods, function(method)
    return method:match "^[^(]*"
  end)))
end

---Counts one more test of a class, and keeps the few classes with the most tests in order.
---@param counts table<string, integer> By class, its tests that have run.
---@param leaders string[] The classes with the most, most first. Updated.
---@param class string One more of whose tests has run.
local function count_test(counts, leaders, class)
  counts[class] = (counts[class] or 0) + 1
  local rank = lists.positions(leaders)[class] or #leaders + 1
  leaders[rank] = class
  while rank > 1 and counts[leaders[rank - 1]] < counts[class] do
    leaders[rank], leaders[rank - 1] = leaders[rank - 1], class
    rank = rank - 1
  end
  leaders[MOST_CLASSES_AHEAD + 1] = nil
end

---What has run before each of some positions, in words.
---@param order ordo.Order
---@param positions (integer|false)[]
---@return table<integer, string> ahead By position.
local function tests_ahead(order, positions)
  local is_wanted, counts, leaders, ahead = lists.set(positions), {}, {}, {}
  for position, test in ipairs(order:names()) do
    if is_wanted[position] then
      ahead[position] = text.count(position - 1, "test")
      -- Where each test is a class of its own, the classes say nothing.
      if leaders[1] and counts[leaders[1]] > 1 then
        local shares = lists.map(leaders, function(class)
          return ("%s of %s"):format(text.grouped(counts[class]), names.short(class))
        end)
        ahead[position] = ("%s, with %s"):format(ahead[position], text.list(shares, "and"))
      end
    end
    count_test(counts, leaders, names.test_class(test))
  end
  return ahead
end

---@param rows ordo.Row[] One for each fault.
---@param side ordo.Side
---@param label "a"|"b"
---@param faults ordo.Matrix
local function add_side(rows, side, label, faults)
  local positions, in_order = score.detection(side.order, faults).positions, side.order:names()
  local ahead = tests_ahead(side.order, positions)
  for fault, position in ipairs(positions) do
    if position then
      local trigger, last_ahead = side.order[position], in_order[position - 1]
      local grounds = last_ahead and side.reasons[side.order[position - 1]]
      for column, value in pairs {
        position = position, seconds = side.ends and side.ends[trigger],
        trigger = in_order[position], reason = side.reasons[trigger], ahead = ahead[position],
        grounds = grounds and names.short(last_ahead) .. ": " .. grounds,
      } do
        rows[fault][column .. "_" .. label] = value
      end
    end
  end
end

---@param subject ordo.Subject
---@param faults ordo.Matrix
---@return ordo.Row[] rows What holds of each fault under any order.
local function fault_rows(subject, faults)
  local by_finder, by_predictor = faulty_code.judge(subject, "BF"), faulty_code.judge(subject, "DP")
  local tests, rows = subject:tests(), {}
  for fault, name in ipairs(faults:units()) do
    local triggers = faults:column(fault)
    local code = faulty_code.of(subject, name, triggers)
    rows[fault] = { fault = name }
    if triggers[1] then
      rows[fault].triggers = few_names(lists.pick(tests, triggers))
    end
    if code then
      rows[fault].code = code_names(code)
      rows[fault].suspect_bf = by_finder and by_finder(code)
      rows[fault].suspect_dp = by_predictor and by_predictor(code)
    end
  end
  return rows
end

---The durations of the run being ordered, and the last known ones for tests that it lacks.
---@param subject ordo.Subject
---@return number[]?
local function true_durations(subject)
  if not subject:has "durations" then
    return nil
  end
  local durations = lists.copy(subject:durations())
  if subject:has("run", "new") then
    for test, seconds in ipairs(subject:run "new".durations) do
      durations[test] = seconds or durations[test]
    end
  end
  return durations
end

---@class ordo.WhyOptions
---@field faults? string|ordo.Matrix A kind of fault, such as "mutant", or the faults themselves.
---The subject's default kind by default.
---@field seed? integer For techniques that draw at random.

---Explains, fault by fault, why two orders or techniques score as they do on a subject.
---@param subject ordo.Subject
---@param a ordo.Compared
---@param b ordo.Compared
---@param given? ordo.WhyOptions
---@return ordo.Why
local function why(subject, a, b, given)
  if not subjects.is(subject) then
    fail("why takes a subject first, as in why(subject, \"qtep\", \"total\"), found %s",
      host.describe(subject))
  end
  given = options.check(given, { faults = "string|matrix", seed = "integer" })
  local faults = given.faults --[[@as ordo.Matrix]]
  if options.kind(faults) ~= "matrix" then
    faults = subject:faults(given.faults --[[@as string?]])
  end
  local common = { seed = given.seed, durations = true_durations(subject) }
  local sides = { a = new_side(subject, a, "a", common), b = new_side(subject, b, "b", common) }
  if sides.a.name == sides.b.name then
    sides.a.name, sides.b.name = sides.a.name .. " (a)", sides.b.name .. " (b)"
  end
  local apfd = { a = score.apfd(sides.a.order, faults), b = score.apfd(sides.b.order, faults) }
  local rows = fault_rows(subject, faults)
  add_side(rows, sides.a, "a", faults)
  add_side(rows, sides.b, "b", faults)
  for _, row in ipairs(rows) do
    row.difference = row.position_a and row.position_a - row.position_b
  end
  local made = results.new(rows, COLUMNS) --[[@as ordo.Why]]
  made._note = ("a is %s, and b is %s."):format(sides.a.name, sides.b.name)
  made._subject, made._tests, made._faults = subject.name, subject:tests(), faults
  made._sides, made._apfd, made._durations = sides, apfd, common.durations
  return setmetatable(made, metatable)
end

---@param self ordo.Why
---@param fault? string|integer
---@return integer number
local function fault_number(self, fault)
  if getmetatable(self) ~= metatable then
    fail "expected what ordo.why gives (methods are called with a colon)"
  elseif fault then
    return lookup.position(self._data.fault, fault, "fault")
  end
  local chosen, largest = 1, -1
  for number = 1, #self do
    local difference = self._data.difference[number] --[[@as integer?]]
    if difference and math.abs(difference) > largest then
      chosen, largest = number, math.abs(difference)
    end
  end
  return lookup.position(#self, chosen, "fault")
end

---The account of one fault.
---@param fault? string|integer Its name, a part of that, or its row. By default the one on which
---the sides differ most.
---@return string
function Why:explain(fault)
  return table.concat(account.of_fault(self[fault_number(self, fault)], self._sides), "\n")
end

---Every test that detects a fault, with its position, time and reason on each side.
---@param fault? string|integer As for `explain`.
---@return ordo.Results
function Why:triggers(fault)
  local number = fault_number(self, fault)
  local rows = lists.map(self._faults:column(number), function(test)
    local row = { test = names.short(self._tests[test]) } ---@type ordo.Row
    for _, label in ipairs(LABELS) do
      local side = self._sides[label]
      row["position_" .. label], row["reason_" .. label] = side.positions[test], side.reasons[test]
      row["seconds_" .. label] = side.ends and side.ends[test]
    end
    return row
  end)
  local made = results.new(rows, self._durations
    and { "test", "position_a", "position_b", "seconds_a", "seconds_b" }
    or { "test", "position_a", "position_b" })
  made._note = self._note
  return made
end

---The tests that run before a fault shows, and then its trigger, each with its reason.
---@param fault? string|integer As for `explain`.
---@param label? "a"|"b" The side; by default the one that finds the fault later.
---@return ordo.Results tests `position`, `test`, the `seconds` at which it ends, and `reason`.
function Why:ahead(fault, label)
  local row = self[fault_number(self, fault)]
  if not row.difference then
    fail("no test detects the fault %s", row.fault)
  end
  label = options.expect(label or row.difference < 0 and "b" or "a", LABELS, "side")
  local side = self._sides[label]
  local made = results.new(lists.map(lists.range(row["position_" .. label]), function(position)
    local test = side.order[position]
    return {
      position = position, test = names.short(self._tests[test]), reason = side.reasons[test],
      seconds = side.ends and side.ends[test],
    }
  end), { "position", "test", side.ends and "seconds" })
  made._note = ("Under %s, up to the first trigger of %s."):format(side.name,
    names.short(row.fault))
  return made
end

---@class ordo.WhyPlotOptions: ordo.FigureStyle
---@field x? "tests"|"seconds" What runs along the bottom; tests by default.
---@field title? string The subject's name by default.

---The two fault-detection curves. `print` draws them in the terminal.
---@param given? ordo.WhyPlotOptions
---@return ordo.Figure
function Why:plot(given)
  -- This is called only for its check that `self` is what ordo.why gave.
  fault_number(self)
  local passed = { title = self._subject }
  for name, value in pairs(options.check(given, PLOT_RULES)) do
    passed[name] = value
  end
  if passed.x == "seconds" then
    passed.durations = self._durations or fail("%s has no durations", self._subject)
  end
  passed.x = nil
  local a, b = self._sides.a, self._sides.b
  return plot.curves({ [a.name] = a.order, [b.name] = b.order }, self._faults, passed)
end

return { why = why }
