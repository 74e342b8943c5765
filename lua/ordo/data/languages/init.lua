---What Ordo knows of each language: its files, and how its tools spell classes, methods and tests.
---A new language is a file here that calls `common.add_files`, and a line below.
require "ordo.data.languages.others"

return {
  common = require "ordo.data.languages.common",
  java = require "ordo.data.languages.java",
  javascript = require "ordo.data.languages.javascript",
  python = require "ordo.data.languages.python",
}
