import type { StartedBase } from '../model/builds.ts';
import { shownTarget } from '../safety/secrets.ts';
import { DEFAULT_OUT } from '../store/paths.ts';
import { shellWord } from './shell.ts';

export interface Builds {
  candidate: string;
  golden?: string;
  /** The candidate was compared with nothing, so its findings cannot be approved. */
  alone?: true;
  /** Where guirip has started the builds, which a later command must do again. */
  base?: StartedBase;
}

/** The shell lines that replay and accept one finding, with the flags that they need to do as this run did. */
export function commandsFor(
  id: string,
  builds: Builds,
  { out = DEFAULT_OUT, commandFlags = [] }: { out?: string; commandFlags?: readonly string[] },
): { replay: string; approve?: string } {
  const carried = [...(out === DEFAULT_OUT ? [] : ['--out', out]), ...commandFlags];
  const line = (...words: string[]): string => ['guirip', ...words].map(shownTarget).map(shellWord).join(' ');
  const live = builds.alone ? builds.candidate : builds.golden;
  const golden = live === undefined ? [] : ['--golden', live];
  const { base } = builds;
  const targets = base ? (base.given === undefined ? [] : ['--base', base.given]) : [builds.candidate, ...golden];
  return {
    replay: line('replay', ...targets, ...carried, '--finding', id),
    approve: builds.alone ? undefined : line('approve', id, ...carried),
  };
}
