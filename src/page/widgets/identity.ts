import { countUp, getOrCreate, groupBy } from '../../model/collections.ts';
import type { ContainerIdentity, WidgetIdentity } from '../../model/identity.ts';
import { idOf, LONGEST_NAME } from '../../model/identity.ts';
import type { Widget } from '../../model/state.ts';
import { templateOf, withoutTypedWords } from '../../model/template.ts';
import { shortened } from '../../model/text.ts';
import { attributeMarkOf, iconHashOf, iconMarksOf, type Mark, targetOf, testIdOf } from './marks.ts';
import { chosenId } from './names.ts';
import { CONTROL_ROLES, labelledField } from './roles.ts';
import { containersAround } from './surroundings.ts';
import type { FoundWidget } from './walk.ts';

/** Up to this many like widgets that differ only in a number are a keypad. More are days or records. */
const LONGEST_KEYPAD = 12;
const COLUMN_HEADER = 'thead, th[scope=col], [role=columnheader]';
const PAGER = '[class*=pagina i], [class*=pager i], [aria-label*=pagina i]';

export interface Identified extends FoundWidget {
  widget: Widget;
  /** Its place without counts, which like siblings share. */
  family: string;
}

/** A widget on its way to an id. */
interface Draft {
  one: FoundWidget;
  family: string;
  words: string;
  inData: boolean;
  identity: WidgetIdentity;
  id: string;
  /** One of a long run that share an id, as rows do. */
  isRepeated: boolean;
}

/**
 * Gives each widget the id that says what it means, and the place that says where it stands. The ids of format
 * version 1 are those of the first drafts, and `usesFormerIds` asks for them.
 */
export function identify(found: FoundWidget[], usesFormerIds: boolean): Identified[] {
  const first = draftsOf(found);
  const [former, steady] = [
    numbered(first),
    numbered(withIconsNamed(first).map(withPageNumber).map(withoutChoice), toldApart),
  ];
  const [own, others] = usesFormerIds ? [former, steady] : [steady, former];
  const places = new Map<Element | undefined, Map<string, number>>();
  return own.map(({ one, family, identity, id }, index) => {
    const seen = getOrCreate(places, one.surroundings.row, () => new Map<string, number>());
    const neighbours = countUp(seen, family);
    const otherId = others[index]?.id;
    const widget: Widget = {
      id,
      place: neighbours ? `${family}[${neighbours + 1}]` : family,
      role: one.role,
      ...one.properties,
      ...(one.plain ? { plain: true } : {}),
      identity,
      otherId: otherId === id ? undefined : otherId,
    };
    return { ...one, widget, family };
  });
}

function draftsOf(found: FoundWidget[]): Draft[] {
  const dataOfRow = rowData(found);
  const worded = found.map((one) => {
    const { anchor, tags, row } = one.surroundings;
    const data = row && dataOfRow.get(row);
    const words = wordsOf(one, data);
    const family = [anchor, ...tags].filter(Boolean).join(' > ') || 'body';
    return { one, family, words, template: templateOf(words), inData: data !== undefined };
  });
  const spellings = new Map<string, Set<string>>();
  for (const { family, template, words } of worded)
    getOrCreate(spellings, family + template, () => new Set<string>()).add(words);

  return worded.map(({ one, family, words, template, inData }) => {
    const like = spellings.get(family + template)?.size ?? 1;
    const keypad = like > 1 && like <= LONGEST_KEYPAD && !inData;
    const name = shortened(keypad ? withoutTypedWords(words) : template, LONGEST_NAME);
    const identity = {
      role: one.role,
      ...(name ? { name } : markOf(one)),
      containers: containersOf(one, inData && !name),
    };
    return { one, family, words, inData, identity, id: idOf(identity), isRepeated: like > LONGEST_KEYPAD };
  });
}

function revised(draft: Draft, change: Partial<WidgetIdentity>): Draft {
  const identity = { ...draft.identity, ...change };
  return { ...draft, identity, id: idOf(identity) };
}

/** A pager shows any number of buttons, so each goes by its own number alone. The far pages are one event. */
function withPageNumber(draft: Draft): Draft {
  const { element, role } = draft.one;
  const [, before = '', number] = (CONTROL_ROLES.has(role) && /^(\D*)(\d+)$/.exec(draft.words)) || [];
  if (!number || element.hasAttribute('aria-haspopup')) return draft;
  if (!/(?<!per )\bpage $/i.test(before) && !element.closest(PAGER)) return draft;
  const isRepeated = Number(number) > LONGEST_KEYPAD;
  const name = shortened(isRepeated ? templateOf(draft.words) : withoutTypedWords(draft.words), LONGEST_NAME);
  return { ...revised(draft, { name }), isRepeated };
}

