---The test runners that `ordo run` can order, each in a file of its name.

---@class ordo.Runner
---@field name string
---@field recognises fun(words: string[], options: ordo.RunOptions): boolean
---@field launch fun(session: ordo.Session): ordo.Launch Either asks for a plan itself, or
---injects a hook whose questions go to `answer`. It may raise, and the command then runs as given.
---@field results fun(session: ordo.Session, ending: ordo.Ending): ordo.RunResults
---@field answer? fun(session: ordo.Session, question: string): string
---@field coverage? fun(session: ordo.Session): ordo.Matrix[] With units named `path:line`.
---@field preview? fun(session: ordo.Session) Makes the plans, where `launch` does not.
---@field suite? fun(words: string[], options: ordo.RunOptions): string Its name in the store.
---@field check? fun(words: string[], options: ordo.RunOptions) Refuses a misuse.
---@field as_given? fun(session: ordo.Session): string[] The command with no order, if that is
---not the one typed.
---@field overhead? number The seconds that it spends on each test beyond what it reports.
---@field can_mix? boolean Whether it can run a file's tests apart.
---@field no_tests_code? integer What it exits with when every test is left out.

---@type ordo.Runner[]
return {
  (require "ordo.runners.tools.command"),
  (require "ordo.runners.tools.pytest"),
  (require "ordo.runners.tools.maven"),
  (require "ordo.runners.tools.ctest"),
  (require "ordo.runners.tools.go"),
}
