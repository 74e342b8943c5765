---Code metrics. A technique sees them without the columns that label the faulty code.
local fail = require "ordo.util".fail
local kind = require "ordo.subject.kind"
local labels = require "ordo.data".labels
local metrics = require "ordo.data".metrics
local options = require "ordo.util".options
local subject = require "ordo.subject.subject"

---@class ordo.SubjectFields
---@field metrics? ordo.Metrics|table<"class"|"method", ordo.Metrics>

---@class ordo.Subject
local Subject = subject.methods

---Code metrics, with a row for each class or for each method.
---@param level? "class"|"method" Classes by default.
---@return ordo.Metrics
function Subject:metrics(level)
  level = options.expect(level or "class", { "class", "method" }, "level")
  return subject.needed(self, "metrics/" .. level, level .. " metrics")
end

---@param draft ordo.SubjectDraft
---@param given ordo.Metrics|table<string, ordo.Metrics>
local function add(draft, given)
  local by_level = options.expect(given, "table", "metrics") ---@type table
  if given.values then
    by_level = { class = given:at "class", method = given:at "method" }
    if not next(by_level) then
      fail("the metrics do not say what their rows are (give { class = ... } or { method = ... })")
    end
  end
  for level, rows in pairs(options.check(by_level, { class = "table", method = "table" })) do
    local checked = metrics.new(rows):at(level) or metrics.new(rows)
    if not checked.names and not checked.places then
      fail("the %s metrics have no column of names, so they cannot join the coverage", level)
    end
    draft:hold("metrics/" .. level, checked).level = level
  end
end

kind.register {
  name = "metrics",
  add = add,
  unpack = metrics.new,
  describe = function(self)
    local levels = subject.parts(self):under "metrics/"
    return levels[1] and "by " .. table.concat(levels, " and by ")
  end,
  reveal = function(source)
    local loaders = source:loaders(function(key) return key:find "^metrics/" end)
    for key, load in pairs(loaders) do
      loaders[key] = function() return labels.hidden(load()) end
    end
    return loaders
  end,
}
