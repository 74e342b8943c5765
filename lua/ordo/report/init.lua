---Pages of tables, figures and claims.
return {
  report = require "ordo.report.report",
}
