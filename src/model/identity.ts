import { getOrCreate } from './collections.ts';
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
  /** For one with no name: its test id, a telling attribute or its element's id. */
  mark?: string;
  /** For one with no name: a hash of its picture. */
  icon?: string;
  /** From 2, among widgets that are otherwise the same. */
  ordinal?: number;
  /** The innermost first. */
  containers: ContainerIdentity[];
}

const OWN_CONTAINERS = ['row', 'popup'];
const QUOTED = String.raw`"(?:[^"\\]|\\.)*"`;
const SUBJECT = new RegExp(
  String.raw`^(\S*?)(?: (${QUOTED})| \[(.*?)\]| with icon (\w+))?(?: \((\d+)\))?((?: in (?:a )?\S+(?: ${QUOTED})?)*)$`,
  's',
);
const CONTAINER = new RegExp(String.raw` in (?:a )?(\S+)(?: (${QUOTED}))?`, 'g');
/** An app has thousands of widgets at most, unless their names are noise. */
const MOST_REMEMBERED = 50_000;

const decoded = new Map<string, WidgetIdentity>();

export function containerTitle({ role, name }: ContainerIdentity): string {
  return `${OWN_CONTAINERS.includes(role) ? 'a ' : ''}${role}${name ? ` ${quote(name)}` : ''}`;
}

export function idOf({ role, name, mark, icon, ordinal, containers }: WidgetIdentity): string {
  const words = name ? ` ${quote(name)}` : mark !== undefined ? ` [${mark}]` : icon ? ` with icon ${icon}` : '';
  const around = containers.map((container) => ` in ${containerTitle(container)}`).join('');
  return `${role}${words}${ordinal ? ` (${ordinal})` : ''}${around}`;
}

/** The inverse of `idOf`. Nothing else looks into an id's text. An effect's id is its role alone. */
export function identityOf(id = ''): WidgetIdentity {
  if (decoded.size > MOST_REMEMBERED) decoded.clear();
  return getOrCreate(decoded, id, (): WidgetIdentity => {
    const [, role = id, name, mark, icon, ordinal, around = ''] = SUBJECT.exec(id) ?? [];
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
    };
  });
}

export function hasRole(id: string | undefined, ...roles: string[]): boolean {
  return roles.includes(identityOf(id).role);
}

export function isInside(id: string | undefined, ...roles: string[]): boolean {
  return identityOf(id).containers.some(({ role }) => roles.includes(role));
}
