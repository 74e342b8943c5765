"""Finds the functions that keep a result for later callers, which may belong to other tests."""

import ast
import re
from typing import Iterable, Set, Union

from syntax import IMPORTS, dotted_name, nested_statements, statements, targets


def names_of_module(tree: ast.Module) -> Set[str]:
    """Without `os` and `sys`, whose variables are set for a while and keep no results."""
    names = set()
    for node in statements(tree):
        inner = [] if hasattr(node, "name") else nested_statements(node)
        for each in [node, *inner]:
            if isinstance(each, IMPORTS):
                names.update(alias.asname or alias.name.partition(".")[0] for alias in each.names)
            names.update(map(dotted_name, targets(each)))
            names.add(getattr(each, "name", ""))
    return names - {"", "os", "sys"}


def stored_places(function: ast.AST) -> Iterable[str]:
    """The globals, attributes and containers that a function stores to on some calls only."""
    declared, may_have_returned = set(), False
    for node in nested_statements(function):
        may_have_returned = may_have_returned or isinstance(node, ast.Return)
        if isinstance(node, ast.Global):
            declared.update(node.names)
        if may_have_returned or node not in function.body:
            for target in targets(node):
                if not isinstance(target, ast.Name):
                    yield dotted_name(target)
                elif target.id in declared:
                    yield "global." + target.id


def is_filled_lazily(place: str, text: str, module_names: Set[str]) -> bool:
    """Whether the function also looks at the place, as it would to see if its work is done."""
    owner, name = place.partition(".")[0], place.rpartition(".")[2]
    if owner in ("global", "cls", "type") or "__class__" in place:
        return text.count(name) > 1
    if owner in module_names:
        return text.count(place) > 1 or re.search(f"[\"']{name}[\"']", text) is not None
    # Most attributes of an object are its working state, so only the usual idioms count.
    place = re.escape(place)
    idiom = rf"{place} is (not )?None|(if not|if \S+ (not )?in) {place}:|hasattr\(\w+, .{name}\b"
    return owner == "self" and bool(re.search("cache|memo", name) or re.search(idiom, text))


def way_of_keeping(function: ast.AST, text: str, module_names: Set[str]) -> Union[str, bool]:
    """Gives "body" if later callers still run the function, and else "decorator" or "property"."""
    for decorator in function.decorator_list:
        name = dotted_name(decorator).lower()
        if re.search("cache|memo|lazy", name):
            return "property" if "property" in name else "decorator"
    places = set(stored_places(function))
    if function.name == "__init__":
        places = {place for place in places if not re.fullmatch(r"self\.\w+", place)}
    return any(is_filled_lazily(place, text, module_names) for place in places) and "body"
