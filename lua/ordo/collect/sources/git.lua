---Commits of a Maven or Python project. The user's repository is only read: each commit is checked
---out in a scratch clone.
local fail = require "ordo.util".fail
local files = require "ordo.util".files
local java = require "ordo.collect.java"
local lists = require "ordo.util".lists
local process = require "ordo.util".process
local python = require "ordo.collect.python"

---@class ordo.collect.Request
---@field repository string? The top of a git checkout, or a bare repository.
---@field subfolder string? Where the project is in it: "" or a path that ends in a slash.

---@class ordo.collect.Commit
---@field id string
---@field version string Its tag if it was named by one, or else the start of its id.

local source = {}

source.OPTIONS = { jdk = "integer", python = "string", with = "table" }

-- Git sets these for its hooks. They would point a command at the user's index or working tree.
local WITHOUT_GIT_VARIABLES = {
  "env", "-u", "GIT_DIR", "-u", "GIT_WORK_TREE", "-u", "GIT_INDEX_FILE", "-u", "GIT_COMMON_DIR",
  "-u", "GIT_OBJECT_DIRECTORY",
}

---@param folder string
---@param ... string
---@return string? output Nil if git failed.
---@return string errors
local function git(folder, ...)
  if not process.find "git" then fail "git is not on the PATH: install it" end
  local command = { "git", "-C", folder, "-c", "core.hooksPath=/dev/null", ... }
  local outcome = process.run(lists.joined(WITHOUT_GIT_VARIABLES, command))
  local errors = outcome.errors:gsub("\n$", "")
  if not outcome.ok then return nil, errors end
  return outcome.output:gsub("\n$", ""), errors
end

---@param folder string
---@param name string A tag, a branch, an id or whatever else git takes for a commit.
---@return ordo.collect.Commit
local function resolve(folder, name)
  local id = git(folder, "rev-parse", "--verify", "--end-of-options", name .. "^{commit}")
    or fail("%s has no commit '%s': name a tag, a branch or a commit's id", folder, name)
  local is_plain_tag = name:find "^[%w_][%w_.+-]*$"
    and git(folder, "show-ref", "--verify", "refs/tags/" .. name)
  return { id = id, version = is_plain_tag and name or id:sub(1, 8) }
end

---@param wanted ordo.collect.Request
---@param commit ordo.collect.Commit
---@return "java"|"python"
local function language_of(wanted, commit)
  local function has(file)
    return git(wanted.repository, "cat-file", "-e", commit.id .. ":" .. wanted.subfolder .. file)
  end
  if has "pom.xml" then return "java" end
  if has "pyproject.toml" or has "setup.py" then return "python" end
  return fail("%s has no pom.xml, pyproject.toml or setup.py at %s: name the folder of a Maven or "
    .. "Python project", wanted.library, commit.version)
end

---@param wanted ordo.collect.Request
local function locate(wanted)
  local folder = wanted.library --[[@as string]]
  if wanted.recipe_folder and not folder:find "^/" then
    folder = wanted.recipe_folder .. "/" .. folder
  end
  local subfolder, problem = git(folder, "rev-parse", "--show-prefix")
  if not subfolder then fail("%s is not in a git repository (%s)", folder, problem) end
  wanted.subfolder = subfolder
  wanted.repository = git(folder, "rev-parse", "--show-toplevel") or files.absolute(folder)
  local name = files.name(files.absolute(folder))
  wanted.project = wanted.project or name:gsub("%.git$", ""):gsub("[^%w_+-]", "_"):gsub("^%W", "_")
end

---Turns the names of commits into commits.
---@param wanted ordo.collect.Request
function source.check(wanted)
  locate(wanted)
  wanted.old = wanted.old and resolve(wanted.repository, wanted.old)
  wanted.new = resolve(wanted.repository, wanted.new)
  if wanted.old and wanted.old.id == wanted.new.id then
    fail("the old and the new commit are both %s", wanted.new.id:sub(1, 8))
  end
  wanted.language = language_of(wanted, wanted.new)
  if wanted.old and language_of(wanted, wanted.old) ~= wanted.language then
    fail("%s is a Maven project at one commit and a Python project at the other", wanted.library)
  elseif wanted.language == "python" then
    python.build.check(wanted)
  elseif wanted.python or wanted.with and wanted.with[1] then
    fail("%s is a Maven project, so leave out what is for Python", wanted.library)
  end
  -- A subject keeps its library's name, and must hold no path of the machine.
  wanted.library = wanted.project
end

---Checks a commit out in a clone, and not as bare files, since some builds take their version from
---the tags.
---@param job ordo.collect.Job
---@param commit ordo.collect.Commit
---@param folder string
---@return string project
local function check_out(job, commit, folder)
  local clone = folder .. "/checkout"
  local done, problem = git(folder, "clone", "--shared", "--no-checkout", job.repository, clone)
  if done then done, problem = git(clone, "checkout", "--detach", commit.id) end
  if not done then fail("cannot check out %s of %s:\n%s", commit.version, job.project, problem) end
  -- Git reports success even when it cannot read some files, as in a clone made with --filter.
  local missing = (git(clone, "ls-files", "--deleted") or ""):match "[^\n]+"
  if missing then
    fail("%s lacks files of %s, such as %s: in a partial clone, fetch them with `git -C %s archive "
      .. "%s > /dev/null`", job.repository, commit.version, missing, job.repository, commit.version)
  end
  return files.absolute(clone .. "/" .. job.subfolder)
end

---@param job ordo.collect.Job
---@param commit ordo.collect.Commit
---@return ordo.collect.Build
function source.obtain(job, commit)
  local name, identity = job.project .. " " .. commit.version, commit.id .. ":" .. job.subfolder
  if job.language == "python" then
    return python.build.prepare(job, {
      version = commit.version, identity = identity, name = name,
      fetch = function(folder) return check_out(job, commit, folder) end,
    })
  end
  return java.build.prepare(job, {
    version = commit.version, identity = identity .. " " .. job.runtime, name = name,
    with_tests = true,
    fill = function(folder)
      local scratch <close> = job.workspace:scratch()
      local project = check_out(job, commit, scratch.path)
      return java.build.compile(job, name, scratch.path .. "/checkout", project, folder)
    end,
  })
end

return source
