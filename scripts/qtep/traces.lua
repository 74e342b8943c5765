-- RQ4's rule (section 5.3): a production class or method is buggy if a failure trace names it.

---Adds a trace's production code to `buggy`, and says whether it has any.
---@alias qtep.TraceReader fun(trace: string, buggy: qtep.Choice): boolean

---Coverage tools write a nested class with a dot or a dollar, and a constructor under either name.
---@param class string
---@param method string
---@return string class
---@return string method
local function spelling(class, method)
  class = class:gsub("%$", ".")
  return class, class .. "#" .. (method == class:match "[^.]*$" and "<init>" or method)
end

---@param program qtep.Code
---@return fun(class: string): { method: string, line: integer? }[] units_of
local function units_by_class(program)
  local names, known = program.coverage:units(), {}
  return function(class)
    if not known[class] then
      known[class] = {}
      local units = program.class.places:eq(program.class.place_of[class]):nonzero()
      for _, unit in ipairs(units) do
        local method = program.method.names[program.method.places[unit]]
        if method then
          local line = tonumber(names[unit]:match ":(%d+)$")
          table.insert(known[class], { method = method, line = line })
        end
      end
    end
    return known[class]
  end
end

---A frame names its class and method. Lines tell overloads apart, where the coverage has them.
---@param program qtep.Code
---@return qtep.TraceReader
local function java_reader(program)
  local class_named, units_of = {}, units_by_class(program)
  for _, class in ipairs(program.class.names) do
    class_named[spelling(class, "")] = class
  end
  return function(trace, buggy)
    local found = false
    for owner, name, place in trace:gmatch "%sat ([^%s(]+)%.([^%s(.]+)(%b())" do
      local spelt, method = spelling(owner:gsub(".*/", ""), name)
      local class, line = class_named[spelt], tonumber(place:match ":(%d+)")
      if class then
        buggy.class[class], found = true, true
        for _, unit in ipairs(units_of(class)) do
          if (unit.line or line) == line then
            local _, own_method = spelling(class, unit.method:match "#([^(]*)")
            if own_method == method then
              buggy.method[unit.method] = true
            end
          end
        end
      end
    end
    return found
  end
end

---@param units { method: string, line: integer? }[]
---@param line? number
---@return string? method That of the last statement to start on or before the line.
local function method_before(units, line)
  local nearest = { line = 0 }
  for _, unit in ipairs(units) do
    if unit.line and unit.line > nearest.line and unit.line <= line then
      nearest = unit
    end
  end
  return nearest.method
end

---In Python a file stands for a class, and a frame may name any line of a statement.
---@param program qtep.Code
---@return qtep.TraceReader
local function python_reader(program)
  local units_of = units_by_class(program)
  return function(trace, buggy)
    local found = false
    for file, line, name in trace:gmatch 'File "([^"\n]+)", line (%d+), in (%S+)' do
      local path = file ---@type string?
      while path and not program.class.place_of[path] do
        path = path:match "/(.*)"
      end
      if path then
        buggy.class[path], found = true, true
        local method = name ~= "<module>" and method_before(units_of(path), tonumber(line))
        if method then
          buggy.method[method] = true
        end
      end
    end
    return found
  end
end

---@param program qtep.Code
---@param traces string[] Of Java or Python.
---@return qtep.Choice buggy
---@return integer frameless How many traces pass through no production code.
return function(program, traces)
  local buggy, frameless = { class = {}, method = {} }, 0
  local as_java, as_python = java_reader(program), python_reader(program)
  for _, trace in ipairs(traces) do
    frameless = frameless + ((as_java(trace, buggy) or as_python(trace, buggy)) and 0 or 1)
  end
  return buggy, frameless
end
