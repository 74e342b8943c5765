-- Git repositories for tests.
local files = require "ordo.util.files"
local host = require "support.host"
local process = require "ordo.util.process"

local checkouts = {}

function checkouts.git(folder, ...)
  local outcome = process.run {
    "git", "-C", folder, "-c", "user.name=Fixture", "-c", "user.email=fixture@example.org",
    "-c", "commit.gpgSign=false", ...,
  }
  assert(outcome.ok, outcome.errors)
  return (outcome.output:gsub("\n$", ""))
end

function checkouts.new(name)
  local folder = host.folder() .. "/" .. name
  files.make_folder(folder)
  checkouts.git(folder, "init")
  return folder
end

-- Commits every file, and tags the commit.
function checkouts.commit(folder, tag)
  checkouts.git(folder, "add", "--all")
  checkouts.git(folder, "commit", "--message", tag)
  checkouts.git(folder, "tag", tag)
end

-- The name, size and time of every file and folder, git's own among them.
function checkouts.state(folder)
  return process.run { "find", folder, "-printf", "%p %s %T@\n" }.output
end

return checkouts
