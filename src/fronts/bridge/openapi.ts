import { VERSION } from "../../core/version.ts";
import { type Endpoint, hasBody, JSON_TYPE } from "./endpoint.ts";

const PATH_FIELD = /:(\w+)/g;

const ERROR = {
  type: "object",
  required: ["status", "error"],
  properties: {
    status: { const: "error" },
    error: {
      type: "object",
      required: ["code", "message"],
      properties: { code: { type: "string" }, message: { type: "string" } },
    },
  },
};

function describe({ method, path, id, summary, input, status = 200, types = [JSON_TYPE], open }: Endpoint): object {
  const { properties = {}, required = [] } = input;
  const inPath = [...path.matchAll(PATH_FIELD)].map(([, name]) => name as string);
  const others = Object.entries(properties).filter(([name]) => !inPath.includes(name));
  const body = {
    ...input,
    properties: Object.fromEntries(others),
    required: required.filter((name) => !inPath.includes(name)),
  };
  const inQuery = hasBody(method) ? [] : others;
  return {
    operationId: id,
    summary,
    security: open ? [] : undefined,
    parameters: [
      ...inPath.map((name) => ({ name, in: "path", required: true, schema: properties[name] })),
      ...inQuery.map(([name, schema]) => ({ name, in: "query", required: required.includes(name), schema })),
    ],
    requestBody: hasBody(method) ? { required: true, content: { [JSON_TYPE]: { schema: body } } } : undefined,
    responses: {
      [status]: {
        description: "Success",
        content: Object.fromEntries(
          types.map((type) => [type, { schema: { type: type === JSON_TYPE ? "object" : "string" } }]),
        ),
      },
      default: { $ref: "#/components/responses/Failure" },
    },
  };
}

export function openApi(endpoints: Endpoint[]): object {
  const paths: Record<string, object> = {};
  for (const endpoint of endpoints) {
    const path = endpoint.path.replace(PATH_FIELD, "{$1}");
    paths[path] = { ...paths[path], [endpoint.method.toLowerCase()]: describe(endpoint) };
  }
  return {
    openapi: "3.1.0",
    info: { title: "NEXUS Bridge", version: VERSION },
    security: [{ token: [] }],
    paths,
    components: {
      securitySchemes: { token: { type: "http", scheme: "bearer" } },
      responses: { Failure: { description: "The cause and the remedy", content: { [JSON_TYPE]: { schema: ERROR } } } },
    },
  };
}
