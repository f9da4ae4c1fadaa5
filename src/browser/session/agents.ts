import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { getOrCreate } from '../../model/collections.ts';
import type { PageSettings } from '../../page/protocol.ts';
import type { WriteRule } from '../../safety/writes.ts';
import type { Answer } from '../driver.ts';

/** The agent takes its own copies, since an app may well call a variable `history` or a class `Node`. */
const BUILT_INS =
  'URL, Node, Event, History, history, Map, Set, WeakMap, WeakRef, Promise, Proxy, Reflect, getComputedStyle';
/** What holds only at the very start of a script. */
const PROLOGUE =
  /^(?:\xef\xbb\xbf)?(?:#![^\n]*\n)?(?:(?:\s|\/\/[^\n]*\n|\/\*(?:[^*]|\*(?!\/))*\*\/)*(['"])use strict\1)?/;

const bundles = new Map<string, string>();

function bundle(name: string): string {
  return getOrCreate(bundles, name, () => readFileSync(createRequire(import.meta.url).resolve(name), 'utf8').trim());
}

/** The script that starts the agent in every frame. */
export function pageAgent(settings: PageSettings): string {
  return `((settings) => {const {${BUILT_INS}} = globalThis; ${bundle('#page-agent')}})(${JSON.stringify(settings)});`;
}

/** One line of ASCII that holds a worker to the rule. It knows its own text, for the workers that this one starts. */
export function workerPrelude(writes: WriteRule): string {
  const rule = encodeURIComponent(JSON.stringify(writes));
  const start = [
    'const {URL, Map, WeakMap, Proxy, Reflect} = globalThis',
    'const writes = JSON.parse(decodeURIComponent(rule))',
    `const prelude = ';(' + run + ')("' + rule + '");'`,
  ];
  return `;(function run(rule) {${start.join(';')}; ${bundle('#worker-agent')}})("${rule}");`;
}

export function withPrelude(script: Answer, prelude: string): Answer {
  // Latin-1 keeps every byte as it is.
  const code = script.body.toString('latin1').replace(PROLOGUE, (prologue) => prologue + prelude);
  return { ...script, body: Buffer.from(code, 'latin1') };
}
