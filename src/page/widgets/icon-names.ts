import { areSame, getOrCreate } from '../../model/collections.ts';
import { idOf } from '../../model/identity.ts';
import { type Draft, revised } from './drafts.ts';
import { iconMarksOf } from './marks.ts';

/** An icon's draft under one of its marks. */
interface IconNaming {
  /** Shared by the icons that the mark would not tell apart. */
  key: string;
  draft: Draft;
}

const known = new WeakMap<Draft, { basis: unknown[]; namings: IconNaming[] }>();

/** A mark that different pictures share, such as the class of a whole toolbar, names none of them. */
export function withIconsNamed(drafts: Draft[]): Draft[] {
  const namings = drafts.map(({ one, identity }, index) =>
    identity.icon && !one.content ? namingsAt(drafts, index) : undefined,
  );
  const icons = new Map<string, Set<string | undefined>>();
  for (const [index, own] of namings.entries())
    if (own) for (const { key } of own) getOrCreate(icons, key, () => new Set()).add(drafts[index]?.identity.icon);
  return drafts.map((draft, index) => namings[index]?.find(({ key }) => icons.get(key)?.size === 1)?.draft ?? draft);
}

function namingsAt(drafts: Draft[], index: number): IconNaming[] {
  const draft = drafts[index] as Draft;
  const { one, inData, identity } = draft;
  const neighbours = [drafts[index - 1]?.one, drafts[index + 1]?.one];
  const basis = inData ? [] : [...neighbours, one.element.parentElement?.childElementCount];
  const last = known.get(draft);
  if (last && areSame(last.basis, basis)) return last.namings;
  const namings = iconMarksOf(one, neighbours, inData).map((mark) => ({
    key: idOf({ role: identity.role, containers: identity.containers, ...mark }),
    draft: revised(draft, { icon: undefined, ...mark }),
  }));
  known.set(draft, { basis, namings });
  return namings;
}
