---Maven's Surefire and Failsafe, through the agent in host/jvm/run.
local agent = require "ordo.runners.java.agent"
local fail = require "ordo.util".fail
local files = require "ordo.util".files
local journal = require "ordo.runners.java.journal"
local lists = require "ordo.util".lists
local modules = require "ordo.runners.java.modules"
local packing = require "ordo.runners.store.packing"

local maven = { name = "maven", results = journal.results, coverage = journal.coverage }

local PUBLISHING = lists.set { "install", "deploy" }
local WITH_VALUES = lists.set { "-pl", "--projects", "-rf", "--resume-from", "-P", "-D", "-f" }

---@param words string[]
---@return integer? position
local function position_of_maven(words)
  for i, word in ipairs(words) do
    if select(2, files.split(word)):find "^mvnw?$" then
      return i
    end
  end
end

function maven.recognises(words)
  return position_of_maven(words) ~= nil
end

---Maven's script splits MAVEN_OPTS at blanks and expands it. From the working folder a path in the
---store has nothing to split, but a wrapper might leave that folder.
---@param session ordo.Session
---@param path string
---@return string
local function unsplit(session, path)
  if not path:find "[^%w/._+@~\128-\255-]" then
    return path
  elseif position_of_maven(session.words) ~= 1 then
    fail("MAVEN_OPTS cannot hold the path '%s'; put mvn first in the command", session.root)
  end
  local below_root = files.absolute ".":sub(#session.root + 1)
  return below_root:gsub("/[^/]*", "../") .. path:sub(#session.root + 2)
end

function maven.launch(session)
  local folder = agent.build(session.root)
  if folder:find '[="]' then
    fail("Java cannot load an agent from the path '%s'", session.root)
  end
  session:write("places", packing.join { session.root, folder })
  local flag =
    ("-javaagent:%s/agent.jar=%s"):format(unsplit(session, folder),
      unsplit(session, session.folder))
  return {
    words = session.words,
    environment = { MAVEN_OPTS = (os.getenv "MAVEN_OPTS" or "") .. " " .. flag },
  }
end

---Only the build knows which classes Surefire finds, so it runs, and is told to run none.
function maven.preview(session)
  local at = position_of_maven(session.words)
    or fail "--dry-run would run the whole wrapper; give it the mvn command itself"
  local launch = maven.launch(session)
  launch.words = lists.copy(session.words)
  for i = at + 1, #session.words do
    local word, is_value = session.words[i], WITH_VALUES[session.words[i - 1]]
    if PUBLISHING[word] and not is_value then
      launch.words[i] = "verify"
    elseif word:find "^%w[%w.-]*:" and not is_value
      and not (word:find "surefire" or word:find "failsafe" or word:find "^jacoco:") then
      fail("--dry-run would run %s on untested code; leave it out", word)
    end
  end
  session.previews = true
  session:run_quietly(launch)
end

---The answer is an order file, whose first lines are settings that name no class.
function maven.answer(session, asked)
  local plan = session:plan(modules.question(session, packing.split(asked)))
  local question, lines = plan.question, { "ordered=1" }
  lines[2] = plan.coverage and "coverage=1" or nil
  for _, test in ipairs(session.previews and {} or plan.order) do
    -- JUnit keeps its own order of the methods that are not named.
    local is_moved = plan.explain and not question.ties[test]
    lines[#lines + 1] = is_moved and question.tests[test] or question.groups[test]
  end
  return packing.join(lines)
end

return maven --[[@as ordo.Runner]]
