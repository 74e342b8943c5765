-- ordo.options: a script's own options, beside those that every study takes.
local argparse = require "argparse"
local check = require "ordo.util".options.check
local core = require "ordo.core.study"
local fail = require "ordo.util".fail
local invocations = require "ordo.study.invocation"

local options = {}

---@class ordo.OptionDeclaration
---@field [1] string The name; `max_draws` is typed as --max-draws.
---@field default? any Also gives the type: false makes a flag, and a list a repeatable option.
---@field quick? any The default under --quick.
---@field help? string
---@field choices? string[]
---@field least? number The smallest number allowed.
---@field cosmetic? boolean The cells do not depend on it, so changing it keeps the journal.

---@class ordo.ScriptOptions
---@field [integer] ordo.OptionDeclaration
---@field description? string For --help.
---@field corpus? string|string[] The default for [CORPUS]; without it the script takes none. With
---a list it takes several.
---@field out? string The default for --out; without either, nothing is written.
---@field seed? integer The default for --seed (1).

local SCRIPT = { description = "string", corpus = "string|table", out = "string", seed = "integer" }
local DECLARATION = {
  default = true, quick = true, help = "string", choices = "table", least = "number",
  cosmetic = "boolean",
}
local STANDARD = {
  corpus = true, out = true, seed = true, quick = true, jobs = true, shard = true, slurm = true,
  help = true,
}

---@param mixed any A table with both a list part and named fields.
---@param spec table<string, ordo.Rule>
---@return table named
local function named_fields(mixed, spec)
  if type(mixed) ~= "table" then
    fail("expected a table such as { \"draws\", default = 100 }, not a %s", type(mixed))
  end
  local named = {}
  for key, value in pairs(mixed) do
    if type(key) == "string" then
      named[key] = value
    end
  end
  return check(named, spec)
end

---@param flag string
---@param example any
---@param least? number
---@return fun(text: string): any, string?
local function converter(flag, example, least)
  local whole = math.type(example) == "integer"
  return function(text)
    local number = tonumber(text)
    if type(example) ~= "number" then
      return text
    elseif number and number >= (least or -math.huge) and (not whole or math.tointeger(number)) then
      return whole and math.tointeger(number) or number
    end
    return nil, ("%s takes a %snumber%s, not '%s'"):format(flag, whole and "whole " or "",
      least and " of at least " .. least or "", text)
  end
end

---@param default any
---@return string
local function shown(default)
  return type(default) == "table" and table.concat(default, ", ") or tostring(default)
end

---@param help? string
---@param default any
---@param quick any
---@return string
local function described(help, default, quick)
  if not default or shown(default) == "" then
    return help or ""
  end
  local under_quick = quick ~= nil and "; with --quick " .. shown(quick) or ""
  return ("%s (default %s%s)"):format(help or "", shown(default), under_quick)
end

---@param parser table
---@param declaration ordo.OptionDeclaration
local function declare_own(parser, declaration)
  named_fields(declaration, DECLARATION)
  local name, default = declaration[1], declaration.default
  if type(name) ~= "string" or not name:find "^%a[%w_]*$" or STANDARD[name] then
    fail("an option needs a name of letters, digits and _ that is not a standard one, not '%s'",
      tostring(name))
  elseif default == true then
    fail("flag '%s' cannot be true by default; name its opposite", name)
  end
  local flag = "--" .. name:gsub("_", "-")
  local help = described(declaration.help, default, declaration.quick)
  if default == false then
    parser:flag(flag, help):target(name)
    return
  end
  local option = parser:option(flag, help) { target = name, choices = declaration.choices }
  if type(default) == "table" then
    option:count "*"
    default = default[1]
  end
  option:convert(converter(flag, default, declaration.least))
end

---@param invocation ordo.Invocation
---@param declared ordo.ScriptOptions
---@return table parser
local function new_parser(invocation, declared)
  local parser = argparse("ordo " .. (invocation.script or "SCRIPT"), declared.description)
  parser:help_max_width(100):usage_max_width(100)
  if declared.corpus then
    parser:argument("corpus", described("A bundled corpus or a folder.", declared.corpus))
      :args(type(declared.corpus) == "table" and "*" or "?")
  end
  for _, declaration in ipairs(declared) do
    declare_own(parser, declaration)
  end
  parser:option("--out", described("The folder for results, where a run that was killed resumes.",
    declared.out)):argname "DIR"
  parser:option("--seed", described("Fixes every random choice.", declared.seed or 1)):argname "N"
  parser:flag("--quick", "A reduced run, to try the script. Its report says so.")
  parser:option("--jobs", "Worker processes (default one for each core)."):argname "N"
  parser:flag("--keep-journal", "Reuse the cells that another build of Ordo ran.")
  parser:option("--shard", "Run only part I of N, for `ordo merge` to join."):argname "I/N"
  parser:option("--slurm", "Submit N shards and their merge to Slurm."):argname "N"
  return parser
end

---@param declaration ordo.OptionDeclaration
---@param given any
---@param quick? boolean
---@return any
local function chosen(declaration, given, quick)
  if given ~= nil and not (type(given) == "table" and #given == 0) then
    return given
  elseif quick and declaration.quick ~= nil then
    return declaration.quick
  end
  return declaration.default
end

---Reads a script's command line: its own options and the standard ones, which are [CORPUS], --out,
-----seed, --quick, --jobs, --keep-journal, --shard and --slurm. Studies and reports follow these
---by themselves.
---@param declared ordo.ScriptOptions `description`; defaults for `corpus`, `out` and `seed`; and a
---list of options, each such as `{ "draws", default = 100, quick = 5, help = "..." }`.
---@return table<string, any> options The script's own by name, `corpus`, `out`, `seed` and `quick`.
function options.parse(declared)
  named_fields(declared, SCRIPT)
  local invocation = invocations.current()
  local given = new_parser(invocation, declared):parse(invocation.arguments)
  invocation.out = invocation.has_scratch_out and declared.out or invocation.out or declared.out
  invocation.default_seed = declared.seed
  if invocation.out then
    core.outlive_readers()
  end
  invocation.options = { corpus = chosen({ "corpus", default = declared.corpus }, given.corpus) }
  local values = {
    corpus = invocation.options.corpus, out = invocation.out,
    seed = invocation.seed or declared.seed or 1, quick = invocation.quick or false,
  }
  for _, declaration in ipairs(declared) do
    local name = declaration[1]
    values[name] = chosen(declaration, given[name], invocation.quick)
    if not declaration.cosmetic then
      invocation.options[name] = values[name]
    end
  end
  return values
end

return options
