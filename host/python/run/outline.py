"""Prints the outline of Python files, for `ordo run --affected`. It runs apart from pytest.

It reads paths from standard input, each ending in a NUL, and prints a list as JSON: for each file
its outline, or false if it does not compile. An outline has a checksum of each function's body,
one of all the rest (the top level), and the modules that each of these imports.
"""

import ast
import json
import sys
import warnings
import zlib
from typing import Iterable, List

FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)


def checksum(data: bytes) -> str:
    return f"{zlib.crc32(data):08x}"


def statements(node: ast.AST) -> Iterable[ast.AST]:
    for field in ("body", "orelse", "finalbody", "handlers", "cases"):
        yield from getattr(node, field, ())


def is_cache(decorator: ast.AST) -> bool:
    """A cached property lasts only as long as its object, and so does not count."""
    name = ast.dump(getattr(decorator, "func", decorator)).lower()
    return ("cache" in name or "memo" in name) and "property" not in name


def cut_bodies(node: ast.AST, prefix: str, lines: List[bytes], functions: list) -> None:
    """Moves each function's body from the tree to `functions`. Its docstring stays in the tree."""
    for child in statements(node):
        if not isinstance(child, FUNCTIONS):
            is_class = isinstance(child, ast.ClassDef)
            cut_bodies(child, f"{prefix}{child.name}." if is_class else prefix, lines, functions)
            continue
        kept = 0 if ast.get_docstring(child, clean=False) is None else 1
        body = child.body[kept:]
        if not body:
            continue
        first = min(part.lineno for part in [body[0], *getattr(body[0], "decorator_list", ())])
        # A body on the line of its header cannot be told from the header by its line.
        if not lines[body[0].lineno - 1][: body[0].col_offset].strip():
            text = b"".join(lines[first - 1 : child.end_lineno])
            functions.append(
                {
                    "name": prefix + child.name,
                    "first": first,
                    "last": child.end_lineno,
                    "checksum": checksum(text),
                    "imports": sorted(set(imports(child))),
                    "is_cached": any(map(is_cache, child.decorator_list)),
                }
            )
            # Whether a function is a generator shows without calling it.
            child.body[kept:] = [ast.Constant(b"yield" in text)]


def imports(node: ast.AST) -> Iterable[str]:
    """Dotted names, with a dot in front for each level of a relative import."""
    for child in statements(node):
        if isinstance(child, ast.Import):
            yield from (alias.name for alias in child.names)
        elif isinstance(child, ast.ImportFrom):
            package = "." * child.level + (child.module + "." if child.module else "")
            yield from (package + alias.name for alias in child.names)
        else:
            yield from imports(child)


def outline(path: bytes):
    try:
        with open(path, "rb") as file:
            text = file.read()
        tree = ast.parse(text)
        compile(tree, "", "exec", dont_inherit=True)
    except (OSError, SyntaxError, ValueError, RecursionError):
        return False
    found = {"functions": [], "imports_by_name": b"import_module" in text or b"__import__" in text}
    cut_bodies(tree, "", text.splitlines(keepends=True), found["functions"])
    found["imports"] = sorted(set(imports(tree)))
    found["top_level"] = checksum(ast.dump(tree).encode(errors="backslashreplace"))
    return found


warnings.simplefilter("ignore")
json.dump([outline(path) for path in sys.stdin.buffer.read().split(b"\0")[:-1]], sys.stdout)
