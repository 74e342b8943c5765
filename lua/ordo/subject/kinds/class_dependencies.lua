---Which classes each class names in its compiled code, test classes included.
local kind = require "ordo.subject.kind"
local lists = require "ordo.util".lists
local options = require "ordo.util".options
local subject = require "ordo.subject.subject"

---@class ordo.SubjectFields
---@field class_dependencies? table<string, string[]> As from `program:class_dependencies()`.

---@class ordo.Subject
local Subject = subject.methods

---For each class of the program and of its tests, the others among them that it names.
---@return table<string, string[]>
function Subject:class_dependencies()
  return subject.needed(self, "class_dependencies", "dependencies between its classes")
end

kind.register {
  name = "class_dependencies",
  check = function(given)
    options.expect(given, "table", "class_dependencies")
    for _, class in ipairs(lists.sorted_keys(given)) do
      options.expect(given[class], "table", "the dependencies of " .. tostring(class))
    end
    return given
  end,
  visible = true,
}
