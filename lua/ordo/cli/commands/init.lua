---@class ordo.Command
---@field declare fun(parser: any) Adds the command's arguments to an argparse parser.
---@field run fun(args: table): integer? Returns the exit code, if not 0.

---The commands, each in a file of its name, as `ordo --help` lists them.
---@type { name: string, summary: string }[]
return {
  { name = "run", summary = "Run a test command with its likeliest failures first" },
  { name = "status", summary = "Say what `ordo run` has recorded" },
  { name = "prioritize", summary = "Order a suite's tests" },
  { name = "evaluate", summary = "Score orders against faults" },
  { name = "replay", summary = "Score techniques on a history of builds" },
  { name = "inspect", summary = "Say what a file holds" },
  { name = "label", summary = "Predict fault-prone code from metrics with CLAMI" },
  { name = "import", summary = "Store reports as a subject of a corpus" },
  { name = "export", summary = "Write a subject as Matrix Market and CSV files" },
  { name = "collect", summary = "Measure a Java or Python program into a corpus" },
  { name = "new", summary = "Write a study to start from" },
  { name = "merge", summary = "Join the shards of a study" },
  { name = "pack", summary = "Make a replication package of a study" },
  { name = "rerun", summary = "Run a replication package, and compare its results" },
  { name = "jupyter", summary = "Install the Jupyter kernel" },
  { name = "completion", summary = "Print a script that completes Ordo's commands in a shell" },
}
