import { uniq } from 'es-toolkit/array';
import { breakpointsIn } from '../../model/device.ts';
import type { Realm } from '../protocol.ts';
import { sheetReader, sheetsOf } from '../style-sheets.ts';
import { wrap } from '../wrap.ts';

/** Stands for those of a sheet that cannot be read, on a page that says it is for phones. */
const USUAL_BREAKPOINT = 768;

const askedByScripts = new Set<number>();

const breakpointsOfSheet = sheetReader(breakpointsOfRules);

export function installBreakpoints(realm: Realm): void {
  wrap(realm, 'matchMedia', (call, _self, [query]) => {
    for (const width of breakpointsIn(String(query))) askedByScripts.add(width);
    return call();
  });
}

/** The widths at which the page changes its layout. */
export function breakpoints(): number[] {
  const unread = document.querySelector('meta[name=viewport][content*=device-width]') ? [USUAL_BREAKPOINT] : [];
  const ofSheet = (sheet: CSSStyleSheet): number[] => [
    ...breakpointsIn(sheet.media.mediaText),
    ...(breakpointsOfSheet(sheet) ?? unread),
  ];
  return uniq([...askedByScripts, ...sheetsOf(document).flatMap(ofSheet)]);
}

function breakpointsOfRules(rules: CSSRuleList): number[] {
  const all = [...rules].flatMap((rule): number[] => {
    const { media, cssRules, styleSheet } = rule as Partial<CSSMediaRule & CSSImportRule>;
    const inner = styleSheet ? breakpointsOfSheet(styleSheet) : cssRules?.length ? breakpointsOfRules(cssRules) : [];
    return [...(media ? breakpointsIn(media.mediaText) : []), ...(inner ?? [])];
  });
  return uniq(all);
}
