---One execution of a test command: its scratch folder, the questions that the runner's hook asks
---through it, and the plans given in answer.
local affected = require "ordo.runners.affected"
local attend = require "ordo.runners.attend"
local fail = require "ordo.util".fail
local files = require "ordo.util".files
local foreground = require "ordo.core.foreground"
local known = require "ordo.runners.known"
local lists = require "ordo.util".lists
local plan = require "ordo.runners.plan"
local results = require "ordo.runners.results"
local say = require "ordo.util".say

local session = {}

---@class ordo.RunOptions
---@field runner? string
---@field technique? ordo.Technique By default `soonest`.
---@field order? { path: string, tests: string[] } An order of the user's, in the place of that.
---@field affected? boolean
---@field confidence? number
---@field base? string The commit to take the change from.
---@field budget? number In seconds.
---@field shard? ordo.Shard
---@field coverage? boolean By default, when it is missing or stale.
---@field mix? boolean Whether tests may leave their file or class.
---@field verify? boolean
---@field junit? string Where a command with placeholders leaves its reports.
---@field list? string A file of all its tests.

---@alias ordo.Purpose
---| "order" # The run that the user sees, in Ordo's order.
---| "recheck" # A few of its tests again. It leaves the user's reports alone.
---| "confirm" # All its tests again, as the runner would run them. Its reports replace the first.
---| "preview" # A dry run.

---What the sessions of one `ordo run` have in common.
---@class ordo.RunSetting
---@field runner ordo.Runner
---@field words string[] The command as given.
---@field options ordo.RunOptions
---@field root string
---@field store ordo.Store
---@field suite ordo.StoredSuite
---@field is_stored boolean False if the store is only a stand-in, which keeps nothing.

---@class ordo.Session: ordo.RunSetting
---@field purpose ordo.Purpose
---@field folder string Its own, outside the work tree.
---@field started number
---@field plans ordo.Plan[]
---@field first? ordo.Session The session that this one repeats.
---@field is_selected? fun(test: string): boolean Which tests it repeats.
---@field affected? ordo.Affected
---@field budget_spent number
---@field seconds_unasked? number What the modules that have not been asked about should take.
---@field trouble? string What has gone wrong in Ordo, which then takes no further part.
---@field refusal? string Why the shard, the budget or the dry run cannot be kept to.
---@field has_warned? boolean Whether the hook has reported trouble of its own.
---@field is_left_alone? boolean Whether the command ran as given.
---@field package scratch? { path: string }
---@field private hidden? ordo.HiddenOutput
---@field private noted table<string, true>
---@field private loaded? ordo.Known
---@field [string] any A runner may keep its own state here.
local Session = {}
Session.__index = Session

local MAILBOXES = { "questions", "answers", "results", "coverage", "warnings", "notes" }
local CHANGE_NOTHING, ABORT = "\n", "abort=1\n"

---@param setting ordo.RunSetting
---@param purpose ordo.Purpose
---@return ordo.Session
function session.open(setting, purpose)
  return setmetatable({
    runner = setting.runner, words = setting.words, options = setting.options, root = setting.root,
    store = setting.store, suite = setting.suite, is_stored = setting.is_stored, purpose = purpose,
    plans = {}, budget_spent = 0, noted = {}, hidden = purpose ~= "order" and {} or nil,
    -- SQLite's clock has the fractions of a second that `os.time` lacks.
    started = setting.store.database:query "SELECT (julianday() - 2440587.5) * 86400 AS now"[1].now,
  }, Session)
end

---@param purpose "recheck"|"confirm"
---@param is_selected fun(test: string): boolean
---@return ordo.Session
function Session:repeated(purpose, is_selected)
  local second = session.open(self, purpose)
  second.first, second.is_selected = self, is_selected
  return second
end

function Session:__close()
  if self.scratch then
    pcall(files.remove, self.folder)
  end
end

---@return ordo.Known
function Session:known()
  if self.first then
    return self.first:known()
  end
  self.loaded = self.loaded or known.load(self.suite, self.root, self.options.base)
  return self.loaded
end

---@param listing ordo.Listing
---@return ordo.Plan
function Session:plan(listing)
  listing.phases, listing.chains = listing.phases or {}, listing.chains or {}
  local made = self.first and plan.repeated(listing, self.is_selected, self.first)
    or plan.make(self, listing)
  table.insert(self.plans, made)
  return made
end

---The plans under which a test may have another verdict than without Ordo.
---@return ordo.Plan[]
function Session:altered_plans()
  return lists.filter(self.plans, function(made)
    local is_altered = made.reordered or made.coverage or made.selected_for and not made.is_whole
    return is_altered and made.order[1] and not made.listing.runs_nothing
  end)
end

---@return boolean
function Session:is_traced()
  return lists.filter(self.plans, function(made) return made.coverage end)[1] ~= nil
end

---Tells the user something once. A session that repeats another has nothing new to tell.
---@param message string
---@param ... any
function Session:note(message, ...)
  local line = message:format(...)
  if not self.first and not self.noted[line] then
    self.noted[line] = true
    say.note("%s", line)
  end
end

---Writes a file that others see whole or not at all. It need not outlive a power cut.
---@param name string
---@param text string
---@return string path
function Session:write(name, text)
  local draft, path = self.folder .. "/draft", self.folder .. "/" .. name
  local file = files.open(draft, "wb")
  local _, write_problem = file:write(text)
  local _, close_problem = file:close()
  if write_problem or close_problem then
    fail("cannot write %s: %s", path, write_problem or close_problem)
  end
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
    local file <close> = files.open(("%s/%s/%s"):format(self.folder, mailbox, name), "rb")
    return file:read "a"
  end), names
end

