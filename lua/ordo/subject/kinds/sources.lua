---The source text of tests and methods. Only a technique that sees the change sees the diff.
local fail = require "ordo.util".fail
local kind = require "ordo.subject.kind"
local lists = require "ordo.util".lists
local options = require "ordo.util".options
local parts = require "ordo.subject.parts"
local sources = require "ordo.subject.sources"
local subject = require "ordo.subject.subject"
local text = require "ordo.util".text

---@class ordo.SubjectFields
---@field sources? string|{ tests: table<string, string>?, methods: table?, diff: string? } A folder
---of Java or Python files, or else the texts by name.

---@class ordo.Subject
local Subject = subject.methods

---@class ordo.Sources
---@field tests string[] Each test's text, in input order. It is empty if none was found.
---@field methods table<string, string> By the method's name in the coverage.
---@field diff? string The program's unified diff, for a technique that sees the change.
local metatable = { __name = "ordo.Sources", __summary = true }

---@param self ordo.Sources
---@return string
function metatable.__tostring(self)
  local found = lists.filter(self.tests, function(own) return own ~= "" end)
  local diff_lines = self.diff and text.occurrences(self.diff, "\n")
  return ("source text of %s (of %s) and %s%s"):format(text.count(#found, "test"),
    text.grouped(#self.tests), text.count(#lists.sorted_keys(self.methods), "method"),
    diff_lines and ", with a diff of " .. text.count(diff_lines, "line") or "")
end

---The text of each test and method, and the diff. A published release's is downloaded at first use.
---@return ordo.Sources
function Subject:sources()
  local contents = subject.parts(self)
  local texts = subject.needed(self, "sources", "source text (name a folder that has "
    .. "PROJECT/VERSION with `ordo.corpus(name, { sources = FOLDER })` or ORDO_SOURCES)")
  return setmetatable({
    tests = texts.tests, methods = texts.methods, diff = contents:get "sources/diff",
  }, metatable)
end

---@param draft ordo.SubjectDraft
---@param folder string
local function add_folder(draft, folder)
  local so_far = parts.new {
    header = draft.header, keys = lists.set(lists.sorted_keys(draft.held)),
    load = function(key) return draft.held[key] end,
  }
  local folders = sources.releases_in(folder)
  draft:hold("sources", sources.read(so_far, folders))
  draft:hold("sources/diff", sources.diff(so_far, folders))
end

---@param draft ordo.SubjectDraft
---@param given any
local function add(draft, given)
  if type(options.expect(given, "string|table", "sources")) == "string" then
    return add_folder(draft, given)
  end
  options.check(given, { tests = "table", methods = "table", diff = "string" })
  local by_test, is_test = given.tests or {}, lists.set(draft.tests)
  for _, test in ipairs(lists.sorted_keys(by_test)) do
    if not is_test[test] then
      fail("`sources` has the text of '%s', which is not among the subject's tests", test)
    end
    options.expect(by_test[test], "string", "the text of " .. test)
  end
  draft:hold("sources", {
    tests = lists.map(draft.tests, function(test) return by_test[test] or "" end),
    methods = given.methods or {},
  })
  draft:hold("sources/diff", given.diff)
end

---A class's text is that of its tests. The cases of a parameterized test share theirs.
---@param part ordo.Sources|string The texts, or the diff.
---@param groups integer[][]
---@return ordo.Sources|string
local function narrow(part, groups)
  if type(part) == "string" then
    return part
  end
  local tests = lists.map(groups, function(group)
    local texts = lists.filter(lists.pick(part.tests, group), function(own) return own ~= "" end)
    return table.concat(lists.distinct(texts), "\n")
  end)
  return { tests = tests, methods = part.methods }
end

kind.register {
  name = "sources",
  replaceable = true,
  add = add,
  narrow = narrow,
  has = function(self) return subject.parts(self):get "sources" end,
  reveal = function(source, allowed)
    return source:loaders(function(key)
      if key == "sources/diff" then
        return allowed.change and not (source:get "change" or {}).withheld
      end
      return key == "sources"
    end)
  end,
}
