local options = require "ordo.util".options
local orders = require "ordo.data".order
local text = require "ordo.util".text

---Wording for a technique's `explain`, which says why each test stands where it does.
---@class ordo.reasons
local reasons = {}

---A kind of unit that a reason counts apart.
---@class ordo.UnitKind
---@field label string Follows the count, as in "3 in suspect methods".
---@field weights number[]|ordo.Weights By unit; above 0 for those of this kind.

---@class ordo.CoverageReasonOptions
---@field order? ordo.AnyOrder With it, a reason also counts the units that are new: those that no
---earlier test covers. Once nothing is left to cover, a new round starts, as in `additional`.
---@field kinds? ordo.UnitKind[] Counted among the new units, or without an order among all.

---@param units integer[]
---@param kinds ordo.UnitKind[]
---@return string counts Such as " (3 in suspect methods)"; empty if there is none of any kind.
local function counts_by_kind(units, kinds)
  local counts = {}
  for _, kind in ipairs(kinds) do
    local count = 0
    for _, unit in ipairs(units) do
      if kind.weights[unit] > 0 then
        count = count + 1
      end
    end
    if count > 0 then
      table.insert(counts, text.grouped(count) .. " " .. kind.label)
    end
  end
  return counts[1] and (" (%s)"):format(table.concat(counts, ", ")) or ""
end

---Follows an order test by test.
---@param coverage ordo.Matrix
---@return fun(row: integer[]): integer[], integer take Gives the row's new units, and its round.
local function rounds_of(coverage)
  local tests_left, coverable = coverage:column_counts(), 0
  for _, count in ipairs(tests_left) do
    coverable = coverable + math.min(count, 1)
  end
  local covered_in, uncovered, round = {}, coverable, 1
  return function(row)
    if uncovered == 0 then
      uncovered, round = coverable, round + 1
    end
    local new = {}
    for _, unit in ipairs(row) do
      if covered_in[unit] ~= round then
        covered_in[unit] = round
        new[#new + 1] = unit
      end
      tests_left[unit] = tests_left[unit] - 1
      if tests_left[unit] == 0 then
        coverable = coverable - 1
      end
    end
    uncovered = uncovered - #new
    return new, round
  end
end

---What each test covers, in words: "covers 12 statements, 3 new (2 in suspect methods)".
---@param coverage ordo.Matrix
---@param given? ordo.CoverageReasonOptions
---@return string[] reasons By test.
function reasons.coverage(coverage, given)
  given = options.check(given, { order = "order|table", kinds = "table" })
  local unit = options.expect(coverage, "matrix", "the coverage"):about().unit or "unit"
  local order = given.order and orders.new(given.order, coverage)
  local take, worded = rounds_of(coverage), {}
  for position = 1, (coverage:size()) do
    local test = order and order[position] or position
    local row = coverage:row(test)
    if not row[1] then
      worded[test] = "covers nothing"
    elseif order then
      local new, round = take(row)
      worded[test] = ("covers %s, %s new%s%s"):format(text.count(#row, unit), text.grouped(#new),
        round > 1 and " in round " .. round or "", counts_by_kind(new, given.kinds or {}))
    else
      worded[test] = "covers " .. text.count(#row, unit) .. counts_by_kind(row, given.kinds or {})
    end
  end
  return worded
end

---A reason for each test from a format and lists by test, as in
---`reasons.format("failed in %d of %d runs", failures, runs)`.
---@param format string As for `string.format`.
---@param ... any[] A list for each of the format's values.
---@return string[] reasons By test.
function reasons.format(format, ...)
  options.expect(format, "string", "the format")
  local columns, worded = { ... }, {}
  for test = 1, #options.expect(columns[1], "table|userdata", "the values") do
    local values = {}
    for i, column in ipairs(columns) do
      values[i] = column[test]
    end
    worded[test] = format:format(table.unpack(values))
  end
  return worded
end

return reasons
