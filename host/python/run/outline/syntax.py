"""Questions about a syntax tree that the other modules share."""

import ast
from typing import Iterable, List

FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)
IMPORTS = (ast.Import, ast.ImportFrom)


def statements(node: ast.AST) -> Iterable[ast.AST]:
    for field in ("body", "orelse", "finalbody", "handlers", "cases"):
        yield from getattr(node, field, ())


def nested_statements(node: ast.AST) -> Iterable[ast.AST]:
    """Far quicker than `ast.walk`, since it enters no expression."""
    for child in statements(node):
        yield child
        if hasattr(child, "body") or hasattr(child, "cases"):
            yield from nested_statements(child)


def first_line(node: ast.stmt) -> int:
    return min(part.lineno for part in [node, *getattr(node, "decorator_list", ())])


def has_docstring(node: ast.AST) -> bool:
    return ast.get_docstring(node, clean=False) is not None


def targets(node: ast.AST) -> List[ast.expr]:
    """What a statement assigns to."""
    if isinstance(node, ast.Assign):
        return node.targets
    return [node.target] if isinstance(node, ast.AnnAssign) else []


def dotted_name(node: ast.expr) -> str:
    """The names in front of any call or subscript: `a.b` for `a.b(c)[0]`."""
    if isinstance(node, ast.Attribute):
        return f"{dotted_name(node.value)}.{node.attr}"
    if isinstance(node, ast.Call):
        return dotted_name(node.func)
    if isinstance(node, ast.Subscript):
        return dotted_name(node.value)
    return node.id if isinstance(node, ast.Name) else ""


def last_name(node: ast.expr) -> str:
    return dotted_name(node).rpartition(".")[2]


def imported_modules(node: ast.AST) -> List[str]:
    """Dotted names, with a dot in front for each level of a relative import."""
    names = set()
    for child in nested_statements(node):
        if isinstance(child, ast.Import):
            names.update(alias.name for alias in child.names)
        elif isinstance(child, ast.ImportFrom):
            package = "." * child.level + (child.module + "." if child.module else "")
            names.update(package + alias.name for alias in child.names)
    return sorted(names)
