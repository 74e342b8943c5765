---The test runners that `ordo run` can order, each in a file of its name.

---@class ordo.Runner
---@field name string
---@field recognises fun(words: string[], options: ordo.RunOptions): boolean
---@field launch fun(session: ordo.Session): ordo.Launch?, string? Either asks the session for a
---plan, or injects a hook whose questions go to `answer`. To leave the command alone it returns nil
---and the reason.
---@field results fun(session: ordo.Session, ending: ordo.Ending): ordo.RunResults Under the names
---that the listing has.
---@field answer? fun(session: ordo.Session, question: string, key: string): string If it fails the
---hook gets an empty line, to change nothing, or the line `abort=1`, to fail before any test runs.
---@field coverage? fun(session: ordo.Session): ordo.Matrix[] With units named `path:line`.
---@field dependencies? ordo.DependencySource What `--affected` needs.
---@field selects_by_itself? boolean Whether it leaves out unaffected tests anyway.
---@field preview? fun(session: ordo.Session) Makes the plans, where `launch` does not.
---@field suite? fun(words: string[], options: ordo.RunOptions): string Its name in the store.
---@field check? fun(words: string[], options: ordo.RunOptions) Refuses a misuse.
---@field as_given? fun(words: string[], options: ordo.RunOptions): string[] The command with no
---order, if that is not the one typed.
---@field silence? string The likely cause if its hook never asks for a plan.
---@field can_mix? boolean Whether it can run a file's tests apart.
---@field can_stop? boolean Whether it can keep to a budget by stopping, with no durations known.
---@field no_tests_code? integer What it exits with when every test is left out.

---@type ordo.Runner[]
return {
  (require "ordo.runners.tools.command"),
  (require "ordo.runners.tools.pytest"),
  (require "ordo.runners.tools.maven"),
  (require "ordo.runners.tools.ctest"),
  (require "ordo.runners.tools.go"),
}
