-- Grouping and joining results tables.
local check = require "ordo.util".options.check
local fail = require "ordo.util".fail
local frame = require "ordo.results.frame"
local lists = require "ordo.util".lists
local summarize = require "ordo.results.summarize"
local text = require "ordo.util".text

---@class ordo.Results
local Results = frame.Results

---@alias ordo.Summary "mean"|"median"|"sd"|"min"|"max"|"sum"|"count"|"first"
---@alias ordo.Summarizer fun(part: ordo.Results, key: ordo.Row): any

---The mean of a column over all rows.
---@param name string
---@return number? mean Nil when the column has no values.
---@return string? reason Why it has none.
function Results:mean(name)
  local mean = summarize(self, lists.range(self._count), "mean", name) --[[@as number?]]
  if not mean then
    return nil, frame.why_no_values(self, name)
  end
  return mean
end

---Iterates over the groups of rows that agree in some columns, in order of first appearance.
---@param keys string|string[]
---@return fun(): ordo.Row?, ordo.Results iterator Gives each group's key and its rows.
function Results:groups(keys)
  local names, position = frame.names(keys), 0
  local parts = frame.partition(self, names)
  return function()
    position = position + 1
    local indices = parts[position]
    return indices and frame.key(self, names, indices[1]), indices and frame.take(self, indices)
  end
end

---@param results ordo.Results
---@param indices integer[]
---@param key ordo.Row
---@param summaries table<string, any>
---@return ordo.Row
local function summary_row(results, indices, key, summaries)
  local row, part = {}, nil
  for _, name in ipairs(frame.sorted_names(summaries)) do
    local how = summaries[name]
    if type(how) == "function" then
      part = part or frame.take(results, indices)
      row[name] = how(part, key)
    elseif type(how) == "table" then
      -- A count needs no column, so a misspelt one would otherwise count every row.
      if how[2] ~= nil then
        frame.column(results, how[2])
      end
      row[name] = summarize(results, indices, how[1], how[2])
    else
      row[name] = summarize(results, indices, how, name)
    end
  end
  return row
end

---Makes one row of each group of rows that agree in some columns.
---@param keys string|string[]
---@param summaries table<string, ordo.Summary|string[]|ordo.Summarizer>|ordo.Summarizer Each new
---column: `apfd = "mean"`, `middle = { "median", "apfd" }` or a function of the group's rows and
---key. Or one function that returns the whole row, or nil to drop the group.
---@return ordo.Results
function Results:group(keys, summaries)
  if type(summaries) ~= "table" and type(summaries) ~= "function" then
    fail("group needs summaries after its keys, as in group('project', { apfd = 'mean' })")
  end
  local names, rows = frame.names(keys), {}
  for _, indices in ipairs((frame.partition(self, names))) do
    local key = frame.key(self, names, indices[1])
    local made = type(summaries) == "table" and summary_row(self, indices, key, summaries)
      or summaries(frame.take(self, indices), key)
    if made then
      local row = frame.key(self, names, indices[1])
      for name, value in pairs(made) do
        row[name] = value
      end
      rows[#rows + 1] = row
    end
  end
  local data = frame.columns_of(rows)
  if type(summaries) == "table" then
    for name in pairs(summaries) do
      data[name] = data[name] or {}
    end
  end
  local grouped = frame.arrange(data, #rows, names, self._about)
  grouped._why_empty = self._why_empty
  return grouped
end

---@param left ordo.Results
---@param right ordo.Results
---@param keys string[]
---@param keep? boolean
---@return integer[] left_rows
---@return integer[] right_rows 0 where there is no partner.
local function partners(left, right, keys, keep)
  -- The two tables' keys are stacked, the right one's first, and split by value. So a part starts
  -- with the right table's rows that have its key, and goes on with the left table's.
  local parts, part_of = frame.partition(right:select(keys):append(left:select(keys)), keys)
  local left_rows, right_rows = {}, {}
  for index = 1, left._count do
    local part = parts[part_of[right._count + index]]
    for _, partner in ipairs(part) do
      if partner > right._count then
        break
      end
      left_rows[#left_rows + 1], right_rows[#right_rows + 1] = index, partner
    end
    if keep and part[1] > right._count then
      left_rows[#left_rows + 1], right_rows[#right_rows + 1] = index, 0
    end
  end
  return left_rows, right_rows
end

---@param left ordo.Results
---@param right ordo.Results
---@param keys string[]
---@return string reason
local function why_no_partners(left, right, keys)
  if left._count == 0 or right._count == 0 then
    return frame.why_empty(left._count == 0 and left or right)
  end
  for _, key in ipairs(keys) do
    local own, others = type(left:column(key)[1]), type(right:column(key)[1])
    if own ~= others then
      return ("column '%s' holds a %s in one table and a %s in the other"):format(key, own, others)
    end
  end
  return ("no rows of the two tables agree in %s (`on` chooses the columns to match)")
    :format(text.list(keys, "and"))
end

---Puts each row beside the rows of another table that agree with it in some columns.
---@param other ordo.Results
---@param options? { on?: string|string[], keep?: boolean } `on`: the columns to match, by default
---all that both have. `keep`: also keep this table's rows that match nothing.
---@return ordo.Results
function Results:join(other, options)
  frame.check(other, "what is joined")
  options = check(options, { on = "string|table", keep = "boolean" })
  local keys = frame.names(options.on)
  if not options.on then
    keys = lists.filter(self._names, function(name) return other._data[name] end)
  end
  if #keys == 0 then
    fail("the tables share no column to join on")
  end
  local left_rows, right_rows = partners(self, other, keys, options.keep)
  local names, data = self:columns(), frame.take(self, left_rows)._data
  local is_key = lists.set(keys)
  for _, name in ipairs(other._names) do
    if not is_key[name] then
      names[#names + 1], data[name] = name, lists.pick(other._data[name], right_rows)
    end
  end
  local joined = frame.new(names, data, #left_rows, self._about)
  if #left_rows == 0 then
    joined._why_empty = why_no_partners(self, other, keys)
  end
  return joined
end