/** A drawn list is often labelled by its label and by itself, and would be renamed by each choice. */
function withoutChoice(draft: Draft): Draft {
  const {
    role,
    properties: { name = '', text = '' },
  } = draft.one;
  if (role !== 'combobox') return draft;
  const labelIn = (words: string): string =>
    text && words.endsWith(` ${text}`) ? words.slice(0, -text.length - 1) : words;
  // A label beside its field is no record.
  const label = labelIn(draft.words) === '…' ? labelIn(name) : labelIn(draft.words);
  return label === draft.words ? draft : revised(draft, { name: shortened(templateOf(label), LONGEST_NAME) });
}

/** A mark that different pictures share, such as the class of a whole toolbar, names none of them. */
function withIconsNamed(drafts: Draft[]): Draft[] {
  const marks = drafts.map(({ one, identity, inData }, index) =>
    identity.icon && !one.content ? iconMarksOf(one, [drafts[index - 1]?.one, drafts[index + 1]?.one], inData) : [],
  );
  const icons = new Map<string, Set<string | undefined>>();
  const iconsWith = ({ identity: { role, containers } }: Draft, mark: Mark): Set<string | undefined> =>
    getOrCreate(icons, idOf({ role, containers, ...mark }), () => new Set());
  for (const [index, draft] of drafts.entries())
    for (const mark of marks[index] ?? []) iconsWith(draft, mark).add(draft.identity.icon);
  return drafts.map((draft, index) => {
    const mark = marks[index]?.find((one) => iconsWith(draft, one).size === 1);
    return mark ? revised(draft, { icon: undefined, ...mark }) : draft;
  });
}

/** Gives those of several controls with one id that have something of their own an id that says it. */
function toldApart(twins: Draft[]): Map<Draft, Draft> {
  const told = new Map<Draft, Draft>();
  if (!CONTROL_ROLES.has(twins[0]?.one.role ?? '')) return told;
  const ways: ((one: FoundWidget) => Mark)[] = [
    (one): Mark => ({ target: targetOf(one) }),
    ({ control }): Mark => ({ mark: testIdOf(control) }),
    ({ control }): Mark => ({ mark: chosenId(control) }),
    ({ control }): Mark => ({ mark: attributeMarkOf(control) }),
  ];
  for (const way of ways) {
    const marked = twins.map((twin) => ({ twin, mark: way(twin.one) }));
    for (const [value, [only, other]] of groupBy(marked, ({ mark }) => mark.target ?? mark.mark))
      if (value && only && !other && !told.has(only.twin)) told.set(only.twin, revised(only.twin, only.mark));
  }
  return told;
}

/** Widgets that share an id get ordinals. Rows count for themselves, so that every row has the same ids. */
function numbered(drafts: Draft[], tellApart?: (twins: Draft[]) => Map<Draft, Draft>): Draft[] {
  const distinct = new Map<Draft, Draft>();
  const counted = drafts.filter(({ isRepeated }) => !isRepeated);
  for (const row of groupBy(counted, ({ one }) => one.surroundings.row).values())
    for (const twins of groupBy(row, ({ id }) => id).values()) {
      if (twins.length === 1) continue;
      const told = tellApart?.(twins);
      const taken = new Set<string>();
      for (const [index, twin] of twins.entries()) {
        const own = told?.get(twin);
        const isNew = own && own.id !== twin.id && !taken.has(own.id);
        if (isNew) taken.add(own.id);
        distinct.set(twin, isNew ? own : index > 0 ? revised(twin, { ordinal: index + 1 }) : twin);
      }
    }
  return drafts.map((draft) => distinct.get(draft) ?? draft);
}

/** The texts of each row that holds a record: text beside a control. */
function rowData(found: FoundWidget[]): Map<Element, string[]> {
  const data = new Map<Element, string[]>();
  for (const [row, members] of groupBy(found, (one) => one.surroundings.row)) {
    const isRecord = ({ role, element }: FoundWidget): boolean =>
      role === 'text' && !labelledField(element) && !element.closest(COLUMN_HEADER);
    const texts = members.filter(isRecord).map((one) => one.properties.text ?? '');
    if (row && texts.length > 0 && members.some((one) => CONTROL_ROLES.has(one.role))) data.set(row, texts);
  }
  return data;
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
function containersOf({ element, surroundings }: FoundWidget, inData: boolean): ContainerIdentity[] {
  const [nearest, ...further] = [...containersAround(surroundings)].filter(
    (container) => container.element !== element,
  );
  const dialog = further.find((container) => container.role === 'dialog');
  const around = [nearest, dialog].flatMap((one) => (one ? { role: one.role, name: one.name } : []));
  return inData ? [{ role: 'row' }, ...around] : around;
}
