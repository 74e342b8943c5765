---The JDKs at hand, and running a JVM.
local fail = require "ordo.util".fail
local files = require "ordo.util".files
local lists = require "ordo.util".lists
local process = require "ordo.util".process

---@class ordo.collect.Jdk
---@field java string
---@field javac string
---@field version integer The feature release: 8, 11, 17...

local jdk = {}

-- These flags suit a JVM that lives for only seconds.
local QUICK = { "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-XX:-UsePerfData", "-Xshare:auto" }

---@param home string? Without it, the programs on the PATH.
---@return ordo.collect.Jdk?
local function probe(home)
  local prefix = home and home .. "/bin/" or ""
  local java, javac = process.find(prefix .. "java"), process.find(prefix .. "javac")
  if not (java and javac) then return nil end
  local banner = process.run({ java, "-version" }).errors
  local version = banner:match 'version "1%.(%d+)' or banner:match 'version "(%d+)'
  return version and { java = java, javac = javac, version = tonumber(version) }
end

---The given JDKs, then the system's.
---@param homes string[]
---@return ordo.collect.Jdk[]
function jdk.find(homes)
  local found = {}
  for _, home in ipairs(homes) do
    found[#found + 1] = probe(home)
      or fail("%s is not a JDK: --java takes the folder that holds bin/java and bin/javac", home)
  end
  local system_home = os.getenv "JAVA_HOME"
  local of_system = system_home and system_home ~= "" and probe(system_home) or probe(nil)
  if of_system then table.insert(found, of_system) end
  if #found == 0 then
    fail("no JDK found: install one (on Debian, default-jdk) or pass its folder as --java HOME")
  end
  return found
end

---@param jdks ordo.collect.Jdk[]
---@param version integer? Without it, the first.
---@return ordo.collect.Jdk
function jdk.for_tests(jdks, version)
  for _, candidate in ipairs(jdks) do
    if candidate.version == (version or candidate.version) then
      return candidate.version >= 8 and candidate
        or fail("Java %d is too old: use 8 or later", candidate.version)
    end
  end
  return fail("the recipe needs JDK %d: install it and pass its folder as --java HOME", version)
end

---@param jdks ordo.collect.Jdk[]
---@return ordo.collect.Jdk
function jdk.for_tools(jdks)
  for _, candidate in ipairs(jdks) do
    if candidate.version >= 11 then return candidate end
  end
  return fail("PIT and SpotBugs need JDK 11 or later: add one with a second --java HOME")
end

---@param chosen ordo.collect.Jdk
---@return string home
function jdk.home(chosen)
  return (files.absolute(chosen.javac):gsub("/bin/javac$", ""))
end

---@param chosen ordo.collect.Jdk
---@param class_path string[]
---@param arguments string[] Flags, the main class and its arguments.
---@return string[] command
function jdk.command(chosen, class_path, arguments)
  return lists.joined({ chosen.java, "-cp", table.concat(class_path, ":") }, QUICK, arguments)
end

---@param chosen ordo.collect.Jdk
---@param arguments string[]
---@return string[] command
function jdk.javac_command(chosen, arguments)
  local for_its_jvm = lists.map(QUICK, function(flag) return "-J" .. flag end)
  return lists.joined({ chosen.javac }, for_its_jvm, arguments)
end

return jdk
