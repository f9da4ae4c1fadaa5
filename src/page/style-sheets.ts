import { getOrCreate } from '../model/collections.ts';

export function sheetsOf(root: Document | ShadowRoot): CSSStyleSheet[] {
  return [...root.styleSheets, ...root.adoptedStyleSheets];
}

/** Reads a sheet anew only when its number of rules has changed. Gives nothing for one from another origin. */
export function sheetReader<T>(read: (rules: CSSRuleList) => T): (sheet: CSSStyleSheet) => T | undefined {
  const known = new WeakMap<CSSStyleSheet, { count: number; value: T }>();
  return (sheet): T | undefined => {
    const rules = rulesOf(sheet);
    if (known.get(sheet)?.count !== rules?.length) known.delete(sheet);
    return rules && getOrCreate(known, sheet, () => ({ count: rules.length, value: read(rules) })).value;
  };
}

export function rulesOf(sheet: CSSStyleSheet): CSSRuleList | undefined {
  try {
    return sheet.cssRules;
  } catch (error) {
    if ((error as DOMException).name === 'SecurityError') return undefined;
    throw error;
  }
}

/** Splits a selector list at the commas that are in no function or attribute. */
export function splitList(list: string): string[] {
  const parts = [''];
  let depth = 0;
  for (const [token] of list.matchAll(/\\.|"(?:\\.|[^"])*"|./g)) {
    depth += Number(token === '(') - Number(token === ')');
    if (token === ',' && depth === 0) parts.push('');
    else parts[parts.length - 1] += token;
  }
  return parts;
}
