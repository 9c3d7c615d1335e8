"""Write the TypeScript types of what the browser gateway sends and takes, from its structs.

python -m tools.page_types
"""

import json

from msgspec import defstruct, inspect

from sixes_client.core.scenes import Scene
from sixes_client.web.page_messages import Arrival, FromPage, Term, Update, words
from sixes_client.web.site import FOLDER

FILE = FOLDER / "scene.d.ts"
_PLAIN = {
    inspect.StrType: "string",
    inspect.IntType: "number",
    inspect.FloatType: "number",
    inspect.BoolType: "boolean",
    inspect.NoneType: "null",
    inspect.AnyType: "unknown",
}


def written(kind, declared):
    """Adds the structs that it meets to `declared`."""
    match kind:
        case inspect.Metadata(extra_json_schema={"title": "Words"}):
            return written(inspect.type_info(words_as_struct()), declared)
        case inspect.Metadata():
            return written(kind.type, declared)
        case inspect.UnionType():
            if any(getattr(each, "tag", None) == "Play" for each in kind.types):
                return declared_intents(kind, declared)
            return " | ".join(written(each, declared) for each in kind.types)
        case inspect.LiteralType():
            return " | ".join(map(json.dumps, kind.values))
        case inspect.ListType() | inspect.VarTupleType():
            return f"Array<{written(kind.item_type, declared)}>"
        case inspect.TupleType():
            return f"[{', '.join(written(each, declared) for each in kind.item_types)}]"
        case inspect.DictType():
            return f"Record<string, {written(kind.value_type, declared)}>"
        case inspect.StructType() | inspect.DataclassType():
            return declared_struct(kind, declared)
    return _PLAIN[type(kind)]


def words_as_struct():
    """The gateway has only a dictionary, but the page's checker should know each word's name."""
    kinds = {str: str, list: list[str], dict: dict[str, Term]}
    english = words("en", spanish_deck=False)
    return defstruct("Words", [(name, kinds[type(value)]) for name, value in english.items()])


def declared_intents(union, declared):
    intents = [each for each in union.types if hasattr(each, "cls")]
    intents = [each for each in intents if each.cls.__module__.endswith("intents")]
    names = [written(each, declared) for each in intents]
    declared["Intent"] = "export type Intent =" + "".join(f"\n  | {n}" for n in names) + ";"
    rest = [written(each, declared) for each in union.types if each not in intents]
    return " | ".join(["Intent", *rest])


def declared_struct(kind, declared):
    name, module = kind.cls.__name__, kind.cls.__module__
    if module.startswith("sixes_protocol"):
        return "unknown"  # The page only hands these back.
    name += "Intent" * module.endswith("intents")
    if name not in declared:
        sparse = hasattr(kind, "tag") and kind.cls.__struct_config__.omit_defaults
        lines = [f'type: "{kind.tag}";'] if getattr(kind, "tag", None) else []
        for field in kind.fields:
            optional = "?" * (sparse and not field.required)
            lines.append(f"{field.name}{optional}: {written(field.type, declared)};")
        body = "".join(f"  {line}\n" for line in lines)
        declared[name] = f"export interface {name} {{\n{body}}}"
    return name


def declarations():
    declared = {}
    for root in (Scene, Update, Arrival):
        written(inspect.type_info(root), declared)
    from_page = written(inspect.type_info(FromPage), declared)
    heading = "// Made by `python -m tools.page_types`. Only the type checker reads it."
    return "\n".join([heading, *declared.values(), f"export type FromPage = {from_page};", ""])


if __name__ == "__main__":
    FILE.write_text(declarations(), encoding="utf-8", newline="\n")
