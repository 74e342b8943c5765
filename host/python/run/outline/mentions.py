"""Finds the names that a piece of code may use. It errs on the side of too many.

Every word counts, in a string too. Three further spellings are for code that can reach a definition
without naming it.
"""

import ast
import re
from typing import List, Set, Tuple

from syntax import IMPORTS, nested_statements

THIS_MODULE, ANY_MODULE = "<this module>", "<any module>"

REACH_THIS_MODULE = {"globals", "locals", "vars", "eval", "exec"}
REACH_ANY_MODULE = set(
    """eval exec modules import_module __import__ getmodule pkgutil runpy entry_points doctest
    pickle __subclasses__ __globals__ f_globals""".split()
)
DOTTED_NAME = re.compile(r"""(["']?)([^\W\d][\w.]*)""")
SPECIAL_ATTRIBUTE = re.compile(r"\.__(?!version)")


def whole(module: str) -> str:
    """Stands for every definition in a module or package of this name."""
    return module + ".*"


class Mentions:
    def __init__(self, tree: ast.Module) -> None:
        self.imported: Set[str] = set()
        # The first name of each pair changes whenever the second does.
        self.aliases: List[Tuple[str, str]] = []
        for node in nested_statements(tree):
            if isinstance(node, IMPORTS):
                for alias in node.names:
                    self.note_import(node, alias)

    def note_import(self, node: ast.stmt, alias: ast.alias) -> None:
        name = alias.name.rpartition(".")[2]
        if name == "*":
            package = node.module and whole(node.module.rpartition(".")[2])
            self.aliases.append((THIS_MODULE, package or ANY_MODULE))
            return
        self.imported.add(alias.asname or alias.name.partition(".")[0])
        self.aliases.append((THIS_MODULE, name))
        if alias.asname:
            self.aliases += [(alias.asname, name), (whole(alias.asname), whole(name))]
            if name in REACH_ANY_MODULE:
                self.aliases.append((alias.asname, ANY_MODULE))

    def of(self, text: str) -> Set[str]:
        found: Set[str] = set()
        for quote, dotted in set(DOTTED_NAME.findall(text)):
            words = dotted.split(".")
            found.update(words)
            if quote or words[0] in self.imported:
                # It may be a module that is handed on, or asked for its `__dict__`.
                found.add(whole(SPECIAL_ATTRIBUTE.split(dotted)[0].rpartition(".")[2]))
        if found & REACH_THIS_MODULE:
            found.add(THIS_MODULE)
        if found & REACH_ANY_MODULE:
            found.add(ANY_MODULE)
        return found
