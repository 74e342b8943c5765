---Vectors: lists of numbers that C holds, and works on whole. The methods are in C, and have the
---names of PyTorch and NumPy.
local core = require "ordo.core.vector"
local lists = require "ordo.util".lists
local options = require "ordo.util".options
local text = require "ordo.util".text

local vector = {}

---A vector, a list of the same length, or one value that stands for every item.
---@alias ordo.Operand ordo.Vector|number[]|boolean[]|number|boolean

---Places in a vector: their indices, or a mask that is true at each.
---@alias ordo.Places ordo.Vector|ordo.Order|integer[]|boolean[]

---What settles a tie: another vector of the same length, or an order, whose earlier test wins.
---@alias ordo.TieKey ordo.Vector|number[]|ordo.Order|nil

---A vector with a finite number, 0 or more, for each unit.
---@alias ordo.Weights ordo.Vector

---@alias ordo.Unary fun(self, out?: ordo.Vector): ordo.Vector
---@alias ordo.Binary fun(self, other: ordo.Operand, out?: ordo.Vector): ordo.Vector
---@alias ordo.Ternary fun(self, a: ordo.Operand?, b: ordo.Operand?, out?: ordo.Vector): ordo.Vector

---A fixed number of floats, integers or booleans. One of booleans is a mask. It indexes, iterates
---and prints like a list. NaN stands for "no value": arithmetic keeps it, reductions pass over it,
---and sorts put it last.
---
---A method that works item by item gives a new vector, or writes to the vector `out`. With an
---underscore, as in `v:add_(1)`, it changes the vector itself. docs/vectors.md has examples.
---@class ordo.Vector
---@field [integer] any
---@field [string] function
---@field add ordo.Binary Also `+`.
---@field sub ordo.Binary Also `-`.
---@field mul ordo.Binary Also `*`.
---@field div ordo.Binary Also `/`.
---@field floor_divide ordo.Binary Also `//`.
---@field remainder ordo.Binary Also `%`.
---@field pow ordo.Binary Also `^`.
---@field addcmul ordo.Ternary Adds `a` times `b`.
---@field neg ordo.Unary Also `-v`.
---@field abs ordo.Unary
---@field sqrt ordo.Unary
---@field exp ordo.Unary
---@field log ordo.Unary The natural logarithm.
---@field floor ordo.Unary
---@field ceil ordo.Unary
---@field minimum ordo.Binary The smaller of each two items.
---@field maximum ordo.Binary The larger of each two items.
---@field clamp ordo.Ternary Keeps each item from `a` to `b`. Either may be nil.
---@field gt ordo.Binary A mask of the items that are greater.
---@field ge ordo.Binary Greater or equal.
---@field lt ordo.Binary Less.
---@field le ordo.Binary Less or equal.
---@field eq ordo.Binary Equal. `==` compares two whole vectors.
---@field ne ordo.Binary Not equal.
---@field logical_and ordo.Binary Also `&`. A number is true unless it is 0 or NaN.
---@field logical_or ordo.Binary Also `|`.
---@field logical_xor ordo.Binary Also `~`.
---@field logical_not ordo.Unary Also `~v`.
---@field isnan ordo.Unary
---@field nan_to_num fun(self, value?: ordo.Operand, out?: ordo.Vector): ordo.Vector Replaces NaN,
---by 0 unless a value is given.
---@field masked_fill ordo.Ternary Has `b` where the mask `a` is true.
---@field copy_ fun(self, other: ordo.Operand): ordo.Vector Takes on the other's items.
---@field fill_ fun(self, value: number|boolean): ordo.Vector
---@field sum fun(self): number Added from first to last. A mask gives a count.
---@field mean fun(self): number
---@field dot fun(self, other: ordo.Vector|number[]): number
---@field cumsum ordo.Unary The running sums.
---@field max fun(self): number Nil if there is no value, as for `min`, `mean` and `argmax`.
---@field min fun(self): number
---@field argmax fun(self, ...: ordo.TieKey): integer, any The index of the largest item, and the
---item. A tie goes to the largest in each further key in turn, and then to the lowest index.
---@field argmin fun(self, ...: ordo.TieKey): integer, any The same for the smallest.
---@field argsort fun(self, descending?: boolean, ...: ordo.TieKey): ordo.Vector The indices in
---sorted order. Ties are settled by the further keys, in the same direction, and then by index.
---@field sort fun(self, descending?: boolean): ordo.Vector A sorted copy.
---@field any fun(self): boolean
---@field all fun(self): boolean
---@field count_nonzero fun(self): integer
---@field nonzero fun(self): ordo.Vector The indices of the items that are true.
---@field take fun(self, places: ordo.Places, out?: ordo.Vector): ordo.Vector Also `v[places]`.
---@field put_ fun(self, places: ordo.Places, values: ordo.Operand): ordo.Vector Also
---`v[places] = values`.
---@field index_add_ fun(self, places: ordo.Places, values: ordo.Operand): ordo.Vector Adds at the
---places, as often as each is listed.
---@field slice fun(self, first: integer, last?: integer): ordo.Vector A copy of a stretch.
---@field flip fun(self): ordo.Vector A copy in reverse.
---@field cat fun(self, ...: ordo.Vector|number[]): ordo.Vector A copy with others appended.
---@field clone fun(self): ordo.Vector
---@field tolist fun(self): any[] A plain table.
---@operator len: integer
---@operator add(any): ordo.Vector
---@operator sub(any): ordo.Vector
---@operator mul(any): ordo.Vector
---@operator div(any): ordo.Vector
---@operator idiv(any): ordo.Vector
---@operator mod(any): ordo.Vector
---@operator pow(any): ordo.Vector
---@operator band(any): ordo.Vector
---@operator bor(any): ordo.Vector
---@operator bxor(any): ordo.Vector
---@operator unm: ordo.Vector
---@operator bnot: ordo.Vector
local Vector = core.methods

