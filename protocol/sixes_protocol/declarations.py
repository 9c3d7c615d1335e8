"""Reading the declarations of house rules and table options.

Each is one annotated field of a struct. Flags, forms and the messages that change them are all
derived from that field, so they cannot disagree with it.
"""

from collections.abc import Sequence
from functools import cache
from types import UnionType
from typing import Annotated, Any, Literal, NamedTuple, Union, get_args, get_origin

from msgspec import UNSET, Meta, Struct, UnsetType, defstruct, structs


class Declaration(NamedTuple):
    name: str
    annotation: Any  # The whole type, against which a value is checked.
    kind: Any  # The same type without its bounds, such as `int`.
    default: Any
    meta: Meta

    @property
    def is_switch(self) -> bool:
        return self.kind is bool

    @property
    def is_choice(self) -> bool:
        """Whether its type lists every value that it can take."""
        return get_origin(self.kind) is Literal

    @property
    def offered(self) -> Sequence[Any]:
        """The values that a form offers."""
        if listed := self.extra("offered"):
            return tuple(listed)
        if self.is_switch:
            return False, True
        if self.is_choice:
            return get_args(self.kind)
        assert isinstance(self.meta.ge, int) and isinstance(self.meta.le, int)
        return range(self.meta.ge, self.meta.le + 1)

    @property
    def allowed(self) -> str:
        """The values that it takes, in English."""
        if self.is_choice:
            *others, last = get_args(self.kind)
            return f"{', '.join(map(str, others))} or {last}"
        return self.extra("allowed") or f"{self.meta.ge} to {self.meta.le}"

    def extra(self, key: str) -> Any:
        return (self.meta.extra or {}).get(key)


def means(meaning: str, least: int | None = None, most: int | None = None, **extra: Any) -> Meta:
    """Describe a rule or an option. These keywords are understood:

    offered: the values that a form offers, where a range would be too many.
    allowed: the values that it takes, in English, where they are not a plain range.
    alias: a second flag for it.
    needs_people: true if it means nothing in a game against bots alone.
    """
    return Meta(description=meaning, ge=least, le=most, extra=extra)


@cache
def declarations(struct: type[Struct]) -> dict[str, Declaration]:
    """Return the fields of a struct that are described with `means`, by name."""
    found = {}
    for field in structs.fields(struct):
        annotated = field.type
        if get_origin(annotated) in (Union, UnionType):  # It may also be None.
            annotated = get_args(annotated)[0]
        if get_origin(annotated) is Annotated:
            kind, meta = get_args(annotated)
            found[field.name] = Declaration(field.name, field.type, kind, field.default, meta)
    return found


def with_every_field_optional(struct: type[Struct], **other_types: Any) -> type[Struct]:
    """Derive the struct that names some of another's fields, and leaves the rest unset."""
    fields = [
        (field.name, other_types.get(field.name, field.type) | UnsetType, UNSET)
        for field in structs.fields(struct)
    ]
    return defstruct(f"Some{struct.__name__}", fields, frozen=True, kw_only=True)


def named_in(changes: Struct) -> dict[str, Any]:
    """Return the fields that are set in a struct from `with_every_field_optional`."""
    return {name: value for name, value in structs.asdict(changes).items() if value is not UNSET}
