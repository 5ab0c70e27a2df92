// The API's types, read from the schema that `web/build.py lint` generates. Paths leave out "/api".

import type { components, paths } from "./schema";

/** A named type of the API, such as `Json<"PastChange">`. */
export type Json<Name extends keyof components["schemas"]> = components["schemas"][Name];

export type Method = "get" | "post" | "put" | "patch" | "delete";

type Routes = { [Full in keyof paths as Full extends `/api${infer Short}` ? Short : never]: paths[Full] };

export type Path<M extends Method> = {
  [P in keyof Routes]: Routes[P][M] extends { responses: unknown } ? P : never;
}[keyof Routes];

type Operation<M extends Method, P extends Path<M>> = Routes[P][M];

type Content<Message, Media extends string> = Message extends { content: Record<Media, infer T> } ? T : never;

/** A key that is forbidden if it has no type, and optional if all of its own keys are. */
type Slot<Name extends string, T> = [T] extends [never]
  ? { [_ in Name]?: never }
  : Record<never, never> extends T
    ? { [_ in Name]?: T }
    : { [_ in Name]: T };

type WithFiles<Form> = {
  [Name in keyof Form]: Name extends "files" ? File[] : Name extends "file" ? File : Form[Name];
};

type InputOf<O> = O extends {
  parameters: { path?: infer InPath; query?: infer Query };
  requestBody?: infer Body;
}
  ? Slot<"path", NonNullable<InPath>> &
      Slot<"query", NonNullable<Query>> &
      Slot<"body", NonNullable<Content<Body, "application/json">>> &
      Slot<"form", WithFiles<Content<Body, "multipart/form-data">>>
  : never;

export type Input<M extends Method, P extends Path<M>> = InputOf<Operation<M, P>>;

/** The input may be left out only if nothing in it is required. */
export type Arguments<M extends Method, P extends Path<M>> =
  Record<never, never> extends Input<M, P> ? [input?: Input<M, P>] : [input: Input<M, P>];

export type Answer<M extends Method, P extends Path<M>> =
  Operation<M, P> extends { responses: infer All }
    ? Content<All[keyof All & (200 | 201)], "application/json">
    : never;

export type Call<M extends Method> = <P extends Path<M>>(
  path: P,
  ...input: Arguments<M, P>
) => Promise<Answer<M, P>>;
