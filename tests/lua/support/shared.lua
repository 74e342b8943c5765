-- The real inputs beside the checkout. They are other people's, so not every machine has them.
local files = require "ordo.util.files"
local lists = require "ordo.util.lists"

local shared = {}

function shared.path(relative)
  return "../shared/data/" .. relative
end

-- Declares a group of tests that read the real inputs.
function shared.describe(name, body)
  require "busted".describe(name .. " #needs:shared", body)
end

-- The rows of a file of tab-separated values, each a table by column name.
function shared.tsv(relative)
  local lines = {}
  for line in files.read(shared.path(relative)):gmatch "[^\r\n]+" do
    local cells = {}
    for cell in (line .. "\t"):gmatch "([^\t]*)\t" do
      table.insert(cells, cell)
    end
    table.insert(lines, cells)
  end
  local header = table.remove(lines, 1)
  return lists.map(lines, function(cells)
    local row = {}
    for column, cell in ipairs(cells) do
      row[header[column] or column] = cell
    end
    return row
  end)
end

return shared
