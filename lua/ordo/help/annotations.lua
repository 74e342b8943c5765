local host = require "ordo.core.host"

---Reads the LuaLS annotations in the built-in library's source.
local annotations = {}

---A parameter, result or field.
---@class ordo.DocItem
---@field name string
---@field type string
---@field text string
---@field is_parameter? boolean

---@class ordo.FunctionDoc
---@field text string
---@field parameters ordo.DocItem[]
---@field results ordo.DocItem[]
---@field hidden? boolean

---@class ordo.TypeDoc
---@field name string
---@field text string
---@field parents string[]
---@field alias? string
---@field fields ordo.DocItem[]
---@field methods table<string, ordo.FunctionDoc>

---Splits "fun(a: b): c|d the rest" after the type, which ends at a space outside brackets.
---@param text string
---@return string type
---@return string rest
local function split_type(text)
  local depth = 0
  for position = 1, #text do
    local character = text:sub(position, position)
    depth = depth + (character:find "[({<[]" and 1 or character:find "[])}>]" and -1 or 0)
    local joined = text:sub(position - 1, position + 1):find "^[:|,] " or text:find("^ |", position)
    if character == " " and depth == 0 and not joined then
      return text:sub(1, position - 1), text:sub(position + 1)
    end
  end
  return text, ""
end

---@param tag string
---@param rest string
---@return ordo.DocItem
local function item_of(tag, rest)
  if tag == "return" then
    local type_name, after = split_type(rest)
    local name, text = after:match "^([%l_][%w_]*) ?(.*)"
    return { name = name or "", type = type_name, text = text or after:gsub("^# ?", "") }
  end
  local name, after = rest:match "^(%S+) ?(.*)"
  local type_name, text = split_type(after)
  return { name = name, type = type_name, text = text, is_parameter = tag == "param" }
end

---@class ordo.DocBlock: ordo.FunctionDoc
---@field types ordo.TypeDoc[]

---Parses one run of `---` lines.
---@param lines string[] Without the dashes.
---@return ordo.DocBlock
local function parse_block(lines)
  local block = { text = "", parameters = {}, results = {}, types = {} }
  local described = block ---@type { text: string } What a line of prose belongs to.
  for _, line in ipairs(lines) do
    local tag, rest = line:match "^@(%w+) ?(.*)"
    if not tag then
      local separator = described.text == "" and "" or described == block and "\n" or " "
      described.text = described.text .. separator .. line
    elseif tag == "class" or tag == "alias" then
      local name, after = rest:gsub("^%(exact%) ", ""):match "^([%w_.]+)(.*)"
      local declared = { name = name, text = block.text, parents = {}, fields = {}, methods = {} }
      declared.alias = tag == "alias" and after:match "%S.*" or nil
      for parent in (tag == "class" and after:match "^:(.*)" or ""):gmatch "ordo%.[%w_.]+" do
        table.insert(declared.parents, parent)
      end
      table.insert(block.types, declared)
      described = declared
    elseif tag == "param" or tag == "return" or tag == "field" and block.types[1] then
      local is_public = not (rest:find "^private " or rest:find "^package " or rest:find "^_%a")
      local list = tag == "param" and block.parameters or tag == "return" and block.results
        or block.types[#block.types].fields
      described = item_of(tag, rest)
      list[#list + 1] = is_public and described or nil
    else
      block.hidden = block.hidden or tag == "private" or tag == "package"
    end
  end
  return block
end

---@type table<string, ordo.TypeDoc>?
local types

---By "path:line" of the line that a block stands above.
---@type table<string, ordo.FunctionDoc>
local blocks = {}

---A class may be declared in several files, each of which adds to it.
---@param known? ordo.TypeDoc
---@param more ordo.TypeDoc
---@return ordo.TypeDoc
local function merged(known, more)
  if known then
    known.text = known.text ~= "" and known.text or more.text
    table.move(more.fields, 1, #more.fields, #known.fields + 1, known.fields)
  end
  return known or more
end

---@param path string
---@param declared table<string, ordo.TypeDoc>
local function scan(path, declared)
  local comment, number, class_of = {}, 0, {}
  for line in host.resource(path):gmatch "([^\n]*)\n" do
    number = number + 1
    local annotation = line:match "^%s*%-%-%-(.*)"
    comment[#comment + 1] = annotation
    if not annotation and comment[1] then
      local block = parse_block(comment)
      blocks[path .. ":" .. number], comment = block, {}
      for _, each in ipairs(block.types) do
        declared[each.name] = merged(declared[each.name], each)
        class_of[line:match "^local ([%w_]+) =" or ""] = declared[each.name]
      end
      local owner, method = line:match "^function ([%w_]+):(%a[%w_]*)"
      if class_of[owner] and not block.hidden then
        class_of[owner].methods[method] = block
      end
    end
  end
end

---Every annotated class and alias, by name.
---@return table<string, ordo.TypeDoc>
function annotations.types()
  if not types then
    types = {}
    for _, path in ipairs(host.resources()) do
      if path:find "^lua/ordo/.*%.lua$" then
        scan(path, types)
      end
    end
  end
  return types
end

---@param callable function
---@return ordo.FunctionDoc?
function annotations.of_function(callable)
  annotations.types()
  local place = debug.getinfo(callable, "S")
  return blocks[place.source:gsub("^=%[built in%] ", "lua/") .. ":" .. place.linedefined]
end

return annotations
