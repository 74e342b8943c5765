---One run of a test command: its folder, the questions that its hooks ask, and the plans given.
local evidence = require "ordo.runners.evidence"
local files = require "ordo.util".files
local foreground = require "ordo.core.foreground"
local lfs = require "lfs"
local lists = require "ordo.util".lists
local plan = require "ordo.runners.plan"
local say = require "ordo.util".say
local store = require "ordo.runners.store"
local system = require "ordo.core.system"

local session = {}

---@class ordo.RunOptions
---@field runner? string
---@field budget? number In seconds.
---@field shard? { number: integer, of: integer }
---@field coverage? boolean By default, when it is missing or stale.
---@field mix? boolean Whether tests may leave their file or class.
---@field verify? boolean
---@field junit? string Where a command with placeholders leaves its reports.
---@field list? string A file of all its tests.
---@field typed? string[] These options as the user typed them.

---@class ordo.Launch
---@field words string[]
---@field environment? table<string, string>
---@field output? string A file that takes standard output.
---@field tick? fun() Called while it runs, and once after.

---@class ordo.Session
---@field runner ordo.Runner
---@field words string[] The command as given.
---@field options ordo.RunOptions
---@field root string
---@field folder string Its own, inside `.ordo/`.
---@field store ordo.Store
---@field suite ordo.StoredSuite
---@field started number
---@field plans ordo.Plan[]
---@field budget_spent number
---@field seconds_unasked? number
---@field only? table<string, boolean> Set to repeat a run in the runner's own order: false for
---the tests that it left out.
---@field previews? boolean Whether the hook is to run no test.
---@field reruns? boolean Whether the runner tries failed tests again.
---@field failed? boolean Whether Ordo has failed, and said so.
---@field report? string Where the runner was told to write its JUnit XML.
---@field private known? ordo.Evidence
---@field private lock file*
local Session = {}
Session.__index = Session

-- Looking for a hook's question costs CPU time, and not looking keeps it waiting. So the pause
-- between looks, in milliseconds, is a hundredth of the time so far.
local SHORTEST_PAUSE, LONGEST_PAUSE = 10, 100
local MAILBOXES = { "questions", "answers", "results", "coverage", "warnings" }

---Removes the folders that killed runs left. A live run holds the lock in its own.
---@param parent string
local function remove_abandoned(parent)
  for _, name in ipairs(files.list(parent)) do
    local folder = parent .. "/" .. name
    local age = os.time() - (lfs.attributes(folder, "modification") or os.time())
    local lock <close> = age > 60 and files.lock(folder .. "/lock") or nil
    if lock then
      files.remove(folder)
    end
  end
end

---@param runner ordo.Runner
---@param words string[]
---@param options ordo.RunOptions
---@return ordo.Session
function session.open(runner, words, options)
  local root = store.root()
  local opened = store.open_in(root)
  local parent = ("%s/%s/running"):format(root, store.FOLDER)
  files.make_folder(parent)
  pcall(remove_abandoned, parent)
  local folder = assert(system.new_folder(parent .. "/"))
  for _, name in ipairs(MAILBOXES) do
    files.make_folder(folder .. "/" .. name)
  end
  return setmetatable({
    runner = runner, words = words, options = options, root = root, folder = folder,
    lock = files.lock(folder .. "/lock"), store = opened, plans = {}, budget_spent = 0,
    suite = opened:suite(runner.suite and runner.suite(words, options) or runner.name),
    started = opened.database:query "SELECT (julianday() - 2440587.5) * 86400 AS now"[1].now,
  }, Session)
end

---A session with no store, for a command whose placeholders must be filled all the same.
---@param words string[]
---@param options ordo.RunOptions
---@return ordo.Session
function session.stand_in(words, options)
  return setmetatable({ words = words, options = options, folder = files.scratch().path }, Session)
end

function Session:__close()
  pcall(files.remove, self.folder)
  if self.store then
    self.store.database:close()
    self.lock:close()
  end
end

---@return ordo.Evidence
function Session:evidence()
  self.known = self.known or evidence.load(self.suite, self.root, self.folder)
  return self.known
end

---@return boolean
function Session:keeps_together()
  return not (self.options.mix and self.runner.can_mix)
end

---@param question ordo.Question
---@return ordo.Plan
function Session:plan(question)
  question.phases, question.ties = question.phases or {}, question.ties or {}
  local made = plan.make(self, question)
  table.insert(self.plans, made)
  return made
end

---Writes a file that others see whole or not at all. It need not outlive a power cut.
---@param name string
---@param text string
---@return string path
function Session:write(name, text)
  local draft, path = self.folder .. "/draft", self.folder .. "/" .. name
  local file = files.open(draft, "wb")
  assert(file:write(text))
  assert(file:close())
  assert(os.rename(draft, path))
  return path
end

---The texts of the files that hooks have left in a mailbox, and their names.
---@param mailbox string
---@return string[] texts
---@return string[] names
function Session:read_all(mailbox)
  local names = files.list(self.folder .. "/" .. mailbox)
  return lists.map(names, function(name)
    return files.read(("%s/%s/%s"):format(self.folder, mailbox, name))
  end), names
end

---Runs a step of Ordo's own. If it fails, Ordo says so once and takes no further part.
---@param consequence string
---@param step function
---@param ... any
---@return any
function Session:guard(consequence, step, ...)
  if self.failed then
    return nil
  end
  local succeeded, result = pcall(step, ...)
  if not succeeded then
    self.failed = true
    say.warning("%s; %s", tostring(result), consequence)
  end
  return succeeded and result or nil
end

---Answers the hooks that wait. An empty answer tells a hook to change nothing.
---@param answered table<string, true>
function Session:answer_questions(answered)
  for _, name in ipairs(files.list(self.folder .. "/questions")) do
    if not answered[name] then
      answered[name] = true
      local answer = self:guard("the tests run as given", function()
        return self.runner.answer(self, files.read(self.folder .. "/questions/" .. name))
      end)
      if not pcall(self.write, self, "answers/" .. name, answer or "\n") then
        -- A hook stops waiting when its question is gone.
        os.remove(self.folder .. "/questions/" .. name)
      end
    end
  end
end

---Runs a command in the foreground to its end.
---@param launch ordo.Launch
---@param meanwhile? fun() Called again and again. Its errors cannot reach the command.
---@return ordo.Ending
function session.attend(launch, meanwhile)
  local variables = {}
  for name, setting in pairs(launch.environment or {}) do
    variables[#variables + 1] = name .. "=" .. setting
  end
  foreground.start(launch.words, variables, launch.output)
  local waited = 0
  while true do
    local pause = math.min(math.max(waited // 100, SHORTEST_PAUSE), LONGEST_PAUSE)
    local ending = foreground.wait(pause)
    waited = waited + pause
    if meanwhile then
      pcall(meanwhile)
    end
    if ending then
      return ending
    end
  end
end

---@param launch ordo.Launch
---@return ordo.Ending
function Session:run(launch)
  local answered = {}
  return session.attend(launch, function()
    if launch.tick then
      launch.tick()
    end
    -- This loads while the runner starts up.
    self:guard("the tests run as given", self.evidence, self)
    self:answer_questions(answered)
  end)
end

---For a dry run: the command's output shows only if it fails.
---@param launch ordo.Launch
function Session:run_quietly(launch)
  launch.output = self:write("output", "")
  local code = self:run(launch).code
  if code ~= 0 and code ~= self.runner.no_tests_code then
    io.stderr:write(files.read(launch.output))
    self.failed = true
  end
end

return session
