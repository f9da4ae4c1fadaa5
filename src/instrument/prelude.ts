import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import type { ScriptKind } from './parse.ts';
import type { Mode, RuntimeSettings } from './runtime/protocol.ts';

let bundle: string | undefined;

/** The id is a hash of the script's text, so neither that text nor another script has this name. */
function nameOf(script: string): string {
  return `_g${script}`;
}

/** The expression by which instrumented code reaches its runtime. */
export function runtimeHandle(script: string, kind: ScriptKind): string {
  return kind === 'module' ? `${nameOf(script)}()` : nameOf(script);
}

/** One line of ASCII. */
function prelude(settings: RuntimeSettings, kind: ScriptKind): string {
  bundle ??= readFileSync(createRequire(import.meta.url).resolve('#mutant-runtime'), 'utf8').trim();
  const name = nameOf(settings.script);
  const runtime = `((settings,made)=>{${bundle};return made.runtime})(${JSON.stringify(settings)},{})`;
  // In a cycle of imports a module's functions can be called before its first statement runs.
  if (kind === 'module') return `function ${name}(){return ${name}.runtime??=${runtime}}`;
  // A `var` would show among the window's keys, and a `const` would throw when the script is loaded twice.
  return `Object.defineProperty(globalThis,"${name}",{configurable:true,value:${runtime}});`;
}

/** Gives the code for each mode. Code that has no statement needs no prelude. */
export function withPrelude(
  code: string,
  firstStatement: number | undefined,
  settings: Omit<RuntimeSettings, 'mode'>,
  kind: ScriptKind,
): (mode: Mode) => string {
  if (firstStatement === undefined) return () => code;
  return (mode) => code.slice(0, firstStatement) + prelude({ ...settings, mode }, kind) + code.slice(firstStatement);
}
