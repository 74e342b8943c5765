---@meta ordo.core.history

---Builds and tests are numbers from 1, and verdicts are codes.
---@class ordo.Columns
---@field add fun(self, build: integer, test: integer, verdict: integer, seconds?: number|false)
---@field add_packed fun(self, build: integer, tests, verdicts, seconds, most_tests: integer)
---@field packed fun(self, build: integer): string, string, string
---@field finish fun(self, builds: integer, order?: integer[])
---@field size fun(self): integer, integer All rows, and the largest test.
---@field rows fun(self, build: integer, least: integer): integer[], integer[], (number|false)[]
---@field tests fun(self, builds: integer): integer[]
---@field forget fun(self, build: integer, tests: integer[]) Makes them absent from the build.
---@field regroup fun(self, builds: integer, members: table, starts: table, divide?): ordo.Columns
---@field summary fun(self, reduction: string, series: string, factor: number): ordo.RunningSummary

---@class ordo.RunningSummary
---@field values fun(self, builds: integer, tests: integer[], default: any): any[]

---@class ordo.core.history
---@field new fun(): ordo.Columns
local history = {}

return history
