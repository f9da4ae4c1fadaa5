import { getOrCreate } from './collections.ts';
import { withoutQuery } from './template.ts';
import { quote } from './text.ts';

/** A dialog, a menu or a named section around a widget. `row` and `popup` are guirip's own. */
export interface ContainerIdentity {
  role: string;
  name?: string;
}

/** What a widget is known by in every state and build. Its id is this as text, which is how files hold it. */
export interface WidgetIdentity {
  role: string;
  /** With its numbers and typed words blanked. */
  name?: string;
  /** For one with no name, or with that of another: its test id, a telling attribute, or what its icon is called. */
  mark?: string;
  /** For one with nothing better: a hash of its picture. */
  icon?: string;
  /** From 2, among widgets that are otherwise the same. */
  ordinal?: number;
  /** The innermost first. */
  containers: ContainerIdentity[];
  /** For a link with no name, or with that of another: the path that it leads to. */
  target?: string;
}

/** A widget, an available action, or either as a file holds it: with its id alone. */
type Identifiable = { identity?: WidgetIdentity } & ({ id: string } | { action: { widget?: string } });

export const LONGEST_NAME = 60;

const OWN_CONTAINERS = ['row', 'popup'];
const QUOTED = String.raw`"(?:[^"\\]|\\.)*"`;
const SUBJECT = new RegExp(
  String.raw`^(brief message|native dialog|\S*?)(?: (${QUOTED}))?(?: \[(.*?)\]| with icon (\w+))?(?: \((\d+)\))?((?: in (?:a )?\S+(?: ${QUOTED})?)*)(?: to (\S+))?$`,
  's',
);
const CONTAINER = new RegExp(String.raw` in (?:a )?(\S+)(?: (${QUOTED}))?`, 'g');
/** A quoted name, or the start of the containers around the widget, whose names are not the widget's. */
const NAME_OR_CONTAINERS =
  /"((?:[^"\\]|\\.)*)"| in (?:dialog|menu|listbox|navigation|frame|form|search|group|radiogroup|region|toolbar|menubar|tablist|tabpanel|table|grid|tree|complementary)\b.*/g;
/** An app has thousands of widgets at most, unless their names are noise. */
const MOST_REMEMBERED = 50_000;

const decoded = new Map<string, WidgetIdentity>();

export function containerTitle({ role, name }: ContainerIdentity): string {
  return `${OWN_CONTAINERS.includes(role) ? 'a ' : ''}${role}${name ? ` ${quote(name)}` : ''}`;
}

export function idOf({ role, name, mark, icon, ordinal, containers, target }: WidgetIdentity): string {
  const words = name ? ` ${quote(name, LONGEST_NAME)}` : '';
  const sign = mark !== undefined ? ` [${mark}]` : icon ? ` with icon ${icon}` : '';
  const around = containers.map((container) => ` in ${containerTitle(container)}`).join('');
  return `${role}${words}${sign}${ordinal ? ` (${ordinal})` : ''}${around}${target ? ` to ${target}` : ''}`;
}

/** What comes from a page has its identity with it. Only what was stored has it read from its id. */
export function identityOf(subject: Identifiable | string = ''): WidgetIdentity {
  if (typeof subject === 'string') return parseId(subject);
  return subject.identity ?? parseId(('id' in subject ? subject.id : subject.action.widget) ?? '');
}

export function hasRole(subject: Identifiable | string | undefined, ...roles: string[]): boolean {
  return roles.includes(identityOf(subject).role);
}

export function isInside(subject: Identifiable | string | undefined, ...roles: string[]): boolean {
  return identityOf(subject).containers.some(({ role }) => roles.includes(role));
}

// The rest reads ids that a file holds or a user wrote. No other file looks into an id's text.

/** The inverse of `idOf`. An effect's id is its role alone. */
function parseId(id: string): WidgetIdentity {
  if (decoded.size > MOST_REMEMBERED) decoded.clear();
  return getOrCreate(decoded, id, (): WidgetIdentity => {
    const [, role = id, name, mark, icon, ordinal, around = '', target] = SUBJECT.exec(id) ?? [];
    const containers = [...around.matchAll(CONTAINER)].map(([, role = '', name]) => ({
      role,
      name: name && JSON.parse(name),
    }));
    return {
      role,
      name: name && JSON.parse(name),
      mark,
      icon,
      ordinal: ordinal ? Number(ordinal) : undefined,
      containers,
      target,
    };
  });
}

/** The quoted names in an event's id or in a part of one, but for those of containers. */
export function namesInEvent(text: string): string[] {
  return [...text.matchAll(NAME_OR_CONTAINERS)].flatMap(([, name]) => name?.replace(/\\(.)/g, '$1') ?? []);
}

/** An event's id as users shorten it: `click "Save"`. */
export function shortEventId(id: string): string {
  return id.replace(/^(\w+) \w+ ("[^"]*").*/, '$1 $2');
}

/** Ids of format version 1 hold the query of a link's destination, and of the page. */
export function eventIdWithoutQuery(id: string): string {
  return id.replace(/(?<= (?:to|on) )[^\s"]+$/, withoutQuery);
}

/** The event's id once its widget has become another. */
export function renamedEventId(id: string, was: Identifiable & { id: string }, is: typeof was): string {
  const [before, after] = [identityOf(was).target, identityOf(is).target];
  // A link's destination stands once: in the widget's id, or else at the end.
  const bare = after && !before ? id.replace(/ to [^\s"]+$/, '') : id;
  if (!bare.includes(was.id)) return id;
  return bare.replace(was.id, () => is.id) + (before && !after ? ` to ${before}` : '');
}
