---Compiles a folder of sources with the JDK that runs the tests.
local fail = require "ordo.util".fail
local files = require "ordo.util".files
local folders = require "ordo.collect.folders"
local jdk = require "ordo.collect.java.jdk"
local process = require "ordo.util".process

local javac = {}

local MOST_MESSAGE_BYTES = 2000

---@param path string
---@return string word For a file of javac's arguments.
local function quoted(path)
  return '"' .. path:gsub('[\\"]', "\\%0") .. '"'
end

---Compiles sources in their own folder and then removes them. The other files in the folder stay,
---and become resources.
---@param job ordo.collect.Job
---@param folder string
---@param class_path string[]
---@param name string Of what is compiled, for messages.
function javac.compile(job, folder, class_path, name)
  local sources, words = {}, {}
  for _, path in ipairs(folders.files(folder)) do
    if path:find "%.java$" then
      sources[#sources + 1] = folder .. "/" .. path
      -- Tests run on the class path, where a module's descriptor has no part.
      if not path:find "module%-info%.java$" then words[#words + 1] = quoted(sources[#sources]) end
    end
  end
  if #words == 0 then fail("there is no .java file in %s", name) end
  local scratch <close> = job.workspace:scratch()
  files.write(scratch.path .. "/sources", table.concat(words, "\n"))
  local command = jdk.javac_command(job.test_jdk, {
    "-g", "-nowarn", "-encoding", job.encoding or "UTF-8", "-d", folder,
    "-cp", table.concat({ folder, table.unpack(class_path) }, ":"),
    "@" .. scratch.path .. "/sources",
  })
  local outcome = process.run(command, { tick = function() job.progress:tick() end })
  if not outcome.ok then
    fail("JDK %d cannot compile %s: try the JDK that it was written for, or another encoding\n%s",
      job.test_jdk.version, name,
      job.workspace:without_paths(outcome.errors):sub(1, MOST_MESSAGE_BYTES))
  end
  for _, source in ipairs(sources) do files.remove(source) end
end

return javac
