"""The routes and objects of an OpenAPI description."""

from tests.reference.tables import link, listed, meaning, table, type_of
from timelines.web.api import PREFIX
from timelines.web.api.shapes import Page

# Parameters that several routes share, by one route that has them. They are listed once.
GROUPS = {
    "Paging": ("/entities", ["limit", "offset"]),
    "Period": ("/entities/{slug}/timeline", ["since", "until"]),
    "View": ("/entities/{slug}/timeline", ["length", "all", "match", "with", "type", "outlet"]),
    "Output": ("/entities/{slug}/timeline", ["format", "details", "download", "limit", "offset"]),
}
# Objects that only add to another.
EXTENDS = {"NewlyFollowed": "Followed", "FoundEntry": "Entry"}


def shared_parameters(description):
    for title, parameters in _groups(description).items():
        yield f"#### {title}"
        yield _parameter_table(parameters)


def routes(description):
    areas = {}
    for path, methods in description["paths"].items():
        for method, route in methods.items():
            title = f"{method.upper()} {path.removeprefix(PREFIX)}"
            areas.setdefault(route["tags"][0], []).extend(_route(title, route, description))
    for area, blocks in areas.items():
        yield f"### {area}"
        yield from blocks


def objects(description):
    schemas, bodies = dict(description["components"]["schemas"]), {}
    for methods in description["paths"].values():
        for method, route in methods.items():
            if body := _json_of(route.get("requestBody", {})):
                [first, *_] = body.get("anyOf", [body])
                name = first.get("title") or first["$ref"].rpartition("/")[2]
                schemas.setdefault(name, first)
                bodies[name] = method
    schemas = {name.partition("_")[0]: schema for name, schema in schemas.items()}
    for name, schema in sorted(schemas.items()):
        yield f"### {name}"
        yield from _object(name, schema, schemas, bodies.get(name))


def _object(name, schema, schemas, method):
    if name == "Page":
        schema = Page.model_json_schema()
        schema["properties"]["items"]["items"] = {"type": "object"}
    fields, about = schema["properties"], meaning(schema, name)
    if base := EXTENDS.get(name):
        fields = {k: v for k, v in fields.items() if k not in schemas[base]["properties"]}
        about += f" It has the fields of {link(base)}, and these."
    yield about
    required = schema.get("required", []) if method else None
    yield table(fields, required=required, absent="unchanged" if method == "patch" else "none")


def _route(title, route, description):
    sentences = [meaning(route, title)]
    own = [one for one in route.get("parameters", []) if one["name"] != "slug"]
    shared = []
    for group, parameters in _groups(description).items():
        if all(one in own for one in parameters):
            own = [one for one in own if one not in parameters]
            shared.append(link(group))
    if shared:
        sentences.append(f"It takes the parameters of {listed(shared, 'and')}.")
    if body := _json_of(route.get("requestBody", {})):
        sentences.append(f"Body: {type_of(body)}.")
    [(status, reply)] = (one for one in route["responses"].items() if one[0].startswith("2"))
    shape = type_of(body) if (body := _json_of(reply)) else _media(reply)
    sentences.append(f"Reply: {status}{f', {shape}' if shape else ''}.")
    yield f"#### `{title}`"
    yield " ".join(sentences)
    if own:
        yield _parameter_table(own)


def _groups(description):
    groups = {}
    for title, (path, names) in GROUPS.items():
        found = {p["name"]: p for p in description["paths"][PREFIX + path]["get"]["parameters"]}
        groups[title] = [found[name] for name in names]
    return groups


def _parameter_table(parameters):
    fields, required = {}, []
    for one in parameters:
        name = {"path": "{{{}}}", "header": "{}:", "query": "{}"}[one["in"]].format(one["name"])
        fields[name] = one["schema"] | {"description": one.get("description", "")}
        # An address cannot say null: the parameter is left out.
        fields[name] |= fields[name].pop("anyOf", [{}])[0]
        required += [name] * one["required"]
    return table(fields, required=required, heading="Parameter")


def _json_of(message):
    return message.get("content", {}).get("application/json", {}).get("schema")


def _media(reply):
    return ", ".join(f"`{media}`" for media in reply.get("content", ()))
