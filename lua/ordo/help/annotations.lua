local host = require "ordo.core.host"
local lists = require "ordo.util".lists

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
    if character:find "[({<[]" then
      depth = depth + 1
    elseif character:find "[])}>]" then
      depth = depth - 1
    end
    local continues = text:find("^[:|,] ", position - 1) or text:find("^ |", position)
    if character == " " and depth == 0 and not continues then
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

---@param tag "class"|"alias"
---@param rest string What follows the tag, such as "ordo.Run: ordo.Parent".
---@param text string The prose above the tag.
---@return ordo.TypeDoc
local function type_of(tag, rest, text)
  local name, after = rest:gsub("^%(exact%) ", ""):match "^([%w_.]+)(.*)"
  local declared = { name = name, text = text, parents = {}, fields = {}, methods = {} }
  if tag == "alias" then
    declared.alias = after:match "%S.*"
  elseif after:find "^:" then
    for parent in after:gmatch "ordo%.[%w_.]+" do
      table.insert(declared.parents, parent)
    end
  end
  return declared
end

---The list of a block that an item with this tag goes into, if it is an item's tag.
---@param block ordo.DocBlock
---@param tag string
---@return ordo.DocItem[]?
local function items_for(block, tag)
  if tag == "param" then
    return block.parameters
  elseif tag == "return" then
    return block.results
  elseif tag == "field" and #block.types > 0 then
    return block.types[#block.types].fields
  end
end

---@param described { text: string }
---@param line string
---@param separator string
local function add_prose(described, line, separator)
  described.text = described.text == "" and line or described.text .. separator .. line
end

---Parses a block, which is a comment of consecutive `---` lines.
---@param lines string[] Without the dashes.
---@return ordo.DocBlock
local function parse_block(lines)
  local block = { text = "", parameters = {}, results = {}, types = {} }
  local described = block ---@type { text: string } What a line of prose belongs to.
  for _, line in ipairs(lines) do
    local tag, rest = line:match "^@(%w+) ?(.*)"
    local items = tag and items_for(block, tag)
    if not tag then
      add_prose(described, line, described == block and "\n" or " ")
    elseif tag == "class" or tag == "alias" then
      described = type_of(tag, rest, block.text)
      table.insert(block.types, described)
    elseif items then
      described = item_of(tag, rest)
      if not (rest:find "^private " or rest:find "^package " or rest:find "^_%a") then
        table.insert(items, described)
      end
    elseif tag == "private" or tag == "package" then
      block.hidden = true
    end
  end
  return block
end

---@type table<string, ordo.TypeDoc>?
local types

---Each block, under the "path:line" of the code that follows it.
---@type table<string, ordo.FunctionDoc>
local blocks = {}

---A class may be declared in several files, each of which adds to it.
---@param known? ordo.TypeDoc
---@param more ordo.TypeDoc
---@return ordo.TypeDoc
local function merged(known, more)
  if known then
    known.text = known.text ~= "" and known.text or more.text
    lists.extend(known.fields, more.fields)
  end
  return known or more
end

---Reads one file's blocks, and adds its types and their methods to `declared`.
---@param path string
---@param declared table<string, ordo.TypeDoc>
local function scan(path, declared)
  local comment, number, class_by_variable = {}, 0, {}
  for line in host.resource(path):gmatch "([^\n]*)\n" do
    number = number + 1
    local annotation = line:match "^%s*%-%-%-(.*)"
    if annotation then
      table.insert(comment, annotation)
    elseif #comment > 0 then
      local block = parse_block(comment)
      blocks[path .. ":" .. number], comment = block, {}
      local variable = line:match "^local ([%w_]+) ="
      for _, each in ipairs(block.types) do
        declared[each.name] = merged(declared[each.name], each)
        if variable then
          class_by_variable[variable] = declared[each.name]
        end
      end
      local owner, method = line:match "^function ([%w_]+):(%a[%w_]*)"
      if class_by_variable[owner] and not block.hidden then
        class_by_variable[owner].methods[method] = block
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
