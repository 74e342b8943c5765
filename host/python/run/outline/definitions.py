"""Tells a module's definitions from the statements that may have other effects.

A definition only gives a name its value, so an edit to it matters only to code that uses the name.
An unknown decorator, base class or call may register what it is given, and makes no definition.
"""

import ast
import re
from collections import Counter
from typing import Dict, List, Optional, Set, Tuple

from syntax import FUNCTIONS, IMPORTS, dotted_name, has_docstring, last_name, targets

PLAIN_DECORATORS = set(
    """staticmethod classmethod property getter setter deleter cached_property abstractmethod
    overload final override contextmanager asynccontextmanager cache lru_cache dataclass
    total_ordering unique runtime_checkable skip skipIf skipUnless expectedFailure""".split()
)
PLAIN_BASES = set(
    """object str bytes int float tuple list dict set frozenset Exception ValueError TypeError
    KeyError RuntimeError Warning ABC Generic Protocol NamedTuple TypedDict Enum IntEnum Flag
    Mapping MutableMapping Sequence TestCase""".split()
)
PLAIN_CALLS = set("tuple list dict set frozenset object compile namedtuple field TypeVar".split())
# Python or pytest looks for these by itself.
SPECIAL_NAME = re.compile(r"(?i)__(?!version)|pytest|set_?up|tear_?down|collect_ignore|load_tests")


def only_lists_names(node: ast.stmt) -> bool:
    """Such a statement depends on no value, only on whether the names exist."""
    return isinstance(node, IMPORTS) or [*map(dotted_name, targets(node))] == ["__all__"]


def imports_everything(node: ast.stmt) -> bool:
    return isinstance(node, ast.ImportFrom) and node.names[0].name == "*"


def is_plain_value(value: Optional[ast.AST]) -> bool:
    for node in ast.walk(value) if value else ():
        if isinstance(node, ast.NamedExpr):
            return False
        if isinstance(node, ast.Call) and last_name(node) not in PLAIN_CALLS:
            return False
    return True


def has_plain_decorators(node: ast.stmt) -> bool:
    return all(
        last_name(each) in PLAIN_DECORATORS or "mark" in dotted_name(each).split(".")[:-1]
        for each in node.decorator_list
    )


def is_plain(node: ast.stmt, plain_bases: Set[str]) -> bool:
    if isinstance(node, FUNCTIONS):
        is_hook = node.name in ("__init_subclass__", "__set_name__")
        return not is_hook and has_plain_decorators(node) and is_plain_value(node.args)
    if isinstance(node, ast.ClassDef):
        return (
            has_plain_decorators(node)
            and not node.keywords
            and all(last_name(base) in plain_bases for base in node.bases)
            and all(is_plain(member, plain_bases) for member in node.body)
        )
    if targets(node):
        are_names = all(isinstance(target, ast.Name) for target in targets(node))
        return are_names and is_plain_value(node.value)
    if isinstance(node, ast.Expr):
        return isinstance(node.value, ast.Constant)
    return isinstance(node, ast.Pass)


def name_of(node: ast.stmt) -> Optional[str]:
    if isinstance(node, (*FUNCTIONS, ast.ClassDef)):
        return node.name
    return dotted_name(targets(node)[0]) if len(targets(node)) == 1 else None


def divide(tree: ast.Module) -> Tuple[Dict[str, ast.stmt], List[ast.stmt]]:
    """The definitions by name, and the other statements."""
    by_name, others, body = {}, [], tree.body
    if has_docstring(tree):
        by_name["__doc__"], body = body[0], body[1:]
    # Where a name is bound twice, the order of the statements matters.
    bindings = Counter(map(name_of, body))
    for node in body:
        if isinstance(node, IMPORTS):
            bindings.update(alias.asname or alias.name for alias in node.names)
    plain_bases = set(PLAIN_BASES)
    last_star = max((node.lineno for node in body if imports_everything(node)), default=0)
    for node in body:
        name = name_of(node)
        is_bound_once = name and bindings[name] == 1 and node.lineno > last_star
        if is_bound_once and not SPECIAL_NAME.match(name) and is_plain(node, plain_bases):
            by_name[name] = node
            if isinstance(node, ast.ClassDef):
                plain_bases.add(name)
        else:
            others.append(node)
            plain_bases.discard(name)
    return by_name, others
