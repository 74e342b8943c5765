---Narrows a plan to the tests that `--affected` or `--confidence` select.
local constraints = require "ordo.runners.constraints"
local lists = require "ordo.util".lists
local selectors = require "ordo.primitives".selectors

local selection = {}

local NEEDED = "it must run with a test that is selected"

---Adds the tests that the selected ones need: the rest of their chains, and all that a pinned test
---has before it.
---@param session ordo.Session
---@param listing ordo.Listing
---@param reasons table<integer, string>
local function add_needed(session, listing, reasons)
  local is_pinned, last_pinned = lists.set(session.suite:tests_with "pinned"), 0
  local bundles, is_wanted = constraints.bundles(listing, listing.whole_groups == true), {}
  for test in pairs(reasons) do
    is_wanted[bundles[test]] = true
  end
  for test, name in ipairs(listing.tests) do
    last_pinned = is_pinned[name] and is_wanted[bundles[test]] and test or last_pinned
  end
  for test = 1, last_pinned do
    is_wanted[bundles[test]] = true
  end
  for test, bundle in ipairs(bundles) do
    reasons[test] = reasons[test] or is_wanted[bundle] and NEEDED or nil
  end
end

---@param session ordo.Session
---@param plan ordo.Plan
---@param subject ordo.Subject
function selection.narrow(session, plan, subject)
  local listing, confidence = plan.listing, session.options.confidence
  local reasons = session.affected and session.affected:reasons(listing)
  if confidence and subject:has "history" then
    local likely = {}
    for _, test in ipairs(selectors.confidence(subject, { confidence = confidence }):list()) do
      likely[test] = not reasons and "it is likely enough to fail" or reasons and reasons[test]
    end
    reasons = likely
  end
  if reasons then
    add_needed(session, listing, reasons)
    plan.order = lists.filter(plan.order, function(test) return reasons[test] end)
    plan.selected_for = reasons
  end
end

---The tests that a selection has left out, of those that the runner puts before a test in its own
---file or class. That is where a test's unstated prerequisites mostly are.
---@param plan ordo.Plan
---@param test integer
---@return integer[]
function selection.left_out_before(plan, test)
  local found, groups = {}, plan.listing.groups
  local earlier = test - 1
  while plan.selected_for and groups[earlier] == groups[test] do
    found[#found + 1] = not plan.selected_for[earlier] and earlier or nil
    earlier = earlier - 1
  end
  return found
end

return selection
