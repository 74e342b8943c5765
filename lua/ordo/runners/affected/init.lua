---`ordo run --affected`: a test is left out only if it has passed or been skipped, and nothing that
---it depended on has changed since.
local bytes = require "ordo.core.bytes"
local files = require "ordo.util".files
local fingerprints = require "ordo.runners.affected.fingerprints"
local graph = require "ordo.runners.affected.graph"
local lists = require "ordo.util".lists
local process = require "ordo.util".process

local affected = {}

---How a runner takes part. Its tests are the nodes `test<TAB>NAME`.
---@class ordo.DependencySource
---@field record fun(affected: ordo.Affected): ordo.RecordedLinks
---@field work_ahead? fun(affected: ordo.Affected): boolean Is called while the tests run, until it
---says that it is done, for work that `record` would otherwise have to do after them.
---@field check_code? fun(affected: ordo.Affected, leaves: string[]): table<string, string> The
---fingerprints of the leaves of kind `code`.
---@field changed_code? ordo.CodeComparison

---The leaves of kind `code` in which a file differs from an older text.
---@alias ordo.CodeComparison fun(affected: ordo.Affected, path: string, old: string): table

---@class ordo.Affected
---@field session ordo.Session
---@field command string Another command may select, configure or run the tests in another way, so
---each has its own graph.
---@field graph ordo.DependencyGraph
---@field reader ordo.InputReader
---@field groups table<string, string[]> The tests of each file or class, as last listed.
---@field kept table What the runner keeps with the graph.
---@field explanations table<string, string> How a leaf has changed. A runner may fill it in.
---@field why? fun(node: string): string? From `look_ahead`.
---@field unlisted string[] The groups that the runner has been told not to look at.
local Affected = {}
Affected.__index = Affected

-- The node of whatever decides which tests there are.
affected.COLLECTION = "collection"

-- A graph that was recorded under other rules is not used.
local RULES = "2"

---@param group string
---@return string node That of whatever decides which tests a group has.
function affected.listing_node(group)
  return "listing\t" .. group
end

