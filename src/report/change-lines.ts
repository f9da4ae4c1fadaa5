import { CHANGE_KINDS, type ChangeCoverage, type CodeChange } from '../model/change.ts';
import type { Result } from '../model/finding.ts';
import { counted } from '../model/text.ts';

/** The verb, and the noun for one and for several. */
const WORDS: Record<CodeChange['kind'], [string, string, string?]> = {
  function: ['Ran', 'changed function'],
  script: ['Loaded, with no probe of what ran in it,', 'changed script'],
  style: ['Matched', 'changed style rule'],
  reply: ['Got', 'changed server reply', 'changed server replies'],
};

export const NEVER_RAN = 'Changed, and never ran';

/** How much of each kind of change ran. Nothing where the builds' code was not compared. */
export function changeLines({ changes }: Pick<Result, 'changes'>): string[] {
  if (changes?.length === 0) return ['Found no change in the scripts, styles and replies that were compared.'];
  return CHANGE_KINDS.flatMap((kind) => {
    const all = changes?.filter((change) => change.kind === kind) ?? [];
    const [verb, noun, plural] = WORDS[kind];
    const total =
      plural && all.length > 1 ? `${all.length.toLocaleString('en-US')} ${plural}` : counted(all.length, noun);
    return all.length > 0 ? `${verb} ${all.filter(({ ran }) => ran).length.toLocaleString('en-US')} of ${total}.` : [];
  });
}

export function neverRan({ changes = [] }: Pick<Result, 'changes'>): ChangeCoverage[] {
  return changes.filter(({ ran }) => !ran);
}

/** As an editor or a terminal can follow it. */
export function placeOfChange({ file, line, column }: CodeChange): string {
  return [file, line, column].filter((part) => part !== undefined).join(':');
}

export function changeInWords(change: CodeChange): string {
  if (change.kind === 'reply') return `the reply to GET ${change.file}`;
  return change.name ? `${change.name} (${placeOfChange(change)})` : placeOfChange(change);
}
