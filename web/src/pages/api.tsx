// The HTTP API's reference, drawn from its OpenAPI schema.

import "./api.css";

import { request } from "../api/client";
import { useLoad } from "../core/data";
import { Disclosure, Loaded, Panel, Sheet, Table } from "../ui/layout";

interface Schema {
  $ref?: string;
  type?: string;
  description?: string;
  enum?: string[];
  anyOf?: Schema[];
  items?: Schema;
  properties?: Record<string, Schema>;
}

interface Message {
  content?: Record<string, { schema?: Schema }>;
}

interface Operation {
  tags?: string[];
  description?: string;
  parameters?: { name: string; in: string; description?: string; schema: Schema }[];
  requestBody?: Message;
  responses: Record<string, Message>;
}

interface OpenApi {
  info: { description: string };
  paths: Record<string, Record<string, Operation>>;
  components: { schemas: Record<string, Schema> };
}

const nameOf = (schema?: Schema) => schema?.$ref?.split("/").at(-1);

const typeOf = (schema: Schema): string =>
  nameOf(schema) ??
  schema.anyOf?.map(typeOf).join(" or ") ??
  schema.enum?.join(", ") ??
  (schema.items ? `list of ${typeOf(schema.items)}` : (schema.type ?? "any"));

function fieldsOf(api: OpenApi, where: string, message?: Message) {
  const schema = Object.values(message?.content ?? {})[0]?.schema;
  const named = api.components.schemas[nameOf(schema?.items ?? schema?.anyOf?.[0] ?? schema) ?? ""];
  return Object.entries(named?.properties ?? {}).map(([name, each]) => [
    name,
    where,
    typeOf(each),
    each.description ?? "",
  ]);
}

/** What is between backticks is code. */
const Prose = ({ text = "" }) => (
  <>
    {text
      .split(/(`[^`]+`)/)
      .map((piece) => (piece.startsWith("`") ? <code key={piece}>{piece.slice(1, -1)}</code> : piece))}
  </>
);

function Route({ api, name, operation }: { api: OpenApi; name: string; operation: Operation }) {
  const { description, parameters = [], requestBody, responses } = operation;
  const rows = [
    ...parameters.map((each) => [each.name, each.in, typeOf(each.schema), each.description ?? ""]),
    ...fieldsOf(api, "body", requestBody),
    ...fieldsOf(api, "answer", Object.values(responses)[0]),
  ];
  return (
    <Disclosure
      summary={
        <>
          <code>{name}</code> <Prose text={description} />
        </>
      }
    >
      {rows.length ? (
        <div class="reference">
          <Table headings={["Name", "In", "Type", "Meaning"]} rows={rows} />
        </div>
      ) : (
        <small>It has no fields.</small>
      )}
    </Disclosure>
  );
}

function Reference({ api }: { api: OpenApi }) {
  const routes = Object.entries(api.paths).flatMap(([path, methods]) =>
    Object.entries(methods).map(([method, operation]) => ({
      name: `${method.toUpperCase()} ${path}`,
      operation,
    })),
  );
  const groups = Map.groupBy(routes, ({ operation }) => operation.tags?.[0] ?? "Other");
  return (
    <>
      <p>
        <Prose text={api.info.description} /> <a href="/api/openapi.json">The OpenAPI schema</a>
      </p>
      {[...groups].map(([tag, group]) => (
        <Panel key={tag} title={tag}>
          {group.map((each) => (
            <Route key={each.name} api={api} {...each} />
          ))}
        </Panel>
      ))}
    </>
  );
}

export function ApiPage() {
  const schema = useLoad<OpenApi>(async () => (await request("get", "/openapi.json")).json, null);
  return (
    <Sheet title="HTTP API">
      <Loaded of={schema}>{(api) => <Reference api={api} />}</Loaded>
    </Sheet>
  );
}
