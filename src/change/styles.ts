import { type AtRule, CssSyntaxError, type Node, parse, type Rule } from 'postcss';
import { withoutStamps } from './stamps.ts';

/** What holds only for a moment, or is no element. A rule is reached where the rest of its selector matches. */
const PASSING_CLASS = String.raw`:(?:before|after|hover|active|visited|focus(?:-visible|-within)?)(?![\w-])`;
const PASSING = new RegExp(
  String.raw`(?<!\\)(?::(?:not|is|where)\(${PASSING_CLASS}\)|::[\w-]+(?:\([^)]*\))?|${PASSING_CLASS})`,
  'g',
);

/** One selector of a style rule. */
export interface StyleRule {
  selector: string;
  /** What an element must match for the rule to apply at some time. */
  subject: string;
  media: string[];
  offset: number;
  /** One for each declaration, in a spelling that minifiers agree on. They merge and split rules, too. */
  keys: string[];
}

/** A sheet that does not parse has none. */
export function styleRulesOf(text: string, origin: string): StyleRule[] {
  const rules: StyleRule[] = [];
  const plain = (words: string): string =>
    words
      .toLowerCase()
      .replace(/url\([^)]*\)/g, (url) => withoutStamps(url, origin))
      .replace(/[\s'"]|\b0(?=\.)|:(?=:)/g, '');
  const addRule = (rule: Rule): void => {
    const outer = outerOf(rule);
    const atRules = outer.filter((node): node is AtRule => node.type === 'atrule');
    if (atRules.some(({ name }) => name.endsWith('keyframes'))) return;
    const outerRules = outer.filter((node): node is Rule => node.type === 'rule');
    const context = [...atRules.map(({ params }) => params), ...outerRules.map(({ selector }) => selector)].join();
    const declarations = rule.nodes.flatMap((node) =>
      node.type === 'decl' ? `${node.prop}:${node.value}${node.important ? '!' : ''}` : [],
    );
    for (const selector of rule.selectors)
      rules.push({
        selector,
        subject: (outerRules.at(-1)?.selector ?? selector).replace(PASSING, '').replace(/(?<=^|[\s>+~])$/, '*'),
        media: atRules.flatMap(({ name, params }) => (name === 'media' ? params : [])),
        offset: rule.source?.start?.offset ?? 0,
        keys: declarations.map((one) => plain(`${context}{${withoutStamps(selector, origin)}{${one}`)),
      });
  };
  try {
    parse(text, { map: false }).walkRules(addRule);
  } catch (error) {
    if (!(error instanceof CssSyntaxError)) throw error;
  }
  return rules;
}

/** The rules with a declaration that none of the `others` has. */
export function rulesMissingFrom<T extends StyleRule>(others: readonly StyleRule[], rules: readonly T[]): T[] {
  const known = new Set(others.flatMap(({ keys }) => keys));
  return rules.filter(({ keys }) => keys.some((key) => !known.has(key)));
}

/** The classes and ids that a selector names. */
export function namesIn(selector: string): string[] {
  return selector.match(/(?<=[.#])[\w-]+/g) ?? [];
}

function outerOf({ parent }: Node): Node[] {
  return parent ? [parent, ...outerOf(parent)] : [];
}
