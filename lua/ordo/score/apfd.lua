local core = require "ordo.core.score"
local matrix = require "ordo.data".matrix
local numbered = require "ordo.data".order.numbered

---Scores of an order. Faults that no test detects are left out, and `detection` counts them.
---With none left, a score is nil.
local score = {}

---An order, or the tests' numbers or names in the order that they run.
---@alias ordo.AnyOrder ordo.Order|ordo.Vector|integer[]|string[]

---The average percentage of faults detected, from 0 to 1: higher is earlier.
---@param order ordo.AnyOrder
---@param faults ordo.Matrix Tests by faults.
---@return number? apfd Nil if no test detects any fault.
function score.apfd(order, faults)
  return core.apfd(numbered(order, faults), faults)
end

---The APFD of one order for each of many samples of faults, in one pass over the order.
---@param order ordo.AnyOrder
---@param faults ordo.Matrix Tests by faults.
---@param samples ordo.Matrix|(integer[]|string[])[] Each sample's faults. A matrix, with a row
---per sample, is quicker to use again.
---@return (number|false)[] apfds False for a sample with no detectable fault.
function score.apfds(order, faults, samples)
  if type(samples) == "table" then
    local _, names = matrix.names(faults)
    samples = matrix.new(names and matrix.numbered_rows(samples, names) or samples)
  end
  return core.apfd_of_samples(numbered(order, faults), faults, samples)
end

---Cost-cognisant APFD: the share of faults found, averaged over the time that the suite takes.
---@param order ordo.AnyOrder
---@param faults ordo.Matrix Tests by faults.
---@param costs number[]|ordo.Vector Each test's duration or other cost, in input order.
---@param severities? number[]|ordo.Vector One per fault; equal by default.
---@return number? apfdc Nil also if all costs are zero.
function score.apfdc(order, faults, costs, severities)
  return core.apfdc(numbered(order, faults), faults, costs, severities)
end

---Normalised APFD, for when only the first tests of the order run.
---@param order ordo.AnyOrder
---@param faults ordo.Matrix Tests by faults.
---@param executed integer How many tests run.
---@return number? napfd
function score.napfd(order, faults, executed)
  return core.napfd(numbered(order, faults), faults, executed)
end

---The average percentage of lines covered: APFD with covered units in the place of faults.
---@param order ordo.AnyOrder
---@param coverage ordo.Matrix
---@return number? aplc Nil if nothing is covered.
function score.aplc(order, coverage)
  return core.aplc(numbered(order, coverage), coverage)
end

---The exact mean APFD of a random order. It is 0.5 only if each fault has one trigger.
---@param faults ordo.Matrix Tests by faults.
---@return number? apfd
function score.expected_apfd(faults)
  return core.expected_apfd(faults)
end

---@class ordo.Detection
---@field positions (integer|false)[] For each fault, the position of its first trigger.
---@field first integer? The position of the first test that fails.
---@field detected integer How many faults some test detects.
---@field undetected integer How many are left out of the scores.

---Where an order first detects each fault.
---@param order ordo.AnyOrder
---@param faults ordo.Matrix Tests by faults.
---@return ordo.Detection
function score.detection(order, faults)
  local positions, first, detected = {}, nil, 0
  for fault, position in ipairs(core.positions(numbered(order, faults), faults)) do
    positions[fault] = position > 0 and position
    if position > 0 then
      first, detected = math.min(first or position, position), detected + 1
    end
  end
  local undetected = #positions - detected
  return { positions = positions, first = first, detected = detected, undetected = undetected }
end

---The position of the first test that detects any fault.
---@param order ordo.AnyOrder
---@param faults ordo.Matrix Tests by faults.
---@return integer? position
function score.first_failure(order, faults)
  return score.detection(numbered(order, faults), faults).first
end

return score
