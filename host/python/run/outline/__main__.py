"""Prints the outlines of Python files, for `ordo run --affected`. It runs apart from pytest.

It reads paths from standard input, each ending in a NUL, and prints a list as JSON: for each file
its outline, or false if it does not compile. An outline divides a file into parts:

- the body of each function;
- each definition, which is a statement that does nothing but give a name its value;
- the top level, which is all the rest.

Each part has a checksum and the names that it mentions. Ordo's outlines.lua lists the fields.
"""

import ast
import json
import sys
import warnings
import zlib
from importlib.util import decode_source
from typing import Iterable, List

import definitions
import state
from mentions import Mentions
from syntax import FUNCTIONS, first_line, has_docstring, imported_modules, statements


def checksum(text: str) -> str:
    return f"{zlib.crc32(text.encode(errors='backslashreplace')):08x}"


class Outliner:
    def __init__(self, text: str, tree: ast.Module) -> None:
        self.tree, self.lines = tree, text.split("\n")
        self.mentions = Mentions(tree)
        self.module_names = state.names_of_module(tree)
        self.functions: List[dict] = []

    def starts_its_line(self, node: ast.stmt) -> bool:
        return not self.lines[node.lineno - 1][: node.col_offset].strip()

    def take_lines(self, first: int, last: int) -> str:
        """Returns some lines, and leaves them blank so that no other part mentions their names."""
        text = "\n".join(self.lines[first - 1 : last])
        self.lines[first - 1 : last] = [""] * (last - first + 1)
        return text

    def blank_docstring(self, node: ast.AST) -> None:
        if has_docstring(node):
            docstring = node.body[0]
            is_followed = node.body[1:] and node.body[1].lineno == docstring.end_lineno
            if self.starts_its_line(docstring) and not is_followed:
                self.take_lines(docstring.lineno, docstring.end_lineno)

    def cut_body(self, function: ast.AST, classes: List[str]) -> None:
        """Moves a function's body from the tree to `functions`. Its docstring stays in the tree."""
        kept = 1 if has_docstring(function) else 0
        body = function.body[kept:]
        # A body on the line of its header cannot be told from the header by its line.
        if not body or not self.starts_its_line(body[0]):
            return
        first, path = first_line(body[0]), [*classes, function.name]
        text = self.take_lines(first, function.end_lineno)
        self.functions.append(
            {
                "name": ".".join(path),
                "first": first,
                "last": function.end_lineno,
                "checksum": checksum(text),
                # It depends on its own header, and a method on its class.
                "mentions": sorted(self.mentions.of(text) | {path[0]}),
                "imports": imported_modules(function),
                "keeps": state.way_of_keeping(function, text, self.module_names),
            }
        )
        # Whether a function is a generator shows without calling it.
        function.body[kept:] = [ast.Expr(ast.Constant("yield" in text))]

    def cut_bodies(self, node: ast.AST, classes: List[str]) -> None:
        for child in statements(node):
            if isinstance(child, FUNCTIONS):
                self.blank_docstring(child)
                self.cut_body(child, classes)
            elif isinstance(child, ast.ClassDef):
                self.blank_docstring(child)
                self.cut_bodies(child, [*classes, child.name])
            else:
                self.cut_bodies(child, classes)

    def part(self, nodes: Iterable[ast.stmt]) -> dict:
        texts = [
            "\n".join(self.lines[first_line(node) - 1 : node.end_lineno])
            for node in nodes
            if not definitions.only_lists_names(node)
        ]
        return {
            "checksum": checksum("".join(map(ast.dump, nodes))),
            "mentions": sorted(self.mentions.of("\n".join(texts))),
        }

    def outline(self) -> dict:
        self.blank_docstring(self.tree)
        self.cut_bodies(self.tree, [])
        by_name, others = definitions.divide(self.tree)
        # Moving a statement changes no part, and may break the import.
        names = repr([definitions.name_of(node) for node in self.tree.body])
        parts = [{"name": name, **self.part([node])} for name, node in by_name.items()]
        parts.append({"name": "the order", "checksum": checksum(names), "mentions": []})
        return {
            "functions": self.functions,
            "definitions": parts,
            "top_level": {**self.part(others), "imports": imported_modules(self.tree)},
            "aliases": self.mentions.aliases,
        }


def outline(path: bytes):
    try:
        with open(path, "rb") as file:
            source = file.read()
        tree = ast.parse(source)
        compile(tree, "", "exec", dont_inherit=True)
    except (OSError, SyntaxError, ValueError, RecursionError):
        return False
    imports_by_name = b"import_module" in source or b"__import__" in source
    return {**Outliner(decode_source(source), tree).outline(), "imports_by_name": imports_by_name}


warnings.simplefilter("ignore")
sys.stdout.write(json.dumps([outline(path) for path in sys.stdin.buffer.read().split(b"\0")[:-1]]))
