import { Chalk, type ChalkInstance } from 'chalk';
import { describeDifference } from '../../../oracles/causes/describe.ts';
import type { Difference } from '../../model/finding.ts';
import { indented } from '../words.ts';

export interface Look {
  style: ChalkInstance;
  /** Puts a difference into words. */
  describe: (difference: Difference) => string;
  /** The command that replays one finding, where there is one. */
  replayCommand?: (id: string) => string;
  specOf?: (id: string) => string;
  /** The HTML report's path. */
  report?: string;
  /** There was one target, and so no change to approve. */
  isAlone?: boolean;
}

export type Output = NodeJS.WritableStream & { isTTY?: boolean };

/** Whether the stream may be given colour and be redrawn. */
export function isLive(stream: Output): boolean {
  return stream.isTTY === true && !process.env.NO_COLOR && process.env.TERM !== 'dumb';
}

export const PLAIN = new Chalk({ level: 0 });

export function styleFor(stream: Output): ChalkInstance {
  return isLive(stream) ? new Chalk({ level: 1 }) : PLAIN;
}

export function lookFor(stream: Output): Look {
  return { style: styleFor(stream), describe: describeDifference };
}

/** Gives titled lists of lines, and nothing for a list that is empty. */
export function sectionIn({ style }: Pick<Look, 'style'>): (title: string, lines: readonly string[]) => string[] {
  return (title, lines): string[] => (lines.length > 0 ? [style.bold(title), ...indented(lines)] : []);
}
