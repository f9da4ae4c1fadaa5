import type { Realm } from '../protocol.ts';
import { rulesOf, sheetsOf } from '../style-sheets.ts';
import { onAccess, wrap } from '../wrap.ts';

const SHEET_EDITS = ['insertRule', 'deleteRule', 'addRule', 'removeRule', 'replace', 'replaceSync'] as const;

let edits = 0;
/** The rules whose declarations a script has had in hand, and may change at any time. */
const heldRules = new Set<CSSStyleRule>();

/** A script can edit a style sheet with no change to the document. */
export function installSheetEdits({ CSSStyleSheet, CSSGroupingRule, CSSStyleRule }: Realm): void {
  const count = (call: () => unknown): unknown => {
    edits++;
    return call();
  };
  for (const name of SHEET_EDITS) wrap(CSSStyleSheet.prototype, name, count);
  for (const { prototype } of [CSSGroupingRule, CSSStyleRule])
    for (const name of ['insertRule', 'deleteRule'] as const) wrap(prototype, name, count);
  for (const name of ['style', 'styleMap'] as const)
    onAccess(CSSStyleRule.prototype, name, 'get', (rule) => heldRules.add(rule));
  onAccess(CSSStyleRule.prototype, 'selectorText', 'set', () => edits++);
}

/** A list that is the same for as long as the document's style rules are. */
export function stateOfSheets(): unknown[] {
  return [
    edits,
    ...Array.from(heldRules, ({ cssText }) => cssText),
    ...sheetsOf(document)
      .flatMap(withImports)
      .flatMap((sheet) => [sheet, sheet.disabled, sheet.media.mediaText]),
  ];
}

function withImports(sheet: CSSStyleSheet): CSSStyleSheet[] {
  const sheets = [sheet];
  for (const rule of rulesOf(sheet) ?? []) {
    // Imports stand first, with nothing but names of layers between them.
    if (!(rule instanceof CSSImportRule || rule instanceof CSSLayerStatementRule)) break;
    if (rule instanceof CSSImportRule && rule.styleSheet) sheets.push(...withImports(rule.styleSheet));
  }
  return sheets;
}
