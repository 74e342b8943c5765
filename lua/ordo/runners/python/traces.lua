---Reads the matrices that the plugin's tracing.py wrote, one for each process.
local files = require "ordo.util".files
local reading = require "ordo.read".reading

local traces = {}

---@class ordo.PythonTrace
---@field cells ordo.Matrix
---@field contexts string[] For each row `test<TAB>NAME`, or the name of another context.
---@field columns string[]

---@param path string
---@return string[]
local function entries(path)
  local found = {}
  for entry in files.read(path):gmatch "([^\0]*)\0" do
    found[#found + 1] = entry
  end
  return found
end

---@param session ordo.Session
---@return string[]? paths The project's files that pytest has loaded, once it has collected.
function traces.loaded_files(session)
  local path = session.folder .. "/loaded"
  return files.is_file(path) and entries(path) or nil
end

---The plugin's files are named after the key of the question that it asked, and its process.
---@param session ordo.Session
---@param file string
---@return ordo.Listing
function traces.listing_of(session, file)
  return session.plan_of[file:match "^%x+"].listing
end

---@param session ordo.Session
---@return ordo.PythonTrace[]
function traces.read(session)
  if session.traces then
    return session.traces
  end
  local found, folder = {}, session.folder .. "/coverage/"
  for _, file in ipairs(files.list(folder)) do
    -- The plugin writes this file last.
    local stem = file:match "^(.*)%.contexts$"
    if stem then
      local tests, contexts = traces.listing_of(session, file).tests, entries(folder .. file)
      for row, context in ipairs(contexts) do
        contexts[row] = context:find "^%d" and "test\t" .. tests[tonumber(context) + 1] or context
      end
      local cells = reading.of(folder .. stem .. ".rows", { format = "lists" }).value
      found[#found + 1] =
        { cells = cells, contexts = contexts, columns = entries(folder .. stem .. ".columns") }
    end
  end
  session.traces = found
  return found
end

return traces
