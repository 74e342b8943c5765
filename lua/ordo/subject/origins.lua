---Where a subject came from, as plain data that results can keep, and the way back to it.
local corpus = require "ordo.subject.corpus"
local fail = require "ordo.util".fail
local lists = require "ordo.util".lists
local say = require "ordo.util".say
local subject = require "ordo.subject.subject"

local origins = {}

---@class ordo.Origin
---@field project string
---@field version string
---@field corpus? string What `ordo.corpus` was given.
---@field views? ordo.ViewOptions[] The views that were taken of the corpus's subject, in turn.
---@field checksum? string Of the corpus's subject.

---The origins of those subjects that came from a corpus.
---@param subjects table[]
---@return ordo.Origin[]
function origins.of(subjects)
  local found = {}
  for _, each in ipairs(lists.filter(subjects, subject.is)) do
    local whole, views = subject.whole(each), subject.views_taken(each)
    if corpus.opened_as[whole] and views then
      found[#found + 1] = {
        project = each.project, version = each.version, corpus = corpus.opened_as[whole],
        views = views, checksum = whole:checksum(),
      }
    end
  end
  return found
end

---Opens the subject again, with a warning if it is no longer what it was.
---@param origin ordo.Origin
---@param subjects ordo.Subject[] Its corpus.
---@return ordo.Subject
function origins.reopen(origin, subjects)
  local found = lists.find(subjects, function(each)
    return each.project == origin.project and each.version == origin.version
  end)
  if not found then
    return fail("the corpus has no subject %s %s", origin.project, origin.version)
  end
  if origin.checksum and origin.checksum ~= found:checksum() then
    say.warning("%s has changed since the study ran", found.name)
  end
  for _, wanted in ipairs(origin.views or {}) do
    found = found:view(wanted)
  end
  return found
end

return origins
