"""A JSON Schema's fields as a Markdown table."""

import json
from pathlib import PurePath

FORMATS = {"date": "date", "date-time": "time", "path": "path"}
# Greater bounds only keep a number within the store's columns.
LARGEST_BOUND = 10**6


def table(fields, *, required=None, absent="none", heading="Field"):
    """With `required`, the fields are ones that a user gives, and so have defaults."""
    rows = [[heading, "Type", "Default", "Meaning"], ["---"] * 4]
    for name, field in fields.items():
        default = "required" if name in (required or ()) else _default(field, absent)
        rows.append([f"`{name}`", type_of(field), default, meaning(field, name)])
    if required is None:
        rows = [[name, kind, means] for name, kind, _, means in rows]
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)


def meaning(described, name):
    if not (words := described.get("description", "").split()):
        raise LookupError(f"'{name}' has no meaning. Give it one in its model or its schema.")
    return " ".join(words).replace("|", r"\|")


def type_of(field):
    if "$ref" in field:
        return _reference(field["$ref"])
    if "anyOf" in field:
        return ", or ".join(map(type_of, field["anyOf"]))
    if "enum" in field or "const" in field:
        return listed([f"`{_bare(value)}`" for value in field.get("enum") or [field["const"]]])
    if isinstance(kind := field["type"], list):
        return ", or ".join(type_of(field | {"type": one}) for one in kind)
    if kind == "array":
        return f"list of {type_of(field['items'])}"
    if kind == "object" and "title" in field and "properties" in field:
        return link(field["title"])
    if kind == "object" and "additionalProperties" in field:
        return f"map of {type_of(field['additionalProperties'])}"
    if kind == "string":
        return FORMATS.get(field.get("format"), kind)
    return kind + _bounds(field)


def link(title):
    return f"[{title}](#{title.lower().replace(' ', '-')})"


def listed(words, last="or"):
    return f" {last} ".join(filter(None, [", ".join(words[:-1]), words[-1]]))


def _reference(target):
    name = PurePath(target).stem
    if target.endswith(".json"):
        return link(f"{name.capitalize()} message")
    if name.startswith("Page_"):
        return f"{link('Page')} of {link(name.split('_')[1])}"
    return link(name)


def _bounds(field):
    least, most = field.get("minimum"), field.get("maximum", LARGEST_BOUND)
    if least is not None and most < LARGEST_BOUND:
        return f" ({least:,.0f} to {most:,.0f})"
    if "exclusiveMinimum" in field:
        return f" (above {field['exclusiveMinimum']:,.0f})"
    return f" (from {least:,.0f})" if least else ""


def _default(field, absent):
    default = field.get("default")
    return absent if default in (None, "", []) else f"`{json.dumps(default)}`"


def _bare(value):
    return value if isinstance(value, str) else json.dumps(value)
