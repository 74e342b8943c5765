---What a technique is shown of a subject.
local fail = require "ordo.util".fail
local host = require "ordo.core.host"
local subjects = require "ordo.subject".subject

---Where each blinded subject came from. A technique that calls another hands it a blinded subject.
---Blinding the original instead lets both share what has been worked out for it.
---@type table<ordo.Subject, { original: ordo.Subject, shows_change: boolean }>
local origins = setmetatable({}, { __mode = "k" })

---@param technique ordo.Technique
---@param subject ordo.Subject
---@return ordo.Subject seen Without the answer, unless the technique is a bound.
return function(technique, subject)
  if not subjects.is(subject) then
    fail("'%s' orders a subject, found %s (ordo.subject makes one from matrices)", technique.name,
      host.describe(subject))
  elseif technique.bound then
    return subject
  end
  local origin = origins[subject] or { original = subject, shows_change = true }
  local shows_change = technique.change_aware and origin.shows_change
  local seen = origin.original:blind { change = shows_change }
  origins[seen] = { original = origin.original, shows_change = shows_change }
  return seen
end
