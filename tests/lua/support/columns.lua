local lists = require "ordo.util.lists"

-- For each unit or fault of a matrix, by its name, the names of the tests that have it.
return function(cells)
  local by_name = {}
  for column, name in ipairs(cells:units()) do
    by_name[name] = lists.pick(cells:tests(), cells:column(column))
  end
  return by_name
end
