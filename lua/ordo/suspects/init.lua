---Which code looks fault-prone: CLAMI, warnings and QTEP's weights.
require "ordo.suspects.proneness"

return {
  clami = require "ordo.suspects.clami",
  marks = require "ordo.suspects.qtep.marks",
  qtep = require "ordo.suspects.qtep",
}
