import { GuiripError } from './errors.ts';
import { editDistance } from './nearest.ts';

const MOST_OFFERED = 3;

/** An id goes on with the containers around its widget, whose names are not the widget's. */
const CONTAINERS =
  / in (dialog|menu|listbox|navigation|frame|form|search|group|radiogroup|region|toolbar|menubar|tablist|tabpanel|table|grid|tree|complementary)\b.*/;

function normal(text: string): string {
  return text.toLowerCase().replace(/[“”„]/g, '"').replace(/\s+/g, ' ').trim();
}

function widgetNames(id: string): string[] {
  return [
    ...normal(id)
      .replace(CONTAINERS, '')
      .matchAll(/"((?:[^"\\]|\\.)*)"/g),
  ].map(([, name = '']) => name);
}

/** Finds events by what users call them: an id or its start, a widget's name, a pattern with `*`, or a name of theirs. */
export class EventNames {
  private readonly aliases: Map<string, string>;

  constructor(aliases: Record<string, string>) {
    this.aliases = new Map(Object.entries(aliases).map(([alias, name]) => [normal(alias), normal(name)]));
  }

  matcher(name: string): (id: string) => boolean {
    const wanted = this.aliases.get(normal(name)) ?? normal(name);
    const parts = wanted.split('*').map((part) => part.replace(/[^\w ]/g, '\\$&'));
    const pattern = new RegExp(`^${parts.join('.*')}( |$)`);
    // A bare word is a widget's name, or "Select" would stand for every option of every list.
    const isBare = /^[\p{L}-]+$/u.test(wanted);
    return (id): boolean =>
      (isBare ? normal(id) === wanted : pattern.test(normal(id))) || widgetNames(id).includes(wanted);
  }

  /** A whole id stands for that event alone. */
  among(ids: readonly string[], name: string): string[] {
    const wanted = this.aliases.get(normal(name)) ?? normal(name);
    const exact = ids.filter((id) => normal(id) === wanted);
    return exact.length > 0 ? exact : ids.filter(this.matcher(name));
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
