"""Prints the statements, functions and names of the modules that standard input lists, as JSON.

It parses them and runs none. The fields are described in lua/ordo/collect/python/outline.lua.
"""

import ast
import hashlib
import json
import sys

FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)
BLOCKS = ("body", "handlers", "cases", "orelse", "finalbody")
# Editing these changes nothing that a function does.
HINTS = ("annotation", "returns", "type_comment", "kind")


def is_docstring(node):
    return isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)


def code_of(node, left_out=()):
    """A syntax tree as nested lists, without positions, docstrings, hints or `left_out` fields."""
    if isinstance(node, list):
        return [code_of(item) for item in node if not is_docstring(item)]
    if not isinstance(node, ast.AST):
        return node
    fields = [value for name, value in ast.iter_fields(node) if name not in HINTS + left_out]
    return type(node).__name__, code_of(fields)


def digest(code):
    return hashlib.sha256(ascii(code).encode()).hexdigest()[:12]


def signature(arguments):
    """What decides whether a call fits: the parameters, and which of them have defaults."""
    required = [default is None for default in arguments.kw_defaults]
    parameters = code_of(arguments, ("defaults", "kw_defaults"))
    return digest([parameters, len(arguments.defaults), required])


def bound_names(statement):
    """Yields each name that a statement binds, and whether it is an attribute of an object."""
    if isinstance(statement, (*FUNCTIONS, ast.ClassDef)):
        yield statement.name, False
    elif isinstance(statement, (ast.Import, ast.ImportFrom)):
        for alias in statement.names:
            yield alias.asname or alias.name.split(".")[0], False
    elif isinstance(statement, (ast.Assign, ast.AnnAssign)):
        for node in ast.walk(statement):
            if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
                yield node.id, False
            elif isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Store):
                yield node.attr, True


def visit(parent, module, prefix="", class_prefix="", function=None):
    """Adds the statements under `parent` to the module's outline.

    `prefix` starts the name of a function defined here, and `class_prefix` that of an attribute.
    `function` names the innermost function around the statements, if there is one.
    """
    for statement in (child for block in BLOCKS for child in getattr(parent, block, [])):
        if is_docstring(statement):
            continue
        if not isinstance(statement, (ast.Global, ast.Nonlocal)):
            # A decorator comes before its `def`, and only the pattern of a `case` has a line.
            start = getattr(statement, "decorator_list", []) + [statement]
            line = getattr(start[0], "pattern", start[0]).lineno
            shape = digest(code_of(statement, BLOCKS))
            module["statements"].append({"line": line, "owner": function, "shape": shape})
        for name, is_attribute in bound_names(statement):
            if is_attribute or not function:
                module["names"].append(class_prefix + name)

        if isinstance(statement, FUNCTIONS):
            name = prefix + statement.name
            module["functions"].append({
                "name": name, "first": line, "last": statement.end_lineno,
                "signature": signature(statement.args), "code": digest(code_of(statement)),
            })
            visit(statement, module, name + ".", class_prefix, name)
        elif isinstance(statement, ast.ClassDef):
            inner = prefix + statement.name + "."
            visit(statement, module, inner, inner, function)
        else:
            visit(statement, module, prefix, class_prefix, function)


def outline(path):
    with open(path, "rb") as file:
        source = file.read()
    module = {"statements": [], "functions": [], "names": []}
    try:
        tree = ast.parse(source)
    except (SyntaxError, ValueError):
        # A package may ship files for other versions of Python, or templates.
        return {**module, "code": digest(source)}
    visit(tree, module)
    return {**module, "code": digest(code_of(tree))}


json.dump({path: outline(path) for path in sys.stdin.read().splitlines()}, sys.stdout)
