---The kinds of data that a subject can hold. Making, storing, viewing and blinding a subject all
---go by this table, so a new kind needs no change to them.
local fail = require "ordo.util".fail
local lists = require "ordo.util".lists
local options = require "ordo.util".options

local kind = {}

---@class ordo.Kind
---@field name string Its field in `ordo.subject`. `subject:get(name)` gives the value.
---@field check? fun(given: any, tests: string[]): any Raises on bad input, and gives the value to
---keep. A matrix then joins the subject's tests by name.
---@field pack? fun(value: any): any The value as plain data to store, if it is not that already.
---@field unpack? fun(stored: any, tests: string[]): any The reverse.
---@field narrow? fun(value: any, groups: integer[][], tests: string[]): any The value for a view,
---whose test `tests[i]` stands for the tests `groups[i]`. Matrices need none.
---@field visible? boolean Whether a technique may see it. By default it may not.

---The further fields that a built-in kind may have. It may hold several parts, under keys
---NAME/DETAIL.
---@class ordo.BuiltInKind: ordo.Kind
---@field add? fun(draft: ordo.SubjectDraft, given: any) In the place of `check`.
---@field tests? fun(given: any): string[]? The suite, for a subject that lists none.
---@field narrow? fun(value: any, groups: integer[][], tests: string[], all: string[]): any
---@field reveal? fun(source: ordo.Parts, allowed: table): table<string, function> In the place of
---`visible`: what loads each part that a technique may see.
---@field getter? string The subject's method, where that is not named after the kind.
---@field has? fun(subject: ordo.Subject, detail: any): any For `subject:has`.
---@field replaceable? boolean Whether a script's own kind of this name takes its place.
---@field describe? fun(subject: ordo.Subject): string Its line in the printed subject.

---@type ordo.BuiltInKind[]
kind.all = {}

---@type table<string, ordo.BuiltInKind>
local by_name = {}

local RULES = {
  name = "string", check = "function", pack = "function", unpack = "function",
  narrow = "function", visible = "boolean",
}
local HEADER_FIELDS = { project = true, version = true, release = true, tests = true }

---@param fields ordo.BuiltInKind
function kind.register(fields)
  local earlier = by_name[fields.name]
  if earlier and not earlier.replaceable or HEADER_FIELDS[fields.name] then
    fail("a subject has '%s' already (give the new kind another name)", fields.name)
  end
  local position = earlier and lists.positions(kind.all)[earlier] or #kind.all + 1
  kind.all[position], by_name[fields.name] = fields, fields
end

---Adds a kind of data that subjects can hold, store and view, such as the tests' owners.
---@param fields ordo.Kind
function kind.new(fields)
  options.check(options.expect(fields, "table", "the kind"), RULES)
  if not options.expect(fields.name, "string", "the kind's name"):find "^%a[%w_]*$" then
    fail("the kind's name is '%s' (expected letters, digits and underscores)", fields.name)
  end
  kind.register(fields --[[@as ordo.BuiltInKind]])
end

---The kind of a part. A stored subject may hold a kind that the running script has not declared.
---Such a kind gets no `visible`, so techniques do not see it.
---@param key string
---@return ordo.BuiltInKind
function kind.of(key)
  local name = key:match "^[^/]*"
  return by_name[name] or { name = name }
end

return kind
