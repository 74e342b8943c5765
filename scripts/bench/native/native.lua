---@meta bench_native

---A matrix as plain C arrays, with an inverted index, weights and the last order found.
---@class bench.Plain
---@field build_index fun(self)
---@field rescan fun(self) Orders by the textbook algorithm.
---@field index fun(self) Orders by the inverted index.
---@field set_weights fun(self, weights: number[]|ordo.Weights)
---@field weighted_index fun(self)
---@field set_order fun(self, order: ordo.Order)
---@field has_order fun(self, order: ordo.AnyOrder): boolean
---@field aplc fun(self): number Of its order.

---@class bench.Native
---@field plain fun(matrix: ordo.Matrix, ...: integer): bench.Plain Takes its `size` too.
---@field children_usage fun(): number, integer CPU seconds and peak bytes of ended children.
---@field cpu_seconds fun(): number Used by all threads of this process.
---@field inflate_streams fun(bytes: string) Inflates zlib streams that follow each other.
---@field sum_words fun(bytes: string): integer One pass at the speed of memory.
---@field write_synthetic fun(file: file*, tests: integer)
local native = {}

return native
