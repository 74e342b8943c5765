---The folder from which CTest runs in Ordo's order. CTest starts the test with the largest COST
---first, and takes costs only from a CTestTestfile.cmake. So this folder has one that includes the
---project's tests and then gives each a cost. CTest still obeys DEPENDS and fixtures.
local files = require "ordo.util".files
local lfs = require "lfs"

local folder = {}

local TEST_FILE = [[
subdirs(%s)
if(CTEST_RESOURCE_SPEC_FILE)
  get_filename_component(CTEST_RESOURCE_SPEC_FILE "${CTEST_RESOURCE_SPEC_FILE}"
    ABSOLUTE BASE_DIR %s)
endif()
]]

---@param text string
---@return string
local function quoted(text)
  return '"' .. text:gsub('[\\"$]', "\\%0") .. '"'
end

---The project's settings, less the one that would send CTest back to the build folder.
---@param build string
---@return string
local function settings_of(build)
  for _, name in ipairs { "CTestConfiguration.ini", "DartConfiguration.tcl" } do
    if files.is_file(build .. "/" .. name) then
      return (("\n" .. files.read(build .. "/" .. name)):gsub("\n%s*BuildDirectory:[^\n]*", ""))
    end
  end
  return ""
end

---Writes the folder, or writes it again with another order.
---@param session ordo.Session
---@param build string
---@param names string[] The tests to give a cost, from first to last.
---@return string path
function folder.write(session, build, names)
  local path = session.folder .. "/ctest"
  files.make_folder(path)
  local lines = { TEST_FILE:format(quoted(build), quoted(build)) }
  for place, name in ipairs(names) do
    lines[#lines + 1] =
      ("set_tests_properties(%s PROPERTIES COST %d)\n"):format(quoted(name), #names - place + 1)
  end
  session:write("ctest/CTestTestfile.cmake", table.concat(lines))
  -- CTest would save Ordo's costs as if it had measured them, so they go to a file of their own.
  session:write("ctest/DartConfiguration.tcl",
    ("%s\nCostDataFile: %s/costs\n"):format(settings_of(build), path))
  for _, name in ipairs { "CTestCustom.cmake", "CTestCustom.ctest" } do
    if files.is_file(build .. "/" .. name) then
      session:write("ctest/" .. name, ("include(%s)\n"):format(quoted(build .. "/" .. name)))
    end
  end
  return path
end

---Makes CTest write its logs where it always does, so that `--rerun-failed` finds them.
---@param path string
---@param build string
function folder.share_logs(path, build)
  files.remove(path .. "/Testing")
  files.make_folder(build .. "/Testing")
  assert(lfs.link(build .. "/Testing", path .. "/Testing", true))
end

return folder
