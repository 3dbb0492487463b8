"""Serves the names in _moved.py from their old places, and loads nothing until one is asked for."""

import functools
import inspect
import sys
from collections.abc import Callable, Sequence
from importlib import import_module
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from types import ModuleType
from typing import Any

from bot._moved import MODULES, NAMES, PARAMETERS

_CHANGED = {*MODULES, *(old.partition(":")[0] for old in NAMES)}


class _Finder(MetaPathFinder):
    def find_spec(self, name: str, path: Sequence[str] | None, target: ModuleType | None = None) -> ModuleSpec | None:
        if name not in _CHANGED:
            return None
        spec = PathFinder.find_spec(name, path)
        if spec is None or spec.origin is None:
            return ModuleSpec(name, _Gone())
        spec.loader = _StillHere(name, spec.origin)
        return spec


class _Gone(Loader):
    def exec_module(self, module: ModuleType) -> None:
        homes = map(import_module, MODULES.get(module.__name__, ()))
        renamed = (old.partition(":")[2] for old in NAMES if old.startswith(f"{module.__name__}:"))
        names = {*renamed, *(name for home in homes for name in vars(home) if not name.startswith("_"))}
        vars(module)["__all__"] = sorted(names)  # For `import *`.
        _serve_old_names(module)


class _StillHere(SourceFileLoader):
    def exec_module(self, module: ModuleType) -> None:
        super().exec_module(module)
        _serve_old_names(module)


class _OldMember:
    def __init__(self, new: str) -> None:
        self._new = new

    def __get__(self, instance: object, owner: type) -> Any:
        return _found(self._new).__get__(instance, owner)


def _serve_old_names(module: ModuleType) -> None:
    vars(module)["__getattr__"] = functools.partial(_old, module.__name__)
    for old, new in NAMES.items():
        home, _, name = old.partition(":")
        if home == module.__name__ and "." in name:
            owner, method = name.split(".")
            setattr(getattr(module, owner), method, _OldMember(new))


def _old(module: str, name: str) -> Any:
    if new := NAMES.get(f"{module}:{name}"):
        return _with_old_parameters(_found(new))
    # `from package import module` asks the package first, and must not load the package's old contents.
    if not name.startswith("_") and not PathFinder.find_spec(name, vars(sys.modules[module]).get("__path__", [])):
        for home in map(import_module, MODULES.get(module, ())):
            if name in vars(home):
                return _with_old_parameters(vars(home)[name])
    raise AttributeError(f"module {module!r} has no attribute {name!r}")


def _found(place: str) -> Any:
    module, _, path = place.partition(":")
    return functools.reduce(getattr, path.split("."), import_module(module))


@functools.cache
def _renamed(function: Callable[..., Any]) -> Callable[..., Any]:
    signature = inspect.signature(function)
    new_names = {PARAMETERS[name]: name for name in signature.parameters if name in PARAMETERS}
    if not new_names:
        return function

    @functools.wraps(function)
    def call(*args: Any, **kwargs: Any) -> Any:
        return function(*args, **{new_names.get(name, name): value for name, value in kwargs.items()})

    old = [each.replace(name=PARAMETERS.get(name, name)) for name, each in signature.parameters.items()]
    vars(call)["__signature__"] = signature.replace(parameters=old)
    return call


def _with_old_parameters(thing: Any) -> Any:
    return _renamed(thing) if inspect.isfunction(thing) else thing


def install() -> None:
    sys.meta_path.insert(0, _Finder())
