-- Damages each fixture at random. A reader may accept the result or refuse it, but a refusal must
-- name the file: any other error is a bug. ORDO_MUTATIONS=100000 and ORDO_SEED=N go further.
local facts_of = require "ordo.read.facts"
local files = require "ordo.util.files"
local host = require "support.host"
local lists = require "ordo.util.lists"
local ordo = require "ordo"
local reading = require "ordo.read.reading"
local reports = require "support.reports"

local ROUNDS = tonumber(os.getenv "ORDO_MUTATIONS") or 100
local SEED = tonumber(os.getenv "ORDO_SEED") or 1
local TOKENS = {
  ",", ";", "\t", '"', "'", "\n", "\r", "\0", "\255", "(", ")", "[", "]", "{", "}", "<", ">", "#",
  ":", "::", "|", "$", "%", "%s", "@", "/", "\\", " ", ".", "-", "-1", "0", "1e999", "0.5", "null",
  "99999999999999999999", "[]", "{}", '""',
}

local function replace_after(text, position, pattern, replacement)
  return text:sub(1, position) .. text:sub(position + 1):gsub(pattern, function()
    return replacement
  end, 1)
end

local EDITS = {
  function(text, first, last) return text:sub(1, first - 1) .. text:sub(last + 1) end,
  function(text, first, last) return text:sub(1, last) .. text:sub(first) end,
  function(text, first) return text:sub(1, first) end,
  function(text, first, _, token) return text:sub(1, first) .. token .. text:sub(first + 1) end,
  -- These keep the syntax whole, and so reach what lies behind the parser.
  function(text, first, _, token)
    return replace_after(text, first, "[%w_.]+", token)
  end,
  function(text, first, _, token)
    return replace_after(text, first, ': %b""', ": " .. token)
  end,
  function(text, first, _, token) return replace_after(text, first, ": %b{}", ": " .. token) end,
  function(text, first) return replace_after(text, first, " %a+=(['\"]).-%1", "") end,
  function(text, first) return replace_after(text, first, "\n[^\n]*", "") end,
}

local function damaged(text, rng)
  for _ = 1, rng:integer(1, 3) do
    local first = rng:integer(1, #text + 1)
    text = EDITS[rng:integer(1, #EDITS)](text, first, first + rng:integer(0, 20),
      TOKENS[rng:integer(1, #TOKENS)])
  end
  return text
end

local function write(path, text)
  os.remove(path)
  local file <close> = files.open(path, "wb")
  file:write(text)
end

local function try(folder, name, main, rng)
  local original = files.read(folder .. "/" .. name)
  local format = name == "suite.csv" and "names" or reading.of(folder .. "/" .. main).format
  for round = 1, ROUNDS do
    local text = damaged(original, rng)
    write(folder .. "/" .. name, text)
    local options = { format = round % 2 == 0 and format or nil }
    local ok, problem = pcall(function() facts_of(reading.of(folder .. "/" .. main, options)) end)
    assert(ok or problem:find(folder, 1, true), ("%s\non %q"):format(problem, text))
  end
  write(folder .. "/" .. name, original)
end

describe("a damaged", function()
  local MAIN = { gzoltar = "matrix.txt", major = "killMap.csv" }
  for _, group in ipairs { "", "gzoltar", "major" } do
    local names = lists.filter(files.list(reports.path(group)), function(name)
      return not MAIN[name]
    end)
    for _, name in ipairs(names) do
      it(name .. " is read or refused by name", function()
        local folder = host.folder()
        -- A report that is made of several files needs them all.
        local needed = MAIN[group] and names or { name }
        for _, each in ipairs(needed) do
          write(folder .. "/" .. each, files.read(reports.path(group .. "/" .. each)))
        end
        try(folder, name, MAIN[group] or name, ordo.rng(SEED, name))
      end)
    end
  end

  for _, name in ipairs(files.list "tests/fuzz/inputs/reports") do
    it(name .. " of the fuzzer's is read or refused by name", function()
      local copy = host.file(name, files.read("tests/fuzz/inputs/reports/" .. name))
      try((files.split(copy)), name, name, ordo.rng(SEED, name))
    end)
  end
end)
