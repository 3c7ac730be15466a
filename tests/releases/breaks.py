"""Names each way in which a JSON schema no longer keeps what an earlier one promised.

A program `sends` some values, which must all still be accepted and mean the same. It `reads`
others, which must still be there with the types that it knows. What a site has `stored` is read
back like something sent, but by a later release.
"""

FLOORS = ("minimum", "exclusiveMinimum", "minLength", "minItems")
CEILINGS = ("maximum", "exclusiveMaximum", "maxLength", "maxItems")
PROSE = ("title", "description")


def breaks(old, new):
    """Both are `{"sends" | "reads" | "stored": {name: schema}}`, without references."""
    return [
        found
        for use, schemas in old.items()
        for name, schema in schemas.items()
        for found in _compare(schema, new[use].get(name), name, incoming=use != "reads")
    ]


def inlined(schema, document):
    """Without references or titles, so that the name of a class is no part of a promise."""
    if isinstance(schema, list):
        return [inlined(each, document) for each in schema]
    if not isinstance(schema, dict):
        return schema
    target = document if "$ref" in schema else {}
    for key in schema.get("$ref", "").split("/")[1:]:
        target = target[key]
    return {
        key: inlined(value, document)
        for key, value in (target | schema).items()
        if not (key in ("$ref", *PROSE) and isinstance(value, str)) and key != "$defs"
    }


def losses(old, new, where=""):
    """As `breaks`, for values: `new` may have more fields than `old`, and nothing else."""
    if isinstance(old, dict) and isinstance(new, dict):
        gone = [f"{where}.{key}: removed" for key in old if key not in new]
        kept = (key for key in old if key in new)
        return gone + [
            each for key in kept for each in losses(old[key], new[key], f"{where}.{key}")
        ]
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        pairs = enumerate(zip(old, new, strict=True))
        return [each for index, pair in pairs for each in losses(*pair, f"{where}[{index}]")]
    return [] if old == new else [f"{where}: was {old!r}, is {new!r}"]


def _compare(old, new, where, incoming):
    if new is None:
        return [f"{where}: removed"]
    found = []
    if incoming and "default" in old:
        found += losses(old["default"], new.get("default"), f"{where} (its default)")
    before, after = _branches(old), _branches(new)
    for branch in before:
        alike = [each for each in after if _covers(each, branch, incoming)]
        trials = [_compare_alike(branch, each, where, incoming) for each in alike]
        found += min(trials, key=len, default=[f"{where}: no longer {_type(branch)}"])
    if not incoming and "any" not in (known := set(map(_type, before))):
        found += [f"{where}: may now be {each}" for each in sorted(set(map(_type, after)) - known)]
    return found


def _branches(schema):
    options = schema.get("anyOf") or schema.get("oneOf")
    if isinstance(schema.get("type"), list):
        options = [schema | {"type": each} for each in schema["type"]]
    return [each for option in options for each in _branches(option)] if options else [schema]


def _values(schema):
    return [schema["const"]] if "const" in schema else schema.get("enum")


def _type(schema):
    if "type" not in schema and (values := _values(schema)):
        return {str: "string", int: "integer", bool: "boolean"}[type(values[0])]
    return schema.get("type", "any")


def _covers(new, old, incoming):
    if incoming:
        return _type(new) in (_type(old), "any") or (_type(old), _type(new)) == (
            "integer",
            "number",
        )
    return _type(old) in (_type(new), "any")


def _compare_alike(old, new, where, incoming):
    found = []
    if (values := _values(new)) is not None:
        found += [f"{where}: {each!r} removed" for each in _values(old) or () if each not in values]
    elif _values(old) and not incoming:
        found.append(f"{where}: may now be any {_type(old)}")
    if incoming:
        found += [f"{where}: stricter {key}" for key in _tightened(old, new)]
    elif old.get("format") not in (None, new.get("format")):
        found.append(f"{where}: no longer {old['format']}")
    for key in ("items", "additionalProperties"):
        if isinstance(old.get(key), dict):
            found += _compare(old[key], new.get(key) or {}, f"{where}[]", incoming)
    places = dict(enumerate(new.get("prefixItems", ())))
    for index, item in enumerate(old.get("prefixItems", ())):
        found += _compare(item, places.get(index), f"{where}[{index}]", incoming)
    return found + _compare_fields(old, new, where, incoming)


def _tightened(old, new):
    yield from (key for key in FLOORS if key in new and new[key] > old.get(key, -float("inf")))
    yield from (key for key in CEILINGS if key in new and new[key] < old.get(key, float("inf")))
    yield from (key for key in ("pattern", "format") if new.get(key) not in (None, old.get(key)))
    if _values(new) and not _values(old):
        yield "enum"
    if new.get("additionalProperties") is False and old.get("additionalProperties") is not False:
        yield "additionalProperties"


def _compare_fields(old, new, where, incoming):
    fields = new.get("properties", {})
    found = [
        each
        for name, schema in old.get("properties", {}).items()
        for each in _compare(schema, fields.get(name), f"{where}.{name}", incoming)
    ]
    was, now = set(old.get("required", ())), set(new.get("required", ()))
    if incoming:
        return found + [f"{where}.{name}: now required" for name in sorted(now - was)]
    # A field with a default is still written out.
    optional = (name for name in sorted((was - now) & set(fields)) if "default" not in fields[name])
    return found + [f"{where}.{name}: may now be missing" for name in optional]
