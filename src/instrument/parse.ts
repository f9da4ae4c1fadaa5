import { type Program, parse } from 'acorn';

export type ScriptKind = 'script' | 'module';

export interface Parsed {
  program: Program;
  kind: ScriptKind;
}

export interface ParseFailure {
  message: string;
  offset: number;
}

function parseAs(source: string, kind: ScriptKind): Parsed | ParseFailure {
  try {
    return { program: parse(source, { ecmaVersion: 'latest', sourceType: kind }), kind };
  } catch (error) {
    if (!(error instanceof SyntaxError && 'pos' in error)) throw error;
    return { message: error.message.replace(/ \(\d+:\d+\)$/, ''), offset: Number(error.pos) };
  }
}

/** A response does not say which kind it is. Text that is valid as both is instrumented so that it runs as both. */
export function parseScript(source: string, kind?: ScriptKind): Parsed | ParseFailure {
  const first = parseAs(source, kind ?? 'script');
  if (kind || 'program' in first) return first;
  const second = parseAs(source, 'module');
  return 'program' in second || second.offset > first.offset ? second : first;
}
