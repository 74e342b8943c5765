-- Figures in words, and the steps of a run.
local show = {}

---@param count integer
---@param noun string
---@return string words Such as "1 pair" or "2 pairs".
function show.count(count, noun)
  return ("%d %s%s"):format(count, noun, count == 1 and "" or "s")
end

---@param p? number
---@return string
function show.p(p)
  if not p or p ~= p then
    return "p undefined"
  end
  return p < 0.001 and "p < 0.001" or ("p = %.3f"):format(p)
end

---@param interval? ordo.Interval Of a difference.
---@return string? words Such as "+0.006 [-0.025, +0.038]".
function show.interval(interval)
  if not interval then
    return nil
  elseif not interval.low then
    return ("%+.3f"):format(interval.estimate)
  end
  return ("%+.3f [%+.3f, %+.3f]"):format(interval.estimate, interval.low, interval.high)
end

---Says what the script is about to do. A study's own bar shows only in a terminal.
---@param words string A format, as for `string.format`.
---@param ... any
function show.step(words, ...)
  io.stderr:write(words:format(...), "\n")
end

return show
