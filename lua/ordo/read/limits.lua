---The sizes past which input is refused. docs/limits.md states them.
local MIB = 1024 * 1024

return {
  line_bytes = 16 * MIB,
  cell_lines = 10000,
  listed_tests = 10000000,
  table_rows = 1000000,
  table_columns = 20000,
  table_cells = 20000000,
  token_bytes = 16 * MIB,
  pipe_bytes = 1024 * MIB,
}
