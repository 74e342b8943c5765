-- The real inputs beside the checkout. They are other people's, so not every machine has them.
local files = require "ordo.util.files"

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
  local header, rows = nil, {}
  for line in files.read(shared.path(relative)):gmatch "[^\r\n]+" do
    local row, column = {}, 0
    for cell in (line .. "\t"):gmatch "([^\t]*)\t" do
      column = column + 1
      row[header and header[column] or column] = cell
    end
    rows[#rows + 1] = header and row
    header = header or row
  end
  return rows
end

return shared
