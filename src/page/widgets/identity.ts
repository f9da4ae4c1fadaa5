import { countUp, groupBy } from '../../model/collections.ts';
import { LONGEST_NAME } from '../../model/identity.ts';
import type { Widget } from '../../model/state.ts';
import { templateOf, withoutTypedWords } from '../../model/template.ts';
import { shortened } from '../../model/text.ts';
import type { FoundWidget } from './branch.ts';
import { type Draft, draftsOf, LONGEST_KEYPAD, revised } from './drafts.ts';
import { withIconsNamed } from './icon-names.ts';
import { attributeMarkOf, type Mark, targetOf, testIdOf } from './marks.ts';
import { chosenId } from './names.ts';
import { CONTROL_ROLES } from './roles.ts';
import { RowCache } from './row-cache.ts';

const PAGER = '[class*=pagina i], [class*=pager i], [aria-label*=pagina i]';

export interface Identified extends FoundWidget {
  widget: Widget;
  /** Its place without counts, which like siblings share. */
  family: string;
}

const identifiedRows = new RowCache<Draft, Identified>(({ one }) => one.ancestry.row);

/**
 * Gives each widget the id that says what it means, and the place that says where it stands. The ids of format
 * version 1 are those of the first drafts, and `usesFormerIds` asks for them.
 */
export function identify(found: readonly FoundWidget[], usesFormerIds: boolean): readonly Identified[] {
  return identifiedRows.map(withIconsNamed(draftsOf(found)), (row) => identifyRow(row, usesFormerIds));
}

/** Rows count for themselves, so that every row has the same ids and places. */
function identifyRow(row: Draft[], usesFormerIds: boolean): Identified[] {
  const former = numbered(row.map((draft) => draft.first ?? draft));
  const steady = numbered(row.map(withPageNumber).map(withoutChoice), toldApart);
  const [own, others] = usesFormerIds ? [former, steady] : [steady, former];
  const places = new Map<string, number>();
  return own.map(({ one, family, identity, id }, index) => {
    const neighbours = countUp(places, family);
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

/** Widgets that share an id get ordinals. */
function numbered(drafts: Draft[], tellApart?: (twins: Draft[]) => Map<Draft, Draft>): Draft[] {
  const distinct = new Map<Draft, Draft>();
  const counted = drafts.filter(({ isRepeated }) => !isRepeated);
  for (const twins of groupBy(counted, ({ id }) => id).values()) {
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