local metatable = core.metatable
-- For Tab completion, which cannot look inside an __index function.
metatable.__methods = Vector

-- PyTorch has these only in the form given here, and `where` is `ordo.where`.
local where = Vector.where
core.methods.fill_ = Vector.copy_
core.methods.copy, core.methods.where, core.methods.where_ = nil, nil, nil

metatable.__add, metatable.__sub, metatable.__div = Vector.add, Vector.sub, Vector.div
metatable.__idiv, metatable.__mod = Vector.floor_divide, Vector.remainder
metatable.__pow = Vector.pow
metatable.__band, metatable.__bor = Vector.logical_and, Vector.logical_or
metatable.__bxor = Vector.logical_xor

local multiply = Vector.mul

function metatable.__mul(left, right)
  if getmetatable(right) == "ordo.Matrix" then
    return core.vector_times_matrix(left, right)
  end
  return multiply(left, right)
end

-- Lua passes the operand of a unary operator twice, and the second would be taken for `out`.
function metatable.__unm(self)
  return self:neg()
end

function metatable.__bnot(self)
  return self:logical_not()
end

function metatable.__eq(left, right)
  return getmetatable(left) == getmetatable(right) and lists.equal(left, right)
end

metatable.__pairs = ipairs

local SHOWN_AT_EACH_END = 5

---@param item number|boolean
---@return string
local function shown(item)
  return math.type(item) == "float" and ("%.6g"):format(item) or tostring(item)
end

---@param self ordo.Vector
---@return string
function metatable.__tostring(self)
  local function items(first, last)
    return table.concat(lists.map(self:slice(first, last), shown), ", ")
  end
  if #self == 0 then
    return "{}"
  elseif #self <= 4 * SHOWN_AT_EACH_END then
    return ("{ %s }"):format(items(1))
  end
  return ("{ %s, ..., %s } (%s)"):format(items(1, SHOWN_AT_EACH_END),
    items(#self - SHOWN_AT_EACH_END + 1), text.count(#self, "item"))
end

---Makes a vector from a list of numbers or booleans, an order or another vector. Among numbers,
---false becomes NaN.
---@param items number[]|boolean[]|(number|false)[]|ordo.Order|ordo.Vector
---@return ordo.Vector
function vector.new(items)
  return Vector.clone(items)
end

---A vector with one value at every place.
---@param length integer
---@param value number|boolean
---@return ordo.Vector
function vector.full(length, value)
  return core.full(length, value)
end

---A vector of zeros.
---@param length integer
---@return ordo.Vector
function vector.zeros(length)
  return core.full(length, 0)
end

---A vector of ones.
---@param length integer
---@return ordo.Vector
function vector.ones(length)
  return core.full(length, 1)
end

---A vector of the numbers from 1 to `length`.
---@param length integer
---@return ordo.Vector
function vector.arange(length)
  return core.arange(length)
end

---Chooses item by item: from `if_true` where the mask is true, and elsewhere from `if_false`.
---@param mask ordo.Vector|boolean[]
---@param if_true ordo.Operand
---@param if_false ordo.Operand
---@param out? ordo.Vector Where to write the result.
---@return ordo.Vector
function vector.where(mask, if_true, if_false, out)
  return where(options.expect(mask, "table", "the mask"), if_true, if_false, out)
end

return vector
