"""From Python functions to the text of a rule file that means the same.

The text is put together from the source of each function and the present value of everything that it reads. Whether it
is within the subset is for the compiler to say.
"""

from __future__ import annotations

import __future__
import ast
import linecache
import sys
import warnings
from copy import deepcopy
from functools import cache, lru_cache
from types import CodeType, FunctionType, ModuleType
from typing import Any, Union

from ._functions import codes, global_names, is_cached, references

Definition = Union[ast.FunctionDef, ast.Lambda]

_MODULES = "builtins grundy math itertools functools collections heapq bisect operator copy".split()
_ENTRIES = ("moves", "valid", "start", "main")
_MOST_ITEMS = 100_000
# Stands for what a name means where a function does not define it.
_BUILT_IN = object()


class Untranslatable(Exception):
    """A rule file cannot say what the functions do."""


def rule_text(entries: dict[str, Any]) -> str:
    """The rule file that defines each name in `entries` as its function."""
    writer = _Writer(entries)
    try:
        for name, function in entries.items():
            writer.bind(name, function)
    except RecursionError:
        raise Untranslatable("its data is nested too deeply") from None
    return "\n\n".join(filter(None, ["\n".join(writer.imports), "\n".join(writer.constants), *writer.functions])) + "\n"


class _Writer:
    def __init__(self, entries: dict[str, Any]) -> None:
        self.entries = entries
        self.bound: dict[str, Any] = {}
        self.mutables: set[int] = set()
        self.items = 0
        self.imports: list[str] = []
        self.constants: list[str] = []
        self.functions: list[str] = []

    def bind(self, name: str, value: Any) -> None:
        if self.bound.get(name, self.entries.get(name, value)) is not value:
            raise Untranslatable(f"it uses `{name}` for two different things")
        if name in _ENTRIES and name not in self.entries and callable(value):
            raise Untranslatable(f"it has a helper called `{name}`, which means something else in a rule file")
        if name in self.bound:
            return
        self.bound[name] = value
        if value is _BUILT_IN:
            return
        imported = _import(name, value)
        if imported:
            self.imports.append(imported)
        elif is_cached(value) and isinstance(value.__wrapped__, FunctionType):
            self.bind("cache", cache)
            self.functions.append(f"@cache\n{self.define(name, value.__wrapped__)}")
        elif isinstance(value, FunctionType):
            self.functions.append(self.define(name, value))
        else:
            self.constants.append(f"{name} = {self.literal(name, value)}")

    def define(self, name: str, function: FunctionType) -> str:
        node = deepcopy(_definition(function))
        body: list[ast.stmt] = node.body if isinstance(node, ast.FunctionDef) else [ast.Return(node.body)]
        parameters, keywords = node.args, function.__kwdefaults__ or {}

        def default(value: Any) -> ast.expr:
            return ast.parse(self.literal(name, value), mode="eval").body

        parameters.args, parameters.posonlyargs = parameters.posonlyargs + parameters.args, []
        parameters.defaults = [default(value) for value in function.__defaults__ or ()]
        parameters.kw_defaults = [
            default(keywords[p.arg]) if p.arg in keywords else None for p in parameters.kwonlyargs
        ]
        for parameter in ast.walk(parameters):
            if isinstance(parameter, ast.arg):
                parameter.annotation = None
        known = references(function)
        for other in [*global_names(function.__code__), *function.__code__.co_freevars]:
            self.bind(other, known.get(other, _BUILT_IN))
        template = ast.parse(f"def {name}(): pass").body[0]
        assert isinstance(template, ast.FunctionDef)
        template.args, template.body = parameters, body
        return ast.unparse(template)

    def literal(self, name: str, value: Any) -> str:
        """Exactly the types of a rule file, since a subclass may behave otherwise."""
        kind = type(value)
        self.items += 1
        if self.items > _MOST_ITEMS or kind is int and value.bit_length() > 64:
            raise Untranslatable(f"`{name}` is too large for a rule file")
        if (
            value is None
            or kind in (bool, int, str, range)
            or kind.__module__ == "grundy._moves"
            and hasattr(value, "name")
        ):
            return repr(value)
        if kind is float and abs(value) == float("inf"):
            return f"float('{value}')"
        if kind in (list, set, dict):
            if id(value) in self.mutables:
                raise Untranslatable(f"`{name}` shares a {kind.__name__} with something else")
            self.mutables.add(id(value))
        if kind is dict:
            return "{" + ", ".join(f"{self.literal(name, k)}: {self.literal(name, v)}" for k, v in value.items()) + "}"
        if kind not in (tuple, list, set, frozenset):
            raise Untranslatable(f"`{name}` holds a value of the type {kind.__name__}")
        items = ", ".join(self.literal(name, item) for item in value)
        if kind is tuple:
            return f"({items},)" if len(value) == 1 else f"({items})"
        if kind is set and value:
            return f"{{{items}}}"
        return f"[{items}]" if kind is list else f"{kind.__name__}([{items}])"


def _import(name: str, value: Any) -> str | None:
    """The statement that gives `name` this value, if it is a module or a part of one that a rule file knows."""
    if isinstance(value, ModuleType):
        source, own = "import", value.__name__
    else:
        own = str(getattr(value, "__name__", None) or getattr(value, "_name_", None))
        module = next(
            (module for module in _MODULES if getattr(sys.modules.get(module), own, _BUILT_IN) is value), None
        )
        if module is None or own == "None":
            return None
        source = f"from {module} import"
    return f"{source} {own}" if own == name else f"{source} {own} as {name}"


def _definition(function: FunctionType) -> Definition:
    code = function.__code__
    node = _find(code, code.co_filename, "".join(linecache.getlines(code.co_filename, function.__globals__)))
    if node is None:
        # The cache may hold an earlier version of the file.
        linecache.checkcache(code.co_filename)
        node = _find(code, code.co_filename, "".join(linecache.getlines(code.co_filename, function.__globals__)))
    if node is None:
        raise Untranslatable(f"the source of `{function.__name__}` is not at hand")
    return node


@lru_cache(maxsize=256)
def _find(code: CodeType, file: str, source: str) -> Definition | None:
    """The syntax of `code`, unless the file has changed since it was run."""
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        try:
            module = ast.parse(source)
            found = [(top, node) for top in module.body for node in ast.walk(top) if _may_define(node, code)]
            if len(found) != 1:
                return None
            top, node = found[0]
            assert isinstance(node, (ast.FunctionDef, ast.Lambda))
            flags = code.co_flags & __future__.annotations.compiler_flag
            # A file is compiled whole, and a cell of a notebook one statement at a time.
            units = (compile(unit, file, "exec", flags, dont_inherit=True) for unit in (ast.Module([top], []), module))
            return node if any(code in codes(unit) for unit in units) else None
        except (SyntaxError, ValueError):
            return None


def _may_define(node: ast.AST, code: CodeType) -> bool:
    if isinstance(node, ast.FunctionDef):
        first_line = min([node.lineno, *(decorator.lineno for decorator in node.decorator_list)])
        return (node.name, first_line) == (code.co_name, code.co_firstlineno)
    if not isinstance(node, ast.Lambda) or ("<lambda>", node.lineno) != (code.co_name, code.co_firstlineno):
        return False
    return tuple(given.arg for given in node.args.posonlyargs + node.args.args) == code.co_varnames[: code.co_argcount]