---@return boolean
function Session:must_leave_out()
  return self.options.shard ~= nil or self.options.budget ~= nil
end

---Whether a confirming run also takes the tests that a selection left out.
---@return boolean
function Session:confirms_with_every_test()
  return self.options.verify == true and not self:must_leave_out()
end

---Whether tests may be left out, though it would do no harm to run them.
---@return boolean
function Session:selects()
  return self.affected ~= nil or self.options.confidence ~= nil
end

---Whether running every test as given would be against the user's wish.
---@return boolean
function Session:must_be_obeyed()
  return self:must_leave_out() or self.purpose == "preview" or self.purpose == "recheck"
end

---Runs a step of Ordo's own that comes before the tests. If it fails the command runs as given,
---unless that would be against the user's wish.
---@param step function
---@param ... any
---@return any ...
function Session:prepare(step, ...)
  if self.trouble then
    return nil
  end
  local succeeded, result, more = pcall(step, ...)
  if succeeded then
    return result, more
  end
  self.trouble = tostring(result)
  if self:must_be_obeyed() then
    self.refusal = self.trouble
  elseif not foreground.signal() then
    say.warning("%s; the command runs as given", self.trouble)
  end
end

---Runs a step of Ordo's own that comes after the tests.
---@param consequence string What it means if the step fails.
---@param step function
---@param ... any
---@return any
function Session:attempt(consequence, step, ...)
  local succeeded, result = pcall(step, ...)
  if succeeded then
    return result
  elseif not self.trouble and not self.first and not foreground.signal() then
    say.warning("%s; %s", tostring(result), consequence)
  end
  self.trouble = self.trouble or tostring(result)
end

---Answers the hooks that wait.
---@param answered table<string, true>
function Session:answer_questions(answered)
  for _, name in ipairs(files.list(self.folder .. "/questions")) do
    if not answered[name] then
      answered[name] = true
      local answer = self:prepare(function()
        return self.runner.answer(self, files.read(self.folder .. "/questions/" .. name), name)
      end)
      answer = answer or self.refusal and ABORT or CHANGE_NOTHING
      if not pcall(self.write, self, "answers/" .. name, answer) then
        -- A hook stops waiting when its question is gone.
        os.remove(self.folder .. "/questions/" .. name)
      end
    end
  end
end

---@param launch ordo.Launch
---@return ordo.Ending
function Session:run(launch)
  local answered, work_ahead = {}, self.affected and self.runner.dependencies.work_ahead
  return attend(launch, self.hidden, function()
    if not self.first then
      -- This loads while the runner starts up.
      self:prepare(self.known, self)
    end
    self:answer_questions(answered)
    if work_ahead then
      -- After an error it is not tried again. The error comes back when the run is recorded.
      local succeeded, is_done = pcall(work_ahead, self.affected)
      if is_done or not succeeded then
        work_ahead = nil
      end
    end
  end)
end

function Session:show_hidden_output()
  for _, chunk in ipairs(self.hidden) do
    chunk.stream:write(chunk.text)
    chunk.stream:flush()
  end
end

---For a dry run: the command's output shows only if it fails.
---@param launch ordo.Launch
function Session:run_quietly(launch)
  local code = self:run(launch).code
  if code ~= 0 and code ~= self.runner.no_tests_code and not self.refusal then
    self:show_hidden_output()
    self.refusal = ("%s ended with status %d"):format(self.runner.name, code)
  end
end

---@param start fun(session: ordo.Session): ordo.Launch?, string?
---@return ordo.Launch? launch
---@return string? why_not
function Session:start(start)
  self.scratch = files.scratch()
  self.folder = self.scratch.path
  for _, name in ipairs(MAILBOXES) do
    files.make_folder(self.folder .. "/" .. name)
  end
  if self.options.affected and self.runner.dependencies and not self.first then
    self.affected = affected.open(self)
  end
  return start(self)
end

---Whether the plans leave out every test. A runner that is given none would run them all.
---@return boolean
function Session:is_empty()
  local listed, planned = self.affected and #self.affected.unlisted or 0, 0
  for _, made in ipairs(self.plans) do
    listed, planned = listed + #made.listing.tests, planned + #made.order
  end
  return listed > 0 and planned == 0
end

---@param ending ordo.Ending
---@return ordo.TidyResults
function Session:read_results(ending)
  for _, note in ipairs((self:read_all "notes")) do
    self:note("%s", note)
  end
  for _, warning in ipairs((self:read_all "warnings")) do
    self:note("warning: %s", warning)
    self.has_warned = true
  end
  return results.tidy(self.runner.results(self, ending), self.plans)
end

---Runs the command, under Ordo if that can be done.
---@return ordo.Ending
---@return ordo.TidyResults
function Session:execute()
  local launch, why_not = self:prepare(self.start, self, self.runner.launch)
  if why_not and self:must_be_obeyed() then
    self.refusal = "no test can be left out, since " .. why_not
  elseif why_not then
    self:note("the command runs as given, since %s", why_not)
  end
  if self.refusal then
    return { code = 1, interrupted = false }, results.none()
  elseif not launch then
    local as_given = self.runner.as_given and self.runner.as_given(self.words, self.options)
    self.plans, self.is_left_alone = {}, true
    return attend({ words = as_given or self.words }, self.hidden), results.none()
  elseif launch.is_needless or self.plans[1] and self:is_empty() then
    return { code = 0, interrupted = false }, results.none()
  end
  local ending = self:run(launch)
  if ending.code == self.runner.no_tests_code and self:is_empty() and not self.refusal then
    ending.code = 0
  end
  return ending, self:attempt("this run is not recorded", self.read_results, self, ending)
    or results.none()
end

return session
