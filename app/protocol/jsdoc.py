"""Writes the scripts' JSDoc types from the server's frames and commands. `make types` runs it."""

import json
import sys
from collections.abc import Iterator
from pathlib import Path
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, NamedTuple, Union, get_args, get_origin

from msgspec import Struct, UnsetType, structs
from pydantic import BaseModel

from app.engine import Level
from app.engine.outcome import Reason
from app.protocol import commands, frames, state

HEADER = """\
/**
 * The frames that the server sends, and the commands that it takes.
 * Generated from app/protocol/ by `make types`. Do not edit.
 */

/**
 * A table, an event, a message or a game's options. The script that draws it gives it a narrower type.
 * @typedef {any} Json
 */"""

_PRIMITIVES = {str: "string", int: "number", float: "number", bool: "boolean", NoneType: "null"}
# Python forgets an alias's name, so those that the scripts refer to are listed.
_ALIASES: dict[str, Any] = {
    "Level": Level,
    "Pace": state.Pace,
    "Status": state.Status,
    "Question": state.Question,
    "VoteResult": state.VoteResult,
    "Reason": Reason,
    "ForfeitReason": state.ForfeitReason,
}


class _Property(NamedTuple):
    name: str
    annotation: Any
    optional: bool


def script() -> str:
    """The whole text of static/js/net/protocol.js."""
    typedefs = Typedefs()
    for name, alias in _ALIASES.items():
        typedefs.add_union(name, [json.dumps(value) for value in get_args(alias)])
    for name, union in (("Frame", frames.Frame), ("Command", commands.AnyFrame)):
        typedefs.add_union(name, [typedefs.expression(member) for member in get_args(union)])
    return "\n\n".join([HEADER, *typedefs.comments, "export {};\n"])


class Typedefs:
    """Turns annotations into type expressions, and collects a `@typedef` for each class that they name."""

    def __init__(self) -> None:
        self.comments: list[str] = []
        self._classes: dict[str, type] = {}

    def expression(self, annotation: Any) -> str:
        origin, args = get_origin(annotation), get_args(annotation)
        if annotation == frames.Json:
            return "Json"
        if annotation in _PRIMITIVES:
            return _PRIMITIVES[annotation]
        if origin is Annotated:
            return self.expression(args[0])
        if origin is Literal:
            names = [name for name, alias in _ALIASES.items() if alias == annotation]
            return " | ".join(names or map(json.dumps, args))
        if origin in (Union, UnionType):
            return " | ".join(dict.fromkeys(self.expression(arg) for arg in args if arg is not UnsetType))
        if origin is list or (origin is tuple and args[-1] is ...):
            item = self.expression(args[0])
            return f"({item})[]" if " | " in item else f"{item}[]"
        if origin is tuple:
            return f"[{', '.join(map(self.expression, args))}]"
        if origin is dict:
            return f"Record<string, {self.expression(args[1])}>"
        if isinstance(annotation, type) and issubclass(annotation, Struct | BaseModel):
            return self._add_class(annotation)
        raise TypeError(f"There is no JSDoc type for {annotation!r}.")

    def add_union(self, name: str, members: list[str]) -> None:
        line = f"/** @typedef {{{' | '.join(members)}}} {name} */"
        tall = "/**\n * @typedef {" + "\n *   | ".join(members) + f"}} {name}\n */"
        self.comments.append(line if len(line) <= 110 else tall)

    def _add_class(self, cls: type[Struct] | type[BaseModel]) -> str:
        name = f"{cls.__name__}Command" if issubclass(cls, commands.Frame) else cls.__name__
        if name not in self._classes:
            self._classes[name] = cls
            lines = [f"@typedef {{object}} {name}"]
            for field, annotation, optional in _sent(cls) if issubclass(cls, Struct) else _accepted(cls):
                label = f"[{field}]" if optional else field
                lines.append(f"@property {{{self.expression(annotation)}}} {label}")
            self.comments.append("\n * ".join(["/**", *lines]) + "\n */")
        if self._classes[name] is not cls:
            raise TypeError(f"Two classes would both be called {name}.")
        return name


def _sent(cls: type[Struct]) -> Iterator[_Property]:
    """A field is optional if the encoder may leave it out."""
    config = cls.__struct_config__
    if config.tag_field:
        yield _Property(config.tag_field, Literal[config.tag], optional=False)
    for field in structs.fields(cls):
        optional = UnsetType in get_args(field.type) or (config.omit_defaults and not field.required)
        yield _Property(field.encode_name, field.type, optional)


def _accepted(cls: type[BaseModel]) -> Iterator[_Property]:
    """A field is optional if it has a default. Those that are required come first."""
    for name, field in sorted(cls.model_fields.items(), key=lambda item: not item[1].is_required()):
        yield _Property(name, field.annotation, not field.is_required())


if __name__ == "__main__":
    Path(sys.argv[1]).write_text(script(), encoding="utf-8", newline="\n")
