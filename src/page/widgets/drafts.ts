import { getOrCreate } from '../../model/collections.ts';
import type { ContainerIdentity, WidgetIdentity } from '../../model/identity.ts';
import { idOf, LONGEST_NAME } from '../../model/identity.ts';
import { templateOf, withoutTypedWords } from '../../model/template.ts';
import { shortened } from '../../model/text.ts';
import { containersAround } from './ancestry.ts';
import type { FoundWidget } from './branch.ts';
import { attributeMarkOf, iconHashOf, type Mark, testIdOf } from './marks.ts';
import { chosenId } from './names.ts';
import { CONTROL_ROLES, labelledField } from './roles.ts';
import { RowCache } from './row-cache.ts';

/** Up to this many like widgets that differ only in a number are a keypad. More are days or records. */
export const LONGEST_KEYPAD = 12;
const COLUMN_HEADER = 'thead, th[scope=col], [role=columnheader]';

/** A widget on its way to an id. */
export interface Draft {
  one: FoundWidget;
  family: string;
  words: string;
  inData: boolean;
  identity: WidgetIdentity;
  id: string;
  /** One of a long run that share an id, as rows do. */
  isRepeated: boolean;
  /** The first draft, if this is a later one. */
  first?: Draft;
}

/** How many widgets of a family have the same words but for their numbers. */
type Likes = 'one' | 'keypad' | 'run';

interface Worded extends Pick<Draft, 'one' | 'family' | 'words' | 'inData'> {
  template: string;
  /** What it shares with its likes. */
  kind: string;
  drafts: Partial<Record<Likes, Draft>>;
}

const wordedRows = new RowCache<FoundWidget, Worded>(({ ancestry }) => ancestry.row);

/** A widget gets the very same draft again, unless it, its row or the number of its likes has changed. */
export function draftsOf(found: readonly FoundWidget[]): Draft[] {
  const worded = wordedRows.map(found, wordedRow);
  const spellings = new Map<string, Set<string>>();
  const spellingsOfEach = worded.map(({ kind, words }) => {
    const known = getOrCreate(spellings, kind, () => new Set<string>());
    return known.size > LONGEST_KEYPAD ? known : known.add(words);
  });
  return worded.map((one, index) => {
    const count = spellingsOfEach[index]?.size ?? 1;
    const likes = count === 1 ? 'one' : count > LONGEST_KEYPAD ? 'run' : 'keypad';
    one.drafts[likes] ??= draftOf(one, likes);
    return one.drafts[likes];
  });
}

export function revised(draft: Draft, change: Partial<WidgetIdentity>): Draft {
  const identity = { ...draft.identity, ...change };
  return { ...draft, identity, id: idOf(identity), first: draft.first ?? draft };
}

function wordedRow(members: FoundWidget[]): Worded[] {
  const data = dataOf(members);
  return members.map((one) => {
    const { anchor, tags } = one.ancestry;
    const words = wordsOf(one, data);
    const template = templateOf(words);
    const family = [anchor, ...tags].filter(Boolean).join(' > ') || 'body';
    return { one, family, words, template, kind: family + template, inData: data !== undefined, drafts: {} };
  });
}

function draftOf({ one, family, words, template, inData }: Worded, likes: Likes): Draft {
  const name = shortened(likes === 'keypad' && !inData ? withoutTypedWords(words) : template, LONGEST_NAME);
  const identity = {
    role: one.role,
    ...(name ? { name } : markOf(one)),
    containers: containersOf(one, inData && !name),
  };
  return { one, family, words, inData, identity, id: idOf(identity), isRepeated: likes === 'run' };
}

/** The texts of a row that holds a record: text beside a control. */
function dataOf(members: FoundWidget[]): string[] | undefined {
  if (!members[0]?.ancestry.row || !members.some((one) => CONTROL_ROLES.has(one.role))) return undefined;
  const isRecord = ({ role, element }: FoundWidget): boolean =>
    role === 'text' && !labelledField(element) && !element.closest(COLUMN_HEADER);
  const texts = members.filter(isRecord).map((one) => one.properties.text ?? '');
  return texts.length > 0 ? texts : undefined;
}

/** The words that name a widget, without the record that it belongs to: "Remove Ada" is "Remove …". */
function wordsOf({ role, properties, element }: FoundWidget, data: string[] | undefined): string {
  if (role === 'text') return data || chosenId(element) ? '' : (properties.text ?? '');
  const name = properties.name ?? '';
  const record = data?.find((text) => text.length > 2 && name.toLowerCase().includes(text.toLowerCase()));
  if (!record) return name;
  const start = name.toLowerCase().indexOf(record.toLowerCase());
  return `${name.slice(0, start)}…${name.slice(start + record.length)}`;
}

/** What tells a widget that has no name from its neighbours. */
function markOf(one: FoundWidget): Mark {
  const testId = testIdOf(one.control);
  if (testId !== undefined) return { mark: testId };
  const icon = iconHashOf(one);
  return icon ? { icon } : { mark: attributeMarkOf(one.control) };
}

/** The nearest container, and the dialog around that. */
function containersOf({ element, ancestry }: FoundWidget, inData: boolean): ContainerIdentity[] {
  const [nearest, ...further] = [...containersAround(ancestry)].filter((container) => container.element !== element);
  const dialog = further.find((container) => container.role === 'dialog');
  const around = [nearest, dialog].flatMap((one) => (one ? { role: one.role, name: one.name } : []));
  return inData ? [{ role: 'row' }, ...around] : around;
}
