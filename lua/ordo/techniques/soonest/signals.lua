---A signal is one reason for which tests fail. It shares at most 1 among the tests that it points
---to, so that tests which would fail together count as one. A signal whose input is missing, or
---that points to no test, is left out.

---By the signal's name, each test's share.
---@alias ordo.Signals table<string, ordo.Vector?>

---@type { name: string, reason: string }[]
return {
  { name = "any", reason = "any test may fail" },
  { name = "failing", reason = "it failed in its last few runs" },
  { name = "failed", reason = "it has failed often of late" },
  { name = "broke_lately", reason = "it went from passing to failing not long ago" },
  { name = "broke", reason = "it has gone from passing to failing before" },
  { name = "stands_for", reason = "it would have shown earlier failures soonest" },
  { name = "new", reason = "it is new" },
  { name = "young", reason = "it has seldom run" },
  { name = "missed", reason = "it was not in the last run" },
  { name = "edited", reason = "its own file changed" },
  { name = "named", reason = "it is named after a changed file" },
  { name = "words", reason = "its name shares words with the change" },
  { name = "package", reason = "it is in a changed package" },
  { name = "named_lately", reason = "it is named after a file that changed not long ago" },
  { name = "failed_with", reason = "it has failed when these files changed" },
  { name = "edited_with", reason = "it has been edited together with these files" },
  -- The first of these gives more to a test that runs much of the change, or a part that few do.
  { name = "changed_code", reason = "it runs changed code" },
  { name = "reaches_change", reason = "it runs changed code" },
  { name = "changed_file", reason = "it runs a changed class or file" },
  { name = "own_file", reason = "it runs the changed class or file that it is named after" },
  { name = "covers_change", reason = "it is the quickest way to reach some changed code" },
  { name = "changed_paths", reason = "it takes rare paths through the change" },
  { name = "paths", reason = "it takes paths that few other tests take" },
  { name = "suspects", reason = "it runs fault-prone code" },
}
