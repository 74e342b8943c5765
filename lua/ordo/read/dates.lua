---Orders the dates and times in a table, however they are spelt.
local dates = {}

local MONTHS = "janfebmaraprmayjunjulaugsepoctnovdec"

---Days since a fixed date, in a calendar whose year starts in March.
---@param year integer
---@param month integer
---@param day integer
---@return integer?
local function day_number(year, month, day)
  if month < 1 or month > 12 or day < 1 or day > 31 then
    return nil
  end
  if year < 100 then
    year = year + (year < 70 and 2000 or 1900)
  end
  if month <= 2 then
    year, month = year - 1, month + 12
  end
  return 365 * year + year // 4 - year // 100 + year // 400 + (153 * (month - 3) + 2) // 5 + day
end

---@param clock string What follows the date.
---@return number
local function seconds_into_day(clock)
  local hour, minute, second, rest = clock:match "(%d%d?):(%d%d):?([%d.]*)(.*)$"
  if not hour then
    return 0
  end
  local hours, half = tonumber(hour), rest:match "^%s*([ap])m"
  if half then
    hours = hours % 12 + (half == "p" and 12 or 0)
  end
  local sign, zone_hour, zone_minute = rest:match "([+-])(%d%d):?(%d*)"
  local zone = sign and zone_hour * 60 + (tonumber(zone_minute) or 0) or 0
  if sign == "-" then
    zone = -zone
  end
  return (hours * 60 + minute - zone) * 60 + (tonumber(second) or 0)
end

---A number that grows with the time that a text spells; nil if it spells none.
---@param text string
---@param day_first? boolean How to take `01/02/2024`.
---@return number?
function dates.moment(text, day_first)
  local date = text:lower():gsub("^%a+, ", "") -- without the day of the week
  local a, b, c, clock = date:match "^(%w+)[-/. ]+(%w+)[-/., ]+(%d%d?%d?%d?)(.*)$"
  if not a then
    return tonumber((text:gsub(",", ".")))
  end
  local year, month, day = c, a, b
  if #a == 4 and tonumber(a) then
    year, month, day = a, b, c
  elseif tonumber(a) and (day_first or not tonumber(b)) then
    month, day = b, a
  end
  local name_at = #month >= 3 and MONTHS:find(month:sub(1, 3), 1, true)
  local parts = { year, name_at and name_at // 3 + 1 or month, day }
  for i = 1, 3 do
    parts[i] = math.tointeger(tonumber(parts[i])) or -1
  end
  local days = day_number(parts[1], parts[2], parts[3])
  return days and days * 86400 + seconds_into_day(clock)
end

---@param texts string[]
---@param day_first boolean
---@return integer[]? order
---@return integer? unreadable
local function sorted_as(texts, day_first)
  local order, moments = {}, {}
  for i, text in ipairs(texts) do
    order[i], moments[i] = i, dates.moment(text, day_first)
    if not moments[i] then
      return nil, i
    end
  end
  table.sort(order, function(i, j)
    if moments[i] ~= moments[j] then
      return moments[i] < moments[j]
    end
    return i < j
  end)
  return order
end

---Sorts dates, the earliest first. Day and month may come either way round, unless it matters.
---@param input ordo.Source
---@param texts string[]
---@param lines integer[]
---@return integer[] order Positions in `texts`.
function dates.order(input, texts, lines)
  local by_day, unreadable = sorted_as(texts, true)
  local by_month = sorted_as(texts, false)
  if not by_day and not by_month then
    input:fail(lines[unreadable], "'%s' is not a date; write it as 2024-01-31 12:00:00",
      texts[unreadable])
  end
  if by_day and by_month then
    for i, position in ipairs(by_month) do
      if position ~= by_day[i] then
        input:fail(lines[position], "'%s' may have its day or its month first, and the order of "
          .. "the runs depends on it; write dates as 2024-01-31", texts[position])
      end
    end
  end
  return by_day or by_month --[[@as integer[] ]]
end

return dates
