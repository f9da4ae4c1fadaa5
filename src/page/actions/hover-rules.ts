import { sheetReader, sheetsOf, splitList } from '../style-sheets.ts';
import { liveRoots } from '../tree.ts';

const REVEALING = [
  'display',
  'visibility',
  'opacity',
  'height',
  'max-height',
  'width',
  'left',
  'right',
  'transform',
  'clip-path',
];

/** A selector that reaches past the hovered element, to something inside it or beside it. */
const REACHES_PAST = /^(.*?):hover(?![^(]*\))[^\s>+~]*[\s>+~]+\S/;

const openersOfSheet = sheetReader((rules) => openersOfRules(rules, '*'));

/** The elements on which a hover, by the style sheets alone, shows something else. */
export function hoverOpeners(): Set<Element> {
  return new Set(
    liveRoots().flatMap((root) => {
      const selectors = sheetsOf(root).flatMap((sheet) => openersOfSheet(sheet) ?? []);
      return selectors.length > 0 ? [...root.querySelectorAll(selectors.join())] : [];
    }),
  );
}

function openersOfRules(rules: CSSRuleList, parent: string): string[] {
  return [...rules].flatMap((rule) => {
    const { selectorText, cssRules, styleSheet } = rule as Partial<CSSStyleRule & CSSImportRule>;
    if (styleSheet) return openersOfSheet(styleSheet) ?? [];
    const selectors = (selectorText === undefined ? undefined : splitList(selectorText))?.map((selector) =>
      selector.trim().replaceAll('&', parent),
    );
    const nested = cssRules?.length ? openersOfRules(cssRules, selectors?.[0] ?? parent) : [];
    if (
      !selectors?.some((selector) => selector.includes(':hover')) ||
      !REVEALING.some((name) => (rule as CSSStyleRule).style.getPropertyValue(name))
    )
      return nested;
    return [...nested, ...selectors.flatMap(openerOf)];
  });
}

function openerOf(selector: string): string[] {
  // Utility classes put the opener inside a function: `.item:is(:where(.group):hover *)`.
  const opener = /:is\((:where\([^()]*\)):hover /.exec(selector)?.[1] ?? REACHES_PAST.exec(selector)?.[1];
  // Cutting a selector short may spoil it.
  const isWhole =
    opener && opener.split('(').length === opener.split(')').length && CSS.supports(`selector(${opener})`);
  return isWhole ? [opener] : [];
}
