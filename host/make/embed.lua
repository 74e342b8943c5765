-- Prints the C source of the tables in host/embedded.h. Usage: embed.lua BINDING... -- FILE...

---The name that a file is required by, if it is Lua: Ordo's own, or a library of the system's.
---@param path string
---@return string? module
local function module_name(path)
  local name = path:match "^lua/(.*)%.lua$" or path:match "^/.*/([^/]*)%.lua$"
  return name and (name:gsub("/init$", ""):gsub("/", "."))
end

local ESCAPES = {}
for code = 0, 255 do
  ESCAPES[string.char(code)] = ("\\%03o"):format(code)
end
-- The literal is broken at each line's end, which keeps the lines of C short.
ESCAPES["\n"] = '\\n"\n"'

---@param bytes string
---@return string literal
local function c_string(bytes)
  return '"' .. bytes:gsub('[^%w !#-/:->@[%]-~]', ESCAPES) .. '"'
end

local bindings, files = {}, {}
local list = bindings
for _, word in ipairs(arg) do
  if word == "--" then
    list = files
  else
    list[#list + 1] = word
  end
end

print '#include "embedded.h"'
for _, name in ipairs(bindings) do
  print(("int luaopen_ordo_core_%s(lua_State *L);"):format(name))
end
print "const luaL_Reg ordo_bindings[] = {"
for _, name in ipairs(bindings) do
  print(('{"ordo.core.%s", luaopen_ordo_core_%s},'):format(name, name))
end
print "{NULL, NULL}};\nconst ordo_embedded_file ordo_embedded_files[] = {"
for _, path in ipairs(files) do
  local file <close> = assert(io.open(path, "rb"))
  local bytes, module = file:read "a", module_name(path)
  -- The system's libraries are listed under lua/ too, so that no path of this machine is kept.
  local shown = path:gsub("^/.*/", "lua/")
  local chunk_name = "=[built in] " .. shown:match "/(.*)"
  local compiled = module and string.dump(assert(load(bytes, chunk_name, "t")))
  print(("{%s, %s, %s, %d, %s, %d},"):format(c_string(shown), module and c_string(module) or "NULL",
    c_string(bytes), #bytes, c_string(compiled or ""), #(compiled or "")))
end
print "{0}};"
