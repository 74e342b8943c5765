local complete = require "ordo.cli.repl.complete"
local entry = require "ordo.cli.repl.entry"
local files = require "ordo.util".files
local json = require "ordo.util".json
local look_up = require "ordo.cli.repl.look_up"
local script = require "ordo.cli.script"
local show = require "ordo.cli.repl.show"
local text = require "ordo.util".text

---The REPL behind host/python/ordo_kernel.py, which sends a line of JSON for each request. Answers
---go to standard output after the request's `mark`, so that they keep their place among prints.
local notebook = {}

-- A table of results also has a heading, a rule and a note.
local COLUMNS, MOST_ROWS = 100, show.MOST_LINES - 5

local mark ---@type string? That of the request being answered.

---@param message table
local function send(message)
  io.stdout:write(mark --[[@as string]], json.encode(json.object(message)), "\n"):flush()
end

---@param values { n: integer, [integer]: any }
---@param most_rows? integer
---@return table<string, string> forms By media type.
local function forms_of(values, most_rows)
  local value = values[1]
  local kind = values.n == 1 and (debug.getmetatable(value) or {}).__name
  if kind == "ordo.Figure" then
    return { ["image/svg+xml"] = value:svg(), ["text/plain"] = value:text() }
  elseif kind == "ordo.Results" then
    local is_cut = most_rows and #value > most_rows
    local shown = is_cut and value:head(most_rows) or value
    local note = is_cut and ("The first %d of %s: show(_) gives them all."):format(most_rows,
      text.count(#value, "row")) or ""
    return { ["text/html"] = shown:html() .. note, ["text/plain"] = shown:text() .. note }
  end
  return {
    ["text/plain"] = most_rows and show.fitted(values, { columns = COLUMNS })
      or show.values(values, COLUMNS),
  }
end

---@type table<string, fun(code: string): table>
local ANSWERS = {
  execute = function(code)
    local values, hint = entry.evaluate(code, "cell")
    local forms = values.n > 0 and forms_of(values, MOST_ROWS) or nil
    if forms then
      forms["text/plain"] = forms["text/plain"] .. hint
    end
    return { result = forms }
  end,
  complete = function(typed)
    local _, matches = complete.at_end(typed)
    return { word = complete.choices(typed), matches = matches }
  end,
  help = function(path)
    local value = look_up(path)
    if value ~= nil then
      require "ordo".help(value)
    end
    return {}
  end,
  check = function(code) return { unfinished = entry.is_unfinished(code) } end,
}

---@param requests file*
---@return table? answer Nil at the end of the requests.
local function answer_next(requests)
  local line, problem = requests:read()
  if not line then
    return problem and {}
  end
  local request = assert(json.decode_object(line))
  mark = request.mark
  return ANSWERS[request.ask](request.code)
end

---@param path string Where the requests come from.
function notebook.serve(path)
  local requests <close> = files.open(path, "rb")
  io.stdout:setvbuf "line"
  entry.add_globals(function(...) send { display = forms_of(table.pack(...)) } end)
  repeat
    -- An interrupt can also come between requests, and then there is nobody to tell.
    local succeeded, outcome = xpcall(answer_next, script.explain, requests)
    if mark then
      send(succeeded and outcome or { error = tostring(outcome) })
      mark = nil
    end
  until succeeded and not outcome
end

return notebook
