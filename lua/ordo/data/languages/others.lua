---The languages of which Ordo knows only the files. Their code is named by path and line.
local common = require "ordo.data.languages.common"

common.add_files {
  extensions = {
    "c", "cc", "cls", "cpp", "cs", "cxx", "dart", "f90", "go", "h", "hh", "hpp", "lua", "m", "mm",
    "php", "pl", "pm", "rb", "rs", "sh", "swift",
  },
  test_files = { "/tests?/", "_tests?%.%w+$" },
}
