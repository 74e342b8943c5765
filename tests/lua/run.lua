-- Runs busted inside the executable, so that the specs test what users run.
-- Busted forgets modules between files; these are loaded first and so are shared by all.
for _, path in ipairs(require "ordo.core.host".resources()) do
  local module = path:match "^lua/(ordo/.*)%.lua$"
  if module then
    require((module:gsub("/init$", ""):gsub("/", ".")))
  end
end
require "support.host"

table.insert(arg, 1, "--helper=support.needs")
require "busted.runner" { standalone = false, output = "support.summary" }
