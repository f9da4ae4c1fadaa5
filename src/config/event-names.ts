import { distance as editDistance } from 'fastest-levenshtein';
import { GuiripError } from '../model/errors.ts';
import type { GuiEvent } from '../model/gui.ts';
import { eventIdWithoutQuery, namesInEvent } from '../model/identity.ts';
import type { Guidance } from './schema.ts';

const MOST_OFFERED = 3;

function normal(text: string): string {
  return text.normalize().toLowerCase().replace(/[“”„]/g, '"').replace(/\s+/g, ' ').trim();
}

export function widgetNames(id: string): string[] {
  return namesInEvent(normal(id));
}

/** Finds events by what users call them: an id or its start, a widget's name, a pattern with `*`, or a name of theirs. */
export class EventNames {
  private readonly aliases: Map<string, string>;

  /** `events` are also found by their ids of format version 1. */
  constructor(
    aliases: Record<string, string>,
    private readonly events: readonly Pick<GuiEvent, 'id' | 'formerIds'>[] = [],
  ) {
    this.aliases = new Map(Object.entries(aliases).map(([alias, name]) => [normal(alias), normal(name)]));
  }

  /** What a name stands for, in the spelling in which it is compared. */
  resolve(name: string): string {
    return this.aliases.get(normal(name)) ?? normal(name);
  }

  matcher(name: string): (id: string) => boolean {
    const wanted = this.resolve(name);
    const parts = wanted.split('*').map((part) => part.replace(/[^\w ]/g, '\\$&'));
    const pattern = new RegExp(`^${parts.join('.*')}([ ?]|$)`);
    // A bare word is a widget's name, or "Select" would stand for every option of every list.
    const isBare = /^[\p{L}-]+$/u.test(wanted);
    return (id): boolean =>
      (isBare ? normal(id) === wanted : pattern.test(normal(id))) || widgetNames(id).includes(wanted);
  }

  /** A whole id stands for that event alone. */
  among(ids: readonly string[], name: string): string[] {
    const wanted = this.resolve(name);
    const exact = ids.filter((id) => normal(id) === wanted);
    if (exact.length > 0) return exact;
    const bare = eventIdWithoutQuery(wanted);
    const formerly = (matches: (former: string) => boolean): string[] =>
      this.events.filter(({ id, formerIds }) => formerIds?.some(matches) && ids.includes(id)).map(({ id }) => id);
    const [renamed] = [...ids.filter((id) => normal(id) === bare), ...formerly((id) => normal(id) === bare)];
    if (renamed !== undefined) return [renamed];
    const matches = this.matcher(name);
    return [...new Set([...ids.filter(matches), ...formerly(matches)])];
  }

  /** The one id among the `matches` of a name. */
  static only(
    [first = '', ...others]: readonly string[],
    name: string,
    where: string,
    code: GuiripError['code'],
  ): string {
    if (others.length === 0) return first;
    throw new GuiripError(
      code,
      `${where}: '${name}' matches several events. Give one of:\n  ${[first, ...others].join('\n  ')}`,
    );
  }

  /** The error for a name at `where` that matches none of the ids. */
  unknown(ids: readonly string[], name: string, where: string, code: GuiripError['code']): GuiripError {
    const distance = (id: string): number =>
      Math.min(...[normal(id), ...widgetNames(id)].map((words) => editDistance(normal(name), words)));
    const nearest = [...ids, ...this.aliases.keys()]
      .map((id) => ({ id, distance: distance(id) }))
      .sort((a, b) => a.distance - b.distance)
      .slice(0, MOST_OFFERED);
    const lines = nearest.map(({ id }) => `\n  ${id}`).join('');
    return new GuiripError(
      code,
      `${where}: '${name}' matches no event that was found. Correct it; the nearest are:${lines}`,
    );
  }
}

/** Unlike other names, a whole id here also stands for its variants, such as the other answer to its dialog. */
export function matcherOf(guidance: Guidance, list: 'exclude' | 'allowEvents'): (id: string) => boolean {
  const names = new EventNames(guidance.events);
  const matchers = guidance[list].map((name) => names.matcher(name));
  return (id): boolean => matchers.some((matches) => matches(id));
}

/** Whether a name in the config stands for an event's id of format version 1, and would not for today's. */
export function formerIdTest(guidance: Guidance): (former: string, id: string) => boolean {
  const { events, exclude, allowEvents, groups, constraints } = guidance;
  const names = new EventNames(events);
  const constrained = Object.entries(constraints).map(([name, { needs = [], disables = [] }]) => [
    name,
    ...needs,
    ...disables,
  ]);
  const all = [Object.values(events), exclude, allowEvents, ...Object.values(groups), ...constrained].flat();
  const tests = all.map((name) => ({ whole: names.resolve(name), matches: names.matcher(name) }));
  return (former, id): boolean =>
    tests.some(({ whole, matches }) => matches(former) && (whole === normal(former) || !matches(id)));
}
