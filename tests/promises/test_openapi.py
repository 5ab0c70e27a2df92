"""The HTTP API's schema. References are followed, so a class may be renamed; failures are not pinned."""

from promises.pinned import Fact


class Schemas:
    def __init__(self, document):
        self._named = document["components"]["schemas"]

    def _alternatives(self, schema):
        if "$ref" in schema:
            return self._alternatives(self._named[schema["$ref"].rpartition("/")[2]])
        options = schema.get("anyOf") or schema.get("oneOf")
        return [each for option in options for each in self._alternatives(option)] if options else [schema]

    def facts(self, place, name, schema):
        alternatives = self._alternatives(schema)
        # An answer that becomes nullable has changed its type, whereas an input has only gained one.
        is_input = "takes" in place.split()
        nullable = "?" * (not is_input and {"type": "null"} in alternatives)
        for each in alternatives:
            kind = each.get("type", "any")
            if kind == "null" and nullable:
                continue
            choices = each.get("enum", [each["const"]] if "const" in each else [])
            for said in [f"'{choice}'".replace(" ", "_") for choice in choices] or [kind]:
                yield Fact(place, name, said + nullable)
            for key, member in _members(each):
                yield from self.facts(place if name == "=" else f"{place} {name.rstrip('?')}", key, member)


def _members(schema):
    for name, member in schema.get("properties", {}).items():
        yield name + "?" * (name not in schema.get("required", [])), member
    for at, member in enumerate(schema.get("prefixItems", [])):
        yield str(at), member
    for keyword, name in (("items", "[]"), ("additionalProperties", "*")):
        if schema.get(keyword) and isinstance(schema[keyword], dict):
            yield name, schema[keyword]


def route_facts(route, operation, schemas):
    yield Fact(f"{route} takes", "()?")
    for each in operation.get("parameters", []):
        name = f"{each['in']}.{each['name']}" + "?" * (not each.get("required"))
        yield from schemas.facts(f"{route} takes", name, each["schema"])
    body = operation.get("requestBody", {})
    for media, content in body.get("content", {}).items():
        name = media.partition("/")[2] + "?" * (not body.get("required"))
        yield from schemas.facts(f"{route} takes", name, content["schema"])
    for status, response in operation["responses"].items():
        if status.startswith("2"):
            yield Fact(f"{route} gives", status, "empty" * ("content" not in response))
            for media, content in response.get("content", {}).items():
                # An answer with no schema promises nothing, and may be given one.
                if content.get("schema"):
                    yield from schemas.facts(f"{route} gives", media.partition("/")[2], content["schema"])


def test_routes_parameters_and_fields_stay(api, keeps):
    document = api.get("openapi.json").json()
    keeps(
        "openapi",
        (
            fact
            for path, operations in document["paths"].items()
            for method, operation in operations.items()
            for fact in route_facts(f"{path} {method.upper()}", operation, Schemas(document))
        ),
    )
