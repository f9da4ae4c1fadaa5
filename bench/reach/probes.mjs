// Function coverage that needs no help from the tool that drives the page. Probes write to the console, and the
// browser writes that to its log: a request or a timer would be something that the tool sees and waits for.
import MagicString from 'magic-string';
import { parseScript } from '../../dist/src/instrument/parse.js';
import { childrenOf, isDirective, isFunction } from '../../dist/src/instrument/syntax.js';

const PROBE = '__ran';
const REPORT = /"functions ran:([ \d]+)"/g;

/** Reports each function once a load, in one batch a task. It uses `await`, which no tool can replace or delay. */
const RUNTIME = `
  const seen = new Uint8Array(1 << 20);
  let batch = '';
  async function report() {
    await undefined;
    console.debug('functions ran:' + batch);
    batch = '';
  }
  return (number) => {
    if (seen[number]) return;
    seen[number] = 1;
    if (!batch) report();
    batch += ' ' + number;
  };`;

/** The runtime stays a string, or Bombadil would instrument its branches and be guided by them. */
export const PRELUDE = `globalThis.${PROBE}??=Function(${JSON.stringify(RUNTIME)})();`;

/** Numbers the functions of one app, over all its scripts. */
export class FunctionProbes {
  count = 0;

  /** The script with a probe at the start of each function. `PRELUDE` must run before it. */
  insertInto(source) {
    const { program, message } = parseScript(source);
    if (!program) throw new SyntaxError(message);
    const code = new MagicString(source);
    const nodes = [program];
    for (const node of nodes) {
      if (isFunction(node)) this.#probe(node.body, code);
      for (const [, child] of childrenOf(node)) nodes.push(child);
    }
    return code.toString();
  }

  #probe(body, code) {
    const call = `${PROBE}(${this.count++})`;
    if (body.type === 'BlockStatement')
      code.appendLeft(body.body.findLast(isDirective)?.end ?? body.start + 1, `;${call};`);
    else code.appendRight(body.start, `(${call},`).prependLeft(body.end, ')');
  }
}

/** The numbers of the functions that a browser's log reports, with repeats. */
export function functionsIn(log) {
  return [...log.matchAll(REPORT)].flatMap(([, numbers]) => numbers.trim().split(' '));
}
