local lfs = require "lfs"
local measure = require "bench.measure"
local native = require "bench_native"
local ordo = require "ordo"

---The real matrices and subjects that the benchmarks run on.
---@class bench.inputs
---@field data string A folder that may hold `aga` and `defects4j-m`.
local inputs = {}

---@class bench.Input
---@field name string
---@field coverage ordo.Matrix
---@field subject? ordo.Subject

---@param folder string
---@return string? path
local function found(folder)
  local path = inputs.data .. "/" .. folder
  return lfs.attributes(path, "mode") == "directory" and path or nil
end

---@param corpus string
---@param list bench.Input[]
local function add_first_versions(corpus, list)
  local last_project
  for _, subject in ipairs(ordo.corpus(corpus)) do
    if subject.project ~= last_project then
      local name = subject.project .. " " .. subject.version
      list[#list + 1] = { name = name, coverage = subject:coverage(), subject = subject }
    end
    last_project = subject.project
  end
end

local subjects, matrices

---The first version of each project of Defects4J+M and of `java-releases`.
---@return bench.Input[]
function inputs.subjects()
  if not subjects then
    subjects = {}
    local defects4j = found "defects4j-m"
    if defects4j then
      add_first_versions(defects4j, subjects)
    end
    add_first_versions("java-releases", subjects)
  end
  return subjects
end

---The AGA study's matrices, and those of the subjects.
---@return bench.Input[]
function inputs.matrices()
  if not matrices then
    matrices = {}
    local aga = found "aga"
    if aga then
      for name in lfs.dir(aga) do
        local path = ("%s/%s/state-map.txt"):format(aga, name)
        if lfs.attributes(path) then
          local coverage = ordo.read(path, { format = "lists" })
          matrices[#matrices + 1] = { name = name, coverage = coverage }
        end
      end
    end
    table.sort(matrices, function(left, right) return left.name < right.name end)
    table.move(inputs.subjects(), 1, #inputs.subjects(), #matrices + 1, matrices)
  end
  return matrices
end

---The subject with the most entries.
---@return bench.Input
function inputs.largest()
  local largest = inputs.subjects()[1]
  for _, input in ipairs(inputs.subjects()) do
    local _, _, entries = input.coverage:size()
    local _, _, most = largest.coverage:size()
    if entries > most then
      largest = input
    end
  end
  return largest
end

---@param coverage ordo.Matrix
---@return bench.Plain
function inputs.plain(coverage)
  return native.plain(coverage, coverage:size())
end

---A function that gives a fresh copy of a matrix, which has not been prepared.
---@param coverage ordo.Matrix
---@return fun(): ordo.Matrix
function inputs.copier(coverage)
  local every_test = ordo.arange((coverage:size()))
  return function() return coverage:select { tests = every_test } end
end

---@class bench.ScratchFile
---@field path string

---A file that `write` fills, and that is removed when its variable is closed.
---@param write fun(file: file*)
---@return bench.ScratchFile
function inputs.scratch_file(write)
  local path = os.tmpname()
  local file = assert(io.open(path, "wb"))
  write(file)
  assert(file:close())
  return setmetatable({ path = path }, { __close = function() os.remove(path) end })
end

---An empty folder, which is removed with all that it holds when its variable is closed.
---@return bench.ScratchFile
function inputs.scratch_folder()
  local path = assert(measure.output("mktemp", "-d")):match "[^\n]+"
  local function remove() measure.output("rm", "-r", path) end
  return setmetatable({ path = path }, { __close = remove })
end

---@param file file*
---@param coverage ordo.Matrix
function inputs.write_id_lists(file, coverage)
  for test = 1, coverage:size() do
    file:write(table.concat(coverage:row(test), " "), "\n")
  end
end

---@param coverage ordo.Matrix
---@return bench.ScratchFile
function inputs.as_id_lists(coverage)
  return inputs.scratch_file(function(file) inputs.write_id_lists(file, coverage) end)
end

return inputs
