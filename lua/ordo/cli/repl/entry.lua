local complete = require "ordo.cli.repl.complete"
local host = require "ordo.core.host"
local text = require "ordo.util".text

---What is typed at the prompt or in a notebook's cell: statements, then perhaps an expression.
local entry = {}

---Makes globals of its caller's locals, which the next entry could not see otherwise.
local function keep_locals()
  for slot = 1, math.maxinteger do
    local name, value = debug.getlocal(2, slot)
    if not name then
      return
    elseif name:find "^[%a_]" then
      _G[name] = value
    end
  end
end

---Where the expression that ends the code starts. A line that could also go on with the statement
---before it, as `- 1` or `(f)()` can, is not one.
---@param code string
---@return integer? position
local function last_expression(code)
  local is_whole = load(code, "", "t")
  for start in code:gmatch "\n()" do
    local position = start --[[@as integer]]
    local rest = code:sub(position)
    if load("return " .. rest, "", "t") and load(code:sub(1, position - 1), "", "t")
      and (not is_whole or load(rest, "", "t") and not rest:find "^%s*%(") then
      return position
    end
  end
end

---Compiles code as an expression, as statements and then an expression, or as statements alone.
---The `(...)()` that it puts after the statements calls the chunk's argument.
---@param code string
---@param name string What errors call it.
---@return function? chunk To be called with `keep_locals`.
---@return string? problem
local function compile(code, name)
  code, name = code:gsub("^=", ""), "=" .. name
  local expression, problem = load("return " .. code, name, "t")
  if expression then
    return expression
  end
  local split = last_expression(code)
  local chunk = split
    and load(code:sub(1, split - 1) .. ";(...)() return " .. code:sub(split), name, "t")
  if chunk then
    return chunk
  end
  local statement, statement_problem = load(code, name, "t")
  if statement then
    -- Nothing may follow a `return`, so code that ends in one runs as it is.
    return load(code .. "\n;(...)()", name, "t") or statement
  end
  -- An unfinished expression is worth waiting for, even if it is no statement.
  if problem and problem:find "<eof>$" then
    return nil, problem
  end
  return nil, statement_problem
end

---Whether more lines could make a whole of what is not yet one.
---@param code string
---@return boolean
function entry.is_unfinished(code)
  -- The line break ends an open string, which is then an error and not worth waiting for.
  local chunk, problem = compile(code .. "\n", "")
  return not chunk and (problem or ""):find "<eof>$" ~= nil
end

---@param code string A name whose value is nil.
---@return string
local function spelling_hint(code)
  local nearest = code:find "^[%a_][%w_.%[%]]*$" and code ~= "nil"
    and text.nearest(complete.choices(code))
  return nearest and (" (did you mean '%s'?)"):format(nearest) or ""
end

---Runs an entry, and keeps its first value as `_`.
---@param code string
---@param name string What errors call it.
---@return { n: integer, [integer]: any } values
---@return string hint What to print after them.
function entry.evaluate(code, name)
  local chunk, problem = compile(code, name)
  local values = table.pack((chunk or host.fail(problem --[[@as string]]))(keep_locals))
  if values.n > 0 then
    rawset(_G, "_", values[1])
  end
  if values.n > 0 and values[1] == nil then
    return values, spelling_hint(code)
  end
  return values, ""
end

---Adds the globals `help` and `show`, unless a script has its own.
---@param show function
function entry.add_globals(show)
  rawset(_G, "help", rawget(_G, "help") or require "ordo".help)
  rawset(_G, "show", rawget(_G, "show") or show)
end

return entry
