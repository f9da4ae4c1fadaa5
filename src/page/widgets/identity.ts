import { countUp, getOrCreate, groupBy } from '../../model/collections.ts';
import { shortHash } from '../../model/hash.ts';
import type { ContainerIdentity, WidgetIdentity } from '../../model/identity.ts';
import { idOf } from '../../model/identity.ts';
import type { Widget } from '../../model/state.ts';
import { templateOf, withoutTypedWords } from '../../model/template.ts';
import { chosenId } from './names.ts';
import { isDrawing } from './pictures.ts';
import { CONTROL_ROLES, labelledField } from './roles.ts';
import { containersAround } from './surroundings.ts';
import type { FoundWidget } from './walk.ts';

/** Up to this many like widgets that differ only in a number are a keypad. More are days or pages. */
const LONGEST_KEYPAD = 12;
const COLUMN_HEADER = 'thead, th[scope=col], [role=columnheader]';
const TEST_ID = /^data-(test-?id|test|cy|qa)$/;
const TELLING_DATA = /^data-(action|command|cmd|tool|icon|key|name|value|role|type|target|toggle)$/;

export interface Identified extends FoundWidget {
  widget: Widget;
  /** Its place without counts, which like siblings share. */
  family: string;
}

/** Gives each widget the id that says what it means, and the place that says where it stands. */
export function identify(found: FoundWidget[]): Identified[] {
  const dataOfRow = rowData(found);
  const drafts = found.map((one) => {
    const { anchor, tags, row } = one.surroundings;
    const data = row && dataOfRow.get(row);
    const words = wordsOf(one, data);
    const family = [anchor, ...tags].filter(Boolean).join(' > ') || 'body';
    return { one, family, words, template: templateOf(words), inData: data !== undefined };
  });
  const spellings = new Map<string, Set<string>>();
  for (const { family, template, words } of drafts)
    getOrCreate(spellings, family + template, () => new Set<string>()).add(words);

  const counts = new Map<Element | undefined, Map<string, number>>();
  return drafts.map(({ one, family, words, template, inData }) => {
    const like = spellings.get(family + template)?.size ?? 1;
    const keypad = like > 1 && like <= LONGEST_KEYPAD && !inData;
    const name = keypad ? withoutTypedWords(words) : template;

    const identity = {
      role: one.role,
      ...(name ? { name } : markOf(one)),
      containers: containersOf(one, inData && !name),
    };
    const id = idOf(identity);

    // Rows count for themselves, so that every row has the same ids.
    const seen = getOrCreate(counts, one.surroundings.row, () => new Map<string, number>());
    const twins = like > LONGEST_KEYPAD ? 0 : countUp(seen, `id ${id}`);
    const neighbours = countUp(seen, `place ${family}`);
    const widget: Widget = {
      id: twins ? idOf({ ...identity, ordinal: twins + 1 }) : id,
      place: neighbours ? `${family}[${neighbours + 1}]` : family,
      role: one.role,
      ...one.properties,
      ...(one.plain ? { plain: true } : {}),
    };
    return { ...one, widget, family };
  });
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
function markOf({ control, properties, role }: FoundWidget): Pick<WidgetIdentity, 'mark' | 'icon'> {
  const attributes = [...control.attributes];
  const testId = attributes.find(({ name }) => TEST_ID.test(name));
  if (testId) return { mark: templateOf(testId.value) };
  if (properties.picture && role !== 'canvas' && !isDrawing(control) && !control.closest('svg:has(text)'))
    return { icon: shortHash(properties.picture).slice(0, 4) };
  const telling = attributes.find(({ name, value }) => value && (TELLING_DATA.test(name) || name === 'name'));
  const mark = telling ? templateOf(telling.value) : chosenId(control);
  return mark ? { mark: mark.slice(0, 40) } : {};
}

/** The nearest container, and the dialog around that. */
function containersOf({ element, surroundings }: FoundWidget, inData: boolean): ContainerIdentity[] {
  const [nearest, ...further] = [...containersAround(surroundings)].filter(
    (container) => container.element !== element,
  );
  const dialog = further.find((container) => container.role === 'dialog');
  return [inData ? { role: 'row' } : undefined, nearest, dialog].filter((container) => container !== undefined);
}
