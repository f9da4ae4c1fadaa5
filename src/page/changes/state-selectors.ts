import { rulesOf, sheetsOf, splitList } from '../style-sheets.ts';

const ESCAPES_AND_ATTRIBUTES = /\\.|\[(?:"(?:\\.|[^"])*"|[^\]])*\]/g;
const LOOKS_AROUND = /[+~]|:(?!(?:is|where|not|root)(?![\w-]))/;
const CLASS = /(?<!\\)\.((?:[\w-]|\\[^\da-f])+)(?=[\s.:#[>+~]|$)/gi;

/** A selector that can begin or cease to match while no attribute changes on the element or around it. */
export interface StateSelector {
  text: string;
  /** It matches nothing unless the page has all of these. */
  classes: string[];
}

/** Gives nothing if a style sheet is from another origin, or has a selector that cannot be asked for. */
export function stateSelectors(others: readonly string[]): StateSelector[] | undefined {
  const all = sheetsOf(document).flatMap((sheet) => selectorsOf(rulesOf(sheet), ':root'));
  if (all.includes(undefined)) return undefined;
  const own = all
    .map((text) => withoutPseudoElement(text ?? ''))
    .filter((text) => LOOKS_AROUND.test(text.replace(ESCAPES_AND_ATTRIBUTES, '')));
  const texts = [...new Set([...others.flatMap(splitList), ...own])];
  if (!texts.every((text) => CSS.supports(`selector(${text})`))) return undefined;
  return texts.map((text) => ({ text, classes: classesOf(text) }));
}

function selectorsOf(rules: CSSRuleList | undefined, parent: string): (string | undefined)[] {
  if (!rules) return [undefined];
  return [...rules].flatMap((rule) => {
    if (rule instanceof CSSImportRule) return rule.styleSheet ? selectorsOf(rulesOf(rule.styleSheet), parent) : [];
    const { start, end, cssRules } = rule as Partial<CSSScopeRule>;
    const resolved = (list: string): string =>
      list.replace(/\\.|&|:scope/g, (sign) => (sign[0] === '\\' ? sign : parent));
    const list = resolved(rule instanceof CSSStyleRule ? rule.selectorText : (start ?? ''));
    const own = [list, resolved(end ?? '')].filter(Boolean).flatMap(splitList);
    return cssRules?.length ? [...own, ...selectorsOf(cssRules, list ? `:is(${list})` : parent)] : own;
  });
}

/** What a style sheet draws before or after an element is read with that element. */
function withoutPseudoElement(selector: string): string {
  return selector
    .trim()
    .replace(/(?<!\\)::.*/, '')
    .replace(/(^|[\s>+~])$/, '$1*');
}

function classesOf(selector: string): string[] {
  const [outside = ''] = selector.split(/(?<!\\)[([]/);
  return Array.from(outside.matchAll(CLASS), ([, name = '']) => name.replace(/\\(.)/g, '$1').toLowerCase());
}
