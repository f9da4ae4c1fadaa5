import { GraphQLError } from 'graphql/error/GraphQLError.js';
import { type OperationDefinitionNode, OperationTypeNode } from 'graphql/language/ast.js';
import { Kind } from 'graphql/language/kinds.js';
import { parse } from 'graphql/language/parser.js';
import { z } from 'zod';

/** With any other key, the query is more likely data that is being saved. */
const request = z.strictObject({
  query: z.string(),
  operationName: z.string().nullish(),
  variables: z.unknown().optional(),
  extensions: z.unknown().optional(),
});
const batch = z.union([request.transform((one) => [one]), z.array(request)]);

/** The operations that a body asks for. None if any part of it is no GraphQL. */
function operationsIn(body: string): OperationDefinitionNode[] {
  try {
    const requests = /^\s*(\[|\{\s*")/.test(body) ? batch.safeParse(JSON.parse(body)).data : [{ query: body }];
    return (requests ?? []).flatMap(({ query, operationName }: z.infer<typeof request>) => {
      const all = parse(query).definitions.filter((one) => one.kind === Kind.OPERATION_DEFINITION);
      const named = all.filter(({ name }) => name && name.value === operationName);
      return named.length > 0 ? named : all;
    });
  } catch (error) {
    // The last is for a body that is nested too deeply.
    if (error instanceof SyntaxError || error instanceof GraphQLError || error instanceof RangeError) return [];
    throw error;
  }
}

/** A persisted query names only a hash, and so proves nothing. */
export function isGraphqlQuery(body: string): boolean {
  const operations = operationsIn(body);
  return operations.length > 0 && operations.every(({ operation }) => operation === OperationTypeNode.QUERY);
}

export function mutationsIn(body: string): string[] {
  return operationsIn(body)
    .filter(({ operation }) => operation === OperationTypeNode.MUTATION)
    .flatMap(({ selectionSet }) => selectionSet.selections)
    .flatMap((selection) => (selection.kind === Kind.FIELD ? selection.name.value : []));
}
