---`ordo export`: writes a subject as files that SciPy, pandas and R load.
local corpus = require "ordo.subject".corpus
local exported = require "ordo.subject".exported
local fail = require "ordo.util".fail
local outputs = require "ordo.util".outputs
local say = require "ordo.util".say
local text = require "ordo.util".text

local EXAMPLE = [[
Example:
  ordo export java-releases --subject "commons-csv 1.4-1.5" --out csv
  python3 -c 'import scipy.io; print(scipy.io.mmread("csv/coverage.mtx").shape)'
  ordo import csv --out corpus]]

---@param parser any
local function declare(parser)
  parser:argument("source", "A subject's file; or a corpus, whose subjects get a folder each.")
    :argname "SUBJECT_FILE"
  parser:option("--out", "The folder to write."):argname "DIR":count(1)
  parser:option("--subject", "Only this subject of the corpus."):argname "NAME"
  outputs.declare(parser)
  parser:epilog(EXAMPLE)
end

---@param args table
local function run(args)
  if args.out == "" then
    fail "--out takes a folder's name"
  end
  local source = corpus.open(args.source)
  local subjects = args.subject and { source:find(args.subject) } or source
  local is_taken = {}
  for _, subject in ipairs(subjects) do
    local name = (subject.project .. "@" .. subject.version):gsub("[^%w@._+-]", "_")
      :gsub("^%.", "_")
    while is_taken[name] do
      name = name .. "_"
    end
    is_taken[name] = true
    local folder = #subjects > 1 and args.out .. "/" .. name or args.out
    local count = exported.write(subject, folder, { source = source.path, force = args.force })
    subject:release()
    say.fact("exported", "%s to %s (%s)", subject.name, folder, text.count(count, "file"))
  end
end

---@type ordo.Command
return { declare = declare, run = run }
