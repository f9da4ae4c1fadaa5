import { maxBy, uniqBy } from 'es-toolkit/array';
import { forbiddenPairs } from '../../ripper/graph/guidance.ts';
import { completeGraph, Feasibility, type Follows, MOST_PRIME_PATHS, primePaths } from '../../src/criteria/index.ts';
import { GuiripError } from '../../src/model/errors.ts';
import type { Model } from '../../src/model/gui.ts';
import type { Row } from '../../src/model/suite.ts';
import { combinableGraph } from './event-rows.ts';

const TOO_MANY = `too many prime paths: the limit is ${MOST_PRIME_PATHS.toLocaleString('en-US')}, which seven events pass if all can follow each other`;

/** Those of the whole EIG, or else those inside each group, or else nothing. Bare events can all follow each other. */
export function primePathsOf(source: Model | readonly string[]): Row[] | undefined {
  if (!('events' in source)) return primePaths(completeGraph(source));
  const graph = combinableGraph(source);
  const whole = primePaths(graph);
  if (whole || source.groups.length === 0) return whole;

  let paths: Row[] = [];
  for (const { events } of source.groups) {
    const own = primePaths(inside(events, graph));
    if (!own) return undefined;
    paths = uniqBy([...paths, ...own], (path) => path.join('\n'));
    if (paths.length > MOST_PRIME_PATHS) return undefined;
  }
  return paths;
}

export function requirePrimePaths(source: Model | readonly string[] | undefined): Row[] {
  if (!source)
    throw new GuiripError('bad-option', 'Prime paths are those of a model, and there is none. Run "guirip rip" first.');
  const paths = primePathsOf(source);
  if (paths) return paths;
  const otherwise = 'or use --criterion t-cover with --strength 3';
  if (!('events' in source))
    throw new GuiripError('too-large', `${source.length} events have ${TOO_MANY}. Give fewer, ${otherwise}.`);
  const largest = maxBy(source.groups, ({ events }) => events.length);
  const which = largest ? ` The largest group is "${largest.name}", with ${largest.events.length} events.` : '';
  throw new GuiripError(
    'too-large',
    `The event graph, and its groups together, have ${TOO_MANY}.${which} In the config, put the events into "groups" of at most six or "exclude" some, ${otherwise}.`,
  );
}

/** A row for each prime path that the config's constraints allow. */
export function primePathRows(model: Model): Row[] {
  const { isInfeasible } = new Feasibility([], forbiddenPairs(model));
  return requirePrimePaths(model).filter((path) => !isInfeasible(path, true));
}

function inside(events: readonly string[], graph: Follows): Follows {
  const members = [...graph].filter(([event]) => events.includes(event));
  return new Map(members.map(([event, follows]) => [event, follows.filter((next) => events.includes(next))]));
}
