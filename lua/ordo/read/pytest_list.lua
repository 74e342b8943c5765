---What `pytest --collect-only` prints: node ids with `-q`, and otherwise a tree.
local pytest_list = {}

local FOLDERS = { Dir = true, Package = true }

---Whether the list of node ids is over at this line.
---@param line string
---@return boolean
function pytest_list.ends_at(line)
  return line:find "^%w+/?%d* tests? collected" ~= nil or line:find "^=====" ~= nil
end

---@param input ordo.Source
---@return boolean
function pytest_list.is_tree(input)
  return ("\n" .. input.head):find "\n *<Module [^\n]*>\r?\n" ~= nil
end

---@param input ordo.Source
---@return string[] node_ids
function pytest_list.of_tree(input)
  local tests, open = {}, { { indent = -1, id = "" } }
  for line in input:lines() do
    local indent, kind, name = line:match "^( *)<(%u%a+) (.*)>$"
    if indent then
      while open[#open].indent >= #indent do
        open[#open] = nil
      end
      local parent = open[#open]
      local id = parent.id .. name
      if FOLDERS[kind] then
        -- The top folder is the root, which ids leave out.
        id = #open == 1 and kind == "Dir" and "" or id .. "/"
      elseif kind:find "Function$" or kind:find "Item$" then
        tests[#tests + 1] = id
      else
        id = id .. "::"
      end
      open[#open + 1] = { indent = #indent, id = id }
    end
  end
  return tests
end

return pytest_list
