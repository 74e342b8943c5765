-- Tail probabilities. Each small tail is computed directly, never as 1 minus a large one, so that
-- p-values far below 1e-16 keep their digits.
local distributions = {}

local PRECISION = 1e-16
local TINY = 1e-300
local MAX_TERMS = 100000

---Stirling's series, after shifting the argument to where five terms reach full precision.
---@param x number Positive.
---@return number
local function log_gamma(x)
  local shift = 1.0
  while x < 15 do
    shift, x = shift * x, x + 1
  end
  local r = 1 / (x * x)
  local series = (1 / 12 - r * (1 / 360 - r * (1 / 1260 - r * (1 / 1680 - r / 1188)))) / x
  return (x - 0.5) * math.log(x) - x + 0.5 * math.log(2 * math.pi) + series - math.log(shift)
end

---@param x number
---@return number
local function away_from_zero(x)
  return math.abs(x) < TINY and TINY or x
end

---Evaluates first + a1 / (b1 + a2 / (b2 + ...)) by Lentz's method.
---@param first number
---@param term fun(index: integer): number, number Gives a and b.
---@return number
local function continued_fraction(first, term)
  local value = away_from_zero(first)
  local upper, lower = value, 0.0
  for index = 1, MAX_TERMS do
    local a, b = term(index)
    upper, lower = away_from_zero(b + a / upper), 1 / away_from_zero(b + a * lower)
    value = value * upper * lower
    if math.abs(upper * lower - 1) <= 4 * PRECISION then
      break
    end
  end
  return value
end

---The regularized upper incomplete gamma function.
---@param shape number
---@param x number
---@return number
local function upper_gamma(shape, x)
  if x <= 0 then
    return 1.0
  end
  local scale = math.exp(shape * math.log(x) - x - log_gamma(shape))
  if x >= shape + 1 then
    return scale / continued_fraction(x + 1 - shape, function(index)
      return index * (shape - index), x + 2 * index + 1 - shape
    end)
  end
  local term, sum, index = 1 / shape, 1 / shape, 0
  while term > sum * PRECISION do
    index = index + 1
    term = term * x / (shape + index)
    sum = sum + term
  end
  return 1 - scale * sum
end

---The regularized incomplete beta function.
---@param x number
---@param a number
---@param b number
---@return number
local function beta(x, a, b)
  if x <= 0 then
    return 0.0
  elseif x > (a + 1) / (a + b + 2) then
    return 1 - beta(1 - x, b, a)
  end
  local log_beta = log_gamma(a) + log_gamma(b) - log_gamma(a + b)
  local scale = math.exp(a * math.log(x) + b * math.log(1 - x) - log_beta) / a
  return scale / continued_fraction(1, function(index)
    local m = index // 2
    if index % 2 == 0 then
      return m * (b - m) * x / ((a + index - 1) * (a + index)), 1
    end
    return -(a + m) * (a + b + m) * x / ((a + index - 1) * (a + index)), 1
  end)
end

---P(X > x) under chi-squared.
---@param x number
---@param freedom integer
---@return number
function distributions.chi_squared(x, freedom)
  if x ~= x then
    return x
  end
  return x == math.huge and 0.0 or upper_gamma(freedom / 2, x / 2)
end

---P(X > x) under F.
---@param x number
---@param between integer Degrees of freedom of the numerator.
---@param within integer Those of the denominator.
---@return number
function distributions.f(x, between, within)
  if x ~= x then
    return x
  end
  return beta(within / (within + between * x), within / 2, between / 2)
end

---P(X > z) under the standard normal.
---@param z number
---@return number
function distributions.normal(z)
  local tail = distributions.chi_squared(z * z, 1) / 2
  return z > 0 and tail or 1 - tail
end

---P(X > t) under Student's t.
---@param t number
---@param freedom integer
---@return number
function distributions.t(t, freedom)
  local tail = distributions.f(t * t, 1, freedom) / 2
  return t > 0 and tail or 1 - tail
end

---P(R > q) for the range R of `count` standard normal values: Tukey's studentized range with
---infinite degrees of freedom. Integrates over the largest value by the trapezoid rule.
---@param q number
---@param count integer
---@return number
function distributions.range(q, count)
  local step, sum = 1 / 8, 0.0
  for largest = -8, 8 + q, step do
    local below, far_below = distributions.normal(-largest), distributions.normal(q - largest)
    -- The chance that one of the others is far below, as a sum of positive terms.
    local chance = 0.0
    for near = 0, count - 2 do
      chance = chance + (below - far_below) ^ near * far_below * below ^ (count - 2 - near)
    end
    sum = sum + chance * math.exp(-largest * largest / 2)
  end
  return math.min(1.0, count * sum * step / math.sqrt(2 * math.pi))
end

---The least x from 0 up at which a falling function is at most `level`, by bisection.
---@param tail fun(x: number): number Such as `distributions.normal`.
---@param level number
---@return number
function distributions.critical(tail, level)
  local low, high = 0.0, 1.0
  while tail(high) > level do
    low, high = high, 2 * high
  end
  for _ = 1, 50 do
    local middle = (low + high) / 2
    if tail(middle) > level then
      low = middle
    else
      high = middle
    end
  end
  return high
end

return distributions
