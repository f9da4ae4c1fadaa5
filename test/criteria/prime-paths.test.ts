import { expect, test } from '@playwright/test';
import fc from 'fast-check';
import { completeGraph, measurePaths, primePaths } from '../../src/criteria/index.ts';
import { inputs } from '../../src/index.ts';

const holds = (row, path) => ` ${row.join(' ')} `.includes(` ${path.join(' ')} `);
const sorted = (paths) => paths.map((path) => path.join(' ')).sort();

/** The definition, word for word: the simple paths that are no proper part of another. */
function bruteForce(graph) {
  const isSimple = (path) => [path.slice(1), path.slice(0, -1)].every((part) => new Set(part).size === part.length);
  const simple = [...graph.keys()].map((node) => [node]);
  for (const path of simple)
    simple.push(
      ...graph
        .get(path.at(-1))
        .map((next) => [...path, next])
        .filter(isSimple),
    );
  return simple.filter((path) => !simple.some((other) => other.length > path.length && holds(other, path)));
}

const graphs = fc.integer({ min: 1, max: 5 }).chain((size) => {
  const nodes = [...'abcde'].slice(0, size);
  return fc
    .array(fc.subarray(nodes), { minLength: size, maxLength: size })
    .map((lists) => new Map(nodes.map((node, index) => [node, lists[index]])));
});

test('prime paths are as defined, and are refused just past the limit', () => {
  const property = fc.property(graphs, (graph) => {
    const wanted = bruteForce(graph);
    expect(sorted(primePaths(graph, wanted.length))).toEqual(sorted(wanted));
    expect(primePaths(graph, wanted.length - 1)).toBeUndefined();
  });
  fc.assert(property, { seed: 1, numRuns: 200 });
});

test('a path is covered where a row holds it unbroken', () => {
  const someRows = fc.array(fc.array(fc.constantFrom(...'abcx'), { maxLength: 12 }), { maxLength: 6 });
  const property = fc.property(graphs, someRows, (graph, rows) => {
    const paths = primePaths(graph);
    const left = paths.filter((path) => !rows.some((row) => holds(row, path)));
    const { covered, total, missing } = measurePaths(paths, rows, { listMissing: paths.length });
    expect([total - covered, missing.map(({ events }) => events)]).toEqual([left.length, left]);
  });
  fc.assert(property, { seed: 2, numRuns: 100 });
});

test('the limit lies between six events that all follow each other and seven', () => {
  const among = (count) => primePaths(completeGraph(Array.from({ length: count }, (_, index) => `e${index}`)));
  expect([among(6).length, among(7), among(200)]).toEqual([1956, undefined, undefined]);
});

test('the rows of a requirement model are its prime paths, also where branches are shared', async () => {
  const acyclic = graphs.map(
    (graph) => new Map([...graph].map(([node, all]) => [node, all.filter((to) => to > node)])),
  );
  const property = fc.asyncProperty(acyclic, async (graph) => {
    const nodes = new Map([...graph.keys()].map((node) => [node, { when: { [node]: 'yes' } }]));
    for (const [node, next] of graph) nodes.get(node).branches = next.map((one) => nodes.get(one));
    const roots = [...graph.keys()].filter((node) => ![...graph.values()].flat().includes(node));
    const { rows } = await inputs({ tree: roots.map((root) => nodes.get(root)) }, { criterion: 'prime-paths' });
    expect(sorted(rows.map(Object.keys))).toEqual(sorted(bruteForce(graph)));
  });
  await fc.assert(property, { seed: 3, numRuns: 50 });
  await expect(inputs({ partitions: { A: ['1'] } }, { criterion: 'prime-paths' })).rejects.toThrow('add a "tree"');
});
