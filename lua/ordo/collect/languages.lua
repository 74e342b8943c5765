---The languages whose programs can be measured, and what each must be able to do.

---One version of a program, ready to run. A language adds the fields that it needs.
---@class ordo.collect.Build
---@field place string Its folder of steps in the workspace.
---@field version string
---@field identity string Changes when its content does.
---@field tests_identity string? Equal for two builds whose tests are.
---@field same_tests_as ordo.collect.Build? The other build of a pair, if it has the same tests.

---One build's tests on one build's code.
---@class ordo.collect.Suite
---@field tests ordo.collect.Build
---@field main ordo.collect.Build

---@class ordo.collect.Result
---@field verdict "pass"|"fail"|"skip"|"linkage"|"timeout"|"exit"|"crash"
---@field seconds number
---@field trace string?

---What each test of a suite executed. Units are named METHOD:LINE and METHOD:LINE/BRANCH.
---@class ordo.collect.Coverage
---@field statement ordo.Matrix
---@field branch ordo.Matrix?
---@field shapes string[] One for each statement, and equal where the code of two is.

---What a language adds to a subject, in the form that `ordo.subject` takes.
---@class ordo.collect.Findings
---@field coverage table[]? Besides the dynamic coverage.
---@field faults table<string, ordo.collect.Fault[]>? Besides the real faults.
---@field metrics table
---@field warnings any
---@field change table?
---@field class_dependencies table<string, string[]>?
---@field facts table
---@field summary string? A line for the user.

---A module is what is swapped between builds to find a fault's cause: a class, or a file.
---@class ordo.collect.Language
---@field TOOLS table<string, string> The version of each tool that it measures with.
---@field equip fun(job: ordo.collect.Job, where: ordo.collect.Where)
---  Sets `job.runtime` and `job.tools`.
---@field tests fun(job: ordo.collect.Job, build: ordo.collect.Build): string[], string[]
---  The names of its tests, sorted, and the files or classes that could not be searched.
---@field run fun(job: ordo.collect.Job, suite: ordo.collect.Suite): table
---  The result of every test, by name. It is a step, so asking again costs nothing.
---@field rerun fun(job: ordo.collect.Job, suite: ordo.collect.Suite, tests: string[]): table
---  The results of a fresh run of some tests.
---@field coverage fun(job: ordo.collect.Job, suite: ordo.collect.Suite): ordo.collect.Coverage
---@field executed fun(job: ordo.collect.Job, suite: ordo.collect.Suite, tests: string[]):
---  table, table The set of modules that each test executes, and the set of those that run code
---  when they are loaded.
---@field try_faults fun(job: ordo.collect.Job, part: ordo.collect.Part,
---  faults: ordo.collect.OtherFault[]): string[][] For each fault, the tests that it makes fail.
---@field without_messages fun(trace: string): string Only the types and frames of a failure.
---@field swap fun(job: ordo.collect.Job, swap: ordo.collect.Swap): table<string, string[]>
---  For each test, the modules that turn its verdict.
---@field test_class fun(test: string): string
---@field examine fun(job: ordo.collect.Job, measured: ordo.collect.Measurements):
---  ordo.collect.Findings

---@type table<string, ordo.collect.Language>
return {
  java = require "ordo.collect.java",
  python = require "ordo.collect.python",
}
