---@meta ordo.core.classfile

---Names are spelt as in class files: `java/lang/String`, `(IJ)V`.
---@class ordo.ClassfileMethod
---@field name string
---@field descriptor string
---@field is_unit boolean
---@field lines integer[]
---@field fingerprint integer Equal for methods with the same declaration and code.
---@field metrics integer[] In the order of `method_metrics`.
---@field calls? string[] `owner.name:descriptor` for each invoke instruction but invokedynamic.

---@class ordo.ClassfileClass
---@field name string
---@field source_file? string
---@field fingerprint integer Of all but its methods.
---@field metrics integer[] In the order of `class_metrics`.
---@field methods ordo.ClassfileMethod[]

---@alias ordo.ClassfileRole "main"|"test"|"library"

---Add classes, finish, then ask. After an error in adding or finishing, every call raises.
---@class ordo.Classfiles
---@field add_class fun(self, role: ordo.ClassfileRole, path: string, content: string)
---@field add_jar fun(self, role: ordo.ClassfileRole, path: string)
---@field finish fun(self)
---@field classes fun(self, with_calls?: boolean): ordo.ClassfileClass[] The main ones, by name.
---@field tests fun(self): { class: string, method: string }[]
---@field coverage fun(self, analysis: string, unit: string): ordo.Matrix
---@field dependencies fun(self): table<string, table<string, true>> Among main and test classes.

---@class ordo.core.classfile
---@field new fun(): ordo.Classfiles
---@field class_metrics string[]
---@field method_metrics string[]
---@field max_class_bytes integer
local classfile = {}

return classfile