---@param session ordo.Session
---@return string
local function command_key(session)
  local program = process.find(session.words[1]) or ""
  local parts = lists.joined({ RULES, files.absolute ".":sub(#session.root + 1) }, session.words)
  parts[#parts + 1] = program:sub(1, #session.root) == session.root
    and program:sub(#session.root + 1) or program
  return bytes.checksum(table.concat(parts, "\0")):sub(1, 8)
end

---@param session ordo.Session
---@return ordo.Affected
function affected.open(session)
  local command = command_key(session)
  local stored = session.suite:dependencies(command) or {}
  return setmetatable({
    session = session, command = command, graph = graph.unpack(stored.graph), unlisted = {},
    groups = stored.groups or {}, kept = stored.kept or {}, explanations = {},
    reader = {
      root = session.root, outputs = session.store:outputs(), known = stored.files or {}, seen = {},
    },
  }, Affected)
end

---@param leaves string[]
---@return table<string, string>
function Affected:fingerprints(leaves)
  local check_code = self.session.runner.dependencies.check_code
  local code = lists.filter(leaves, function(leaf) return leaf:find "^code\t" end)
  local found = check_code and code[1] and check_code(self, code) or {}
  for _, leaf in ipairs(leaves) do
    found[leaf] = found[leaf] or fingerprints.of(self.reader, leaf)
  end
  return found
end

---What differs from the branch point counts as changed, even if the tests have passed on it.
---@param now table<string, string>
function Affected:forget_branch(now)
  local changed_code = self.session.runner.dependencies.changed_code
  for path, old_text in pairs(self.session:known():texts_at_base()) do
    now["file\t" .. path] = nil
    if changed_code then
      for leaf in pairs(changed_code(self, path, old_text or "")) do
        now[leaf] = nil
      end
    end
  end
end

---Looks at the inputs as they are now. A build that compiles as it goes must ask for each module.
---@return fun(node: string): string? why Why a node is out of date; nil if it is not.
function Affected:examine()
  local now = self:fingerprints(lists.sorted_keys(self.graph.fingerprints))
  if self.session.options.base then
    self:forget_branch(now)
  end
  local cause_of = self.graph:out_of_date(now)
  return function(node)
    if not self.graph:has(node) then
      return "it has not passed since it was last affected, or ever"
    end
    local cause = cause_of(node)
    if cause then
      self.explanations[cause] = self.explanations[cause] or fingerprints.describe(cause)
      return self.explanations[cause]
    end
  end
end

---For a runner whose inputs are all there before it starts: decides which groups it need not list.
---@return boolean is_anything_affected
function Affected:look_ahead()
  self.why = self:examine()
  local is_any = self.why(affected.COLLECTION) ~= nil
  local has_pins = self.session.suite:tests_with "pinned"[1] ~= nil
  for _, group in ipairs(lists.sorted_keys(self.groups)) do
    local has_affected_test = lists.find(self.groups[group], function(test)
      return self.why("test\t" .. test)
    end)
    if has_affected_test or self.why(affected.listing_node(group)) then
      is_any = true
    else
      table.insert(self.unlisted, group)
    end
  end
  -- A test may need tests of other files to run before it, and only the whole listing shows which.
  if is_any and (has_pins or self.kept.has_wide_chains) then
    self.unlisted = {}
  end
  return is_any
end

---@return string[] tests Those of the groups that were not listed.
function Affected:unlisted_tests()
  local tests = {}
  for _, group in ipairs(self.unlisted) do
    lists.extend(tests, self.groups[group])
  end
  return tests
end

---@param listing ordo.Listing
---@return table<integer, string> reasons Why each affected test must run.
function Affected:reasons(listing)
  local why, reasons, unlikely = self.why or self:examine(), {}, listing.unlikely or {}
  for test, name in ipairs(listing.tests) do
    reasons[test] = unlikely[test] and "Ordo sees no test in it" or why("test\t" .. name)
  end
  return reasons
end

---@param plans ordo.Plan[]
function Affected:note_listings(plans)
  local groups, group_of_chain = {}, {}
  for _, group in ipairs(self.unlisted) do
    groups[group] = self.groups[group]
  end
  self.kept.has_wide_chains = self.unlisted[1] and self.kept.has_wide_chains or nil
  for _, plan in ipairs(plans) do
    for test, group in ipairs(plan.listing.groups) do
      local chain = plan.listing.chains[test] or group
      groups[group], group_of_chain[chain] = groups[group] or {}, group_of_chain[chain] or group
      table.insert(groups[group], plan.listing.tests[test])
      self.kept.has_wide_chains = self.kept.has_wide_chains or group_of_chain[chain] ~= group or nil
    end
  end
  self.groups = groups
end

---Brings the graph up to date with a run, and returns it as the store holds it.
---@param settled ordo.Settled
---@param outputs string[]
---@return table
function Affected:after(settled, outputs)
  local session, tidy = self.session, settled.results
  local recorded = session.runner.dependencies.record(self)
  local has_passed = {}
  for row, test in ipairs(tidy.tests) do
    local verdict = tidy.verdicts[row]
    -- A test may be skipped because another has failed.
    local is_good = verdict == "pass" or verdict == "skip" and settled.ending.code == 0
    has_passed["test\t" .. test] = is_good and not tidy.flaky[row]
      and settled.first_results.verdict_of[test] == verdict
    -- A test that only a confirming run took in keeps what is known of it, unless it failed there.
    if settled.first_results.verdict_of[test] or verdict == "fail" then
      self.graph:remove("test\t" .. test)
    end
  end
  for node in pairs(recorded.links) do
    if node:find "^test\t" and not has_passed[node] then
      recorded.links[node] = nil
    end
  end
  if settled.ending.code ~= 0 then
    -- The command may have failed for something other than a test, and must run again.
    recorded.links[affected.COLLECTION] = nil
    self.graph:remove(affected.COLLECTION)
  end
  self:note_listings(session.plans)
  self.reader.outputs, self.reader.seen = lists.set(outputs), {}
  self.graph:update(recorded, function(leaves) return self:fingerprints(leaves) end)
  return {
    graph = self.graph:pack(), groups = self.groups, kept = self.kept,
    files = self.reader.seen,
  }
end

return affected
