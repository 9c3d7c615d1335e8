"""A table's options. Requests, snapshots, stored tables, flags and forms all come from here."""

from typing import TYPE_CHECKING, Annotated, Any, Literal

from msgspec import Struct, defstruct, structs

from sixes_protocol.declarations import declarations, means, named_in, with_every_field_optional
from sixes_protocol.errors import InvalidGameData
from sixes_protocol.rules import STANDARD, RuleChanges, Rules
from sixes_protocol.values import Word

Level = Literal["easy", "steady", "expert"]
DEFAULT_LEVEL: Level = "steady"

_CLOCK = means(
    "seconds for a turn",
    least=0,
    most=3600,
    allowed="1 to 3600, or 0 for no clock",
    offered=(0, 15, 30, 60, 120, 300),
    alias="--clock",
    needs_people=True,
)
_PACE = means("seconds that a bot takes", 0, 3600, offered=(0.2, 0.4, 0.8, 1.5, 3))


class TableOptions(Struct, frozen=True):
    rules: Rules = STANDARD
    private: Annotated[bool, means("do not list the table", needs_people=True)] = False
    turn_seconds: Annotated[float, _CLOCK] = 60
    pace: Annotated[float, _PACE] = 0.8
    bots: Annotated[Level, means("how well the bots play")] = DEFAULT_LEVEL
    hints: Annotated[bool, means("give hints")] = True
    take_turns: Annotated[bool, means("share the seats in turn", needs_people=True)] = False

    def __post_init__(self) -> None:
        if 0 < self.turn_seconds < 1:
            raise ValueError("`turn_seconds` is 1 to 3600, or 0 for no clock")


OPTIONS = declarations(TableOptions)


def _derive_shown_options() -> type[Struct]:
    """Derive the struct of options in a server's message.

    There a switch that is left out is off, whatever its default.
    """
    fields: list[Any] = [("rules", Rules)]
    for name, option in OPTIONS.items():
        if option.is_switch:
            fields.append((name, bool, False))
        elif option.is_choice:  # A later release may add a value.
            fields.append((name, Word | None, None))
        else:
            fields.append((name, option.annotation | None, None))
    return defstruct("ShownOptions", fields, frozen=True, kw_only=True)


# A type checker cannot see the fields of a derived struct, so it is shown plain ones.
if TYPE_CHECKING:

    class OptionChanges(Struct, frozen=True): ...

    class ShownOptions(Struct, frozen=True, kw_only=True):
        rules: Rules

else:
    OptionChanges = with_every_field_optional(TableOptions, rules=RuleChanges)
    ShownOptions = _derive_shown_options()


def option_fields(holder: TableOptions | ShownOptions) -> dict[str, Any]:
    """Return the options of a request, a table or a snapshot, to pass on as keywords."""
    return {name: getattr(holder, name) for name in TableOptions.__struct_fields__}


def options_shown_in(message: ShownOptions) -> TableOptions:
    """Read a snapshot's options. One that is missing or unknown has its default."""
    fields = option_fields(message)
    for name, option in OPTIONS.items():
        unknown = option.is_choice and fields[name] not in option.offered
        if unknown or fields[name] is None:
            del fields[name]
    try:
        return TableOptions(**fields)
    except ValueError:
        raise InvalidGameData("impossible options") from None


def changed_fields(options: TableOptions, changes: OptionChanges) -> dict[str, Any]:
    """Return the new value of each option that `changes` names."""
    named = {name: value for name, value in named_in(changes).items() if hasattr(options, name)}
    if "rules" in named:
        named["rules"] = structs.replace(options.rules, **named_in(named["rules"]))
    return named


def differences(old: TableOptions, new: TableOptions) -> dict[str, Any]:
    """Return the fields of the `OptionChanges` that turns `old` into `new`."""
    before = option_fields(old)
    changed = {name: value for name, value in option_fields(new).items() if value != before[name]}
    if "rules" in changed:
        changed["rules"] = RuleChanges(**structs.asdict(new.rules))
    return changed
