---The value of the expression at the end of what was typed, for Tab and for help. It follows
---fields, and calls only what reads a corpus or a subject, so it has no effect and is quick.
local lists = require "ordo.util".lists
local lpeg = require "lpeg"

local C, Cg, Ct, P, R, S, V = lpeg.C, lpeg.Cg, lpeg.Ct, lpeg.P, lpeg.R, lpeg.S, lpeg.V

---The methods that may be called, by type.
local GETTERS = {
  ["ordo.Corpus"] = lists.set { "find" },
  ["ordo.Subject"] = lists.set {
    "change", "class", "coverage", "faults", "history", "method", "metrics", "run", "test", "view",
    "warnings",
  },
}

local space = S " \t" ^ 0
local name = (R("az", "AZ") + "_") * (R("az", "AZ", "09") + "_") ^ 0
local quoted = '"' * (1 - P '"') ^ 0 * '"' + "'" * (1 - P "'") ^ 0 * "'"
-- No parentheses and no brackets, so that working the arguments out can run no function or loop.
local braced = P { "{" * (quoted + V(1) + (1 - S "{}()[]\"'")) ^ 0 * "}" }
local arguments = space
  * (C(quoted + braced) + "(" * C((quoted + braced + (1 - S "{}()[]\"'")) ^ 0) * ")")
local step = Ct(":" * Cg(name, "method") * Cg(arguments, "arguments"))
  + Ct("." * Cg(name, "key") * Cg(arguments, "arguments") ^ -1)
  + Ct("[" * Cg(R "09" ^ 1 / tonumber, "key") * "]")
local chain = Ct(Ct(Cg(name, "key")) * step ^ 0) * space * -1
local LAST_CHAIN = P { chain + (S ".:" ^ -1 * name + 1) * V(1) }

---@param value any
---@param taken { key: any, method: string?, arguments: string? }
---@return any
local function follow(value, taken)
  if not taken.arguments then
    return value[taken.key]
  end
  local given = table.pack(load("return " .. taken.arguments, "", "t", {})())
  local getters = GETTERS[(debug.getmetatable(value) or {}).__name] or {}
  if getters[taken.method] then
    return value[taken.method](value, table.unpack(given, 1, given.n))
  elseif taken.key and value[taken.key] == require "ordo".corpus then
    return value[taken.key](given[1])
  end
end

---@param typed string Such as `x = corpus[1]:coverage()`.
---@return any value Nil if it cannot be found out.
return function(typed)
  local steps = LAST_CHAIN:match(typed)
  if not steps then
    return nil
  end
  local value = _G ---@type any
  for _, taken in ipairs(steps) do
    local found, next_value = pcall(follow, value, taken)
    if not found then
      return nil
    end
    value = next_value
  end
  return value
end
