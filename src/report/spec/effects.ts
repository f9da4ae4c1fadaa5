import { countUp } from '../../model/collections.ts';
import type { Wording } from '../../model/patterns.ts';
import { requestPattern, textOrPattern, wordingPattern } from '../../model/patterns.ts';
import type { ExpectationOf, OfEffect, Upload } from '../../model/spec-plan.ts';
import type { Crash } from '../../model/state.ts';
import { literal, matching, objectLiteral, stringLiteral } from './literals.ts';

/** How long a spec watches for what must not happen. */
const WATCH_MS = 3000;

/** A long poll may never answer, and must not fail a spec that only wants the page to be done. */
const REPLY_MS = 10_000;

/** A stream has no end, and Chromium reports none for an uncached body that the page does not read. */
const BODY_MS = 1000;

/** Statements around a step: one must listen before it to hear what it does. */
export interface Bracket {
  before: string[];
  after: string[];
}

/** How a spec hears of something. `test` is a condition on a variable that is called as the `event` is. */
interface Listening {
  emitter: string;
  event: string;
  test?: string;
}

type EventRole = Exclude<ExpectationOf<'no effect'>['role'], 'brief message'>;

const LISTENING: Record<EventRole, (page: string, name: Wording) => Listening> = {
  request: (page, name) => ({ emitter: `${page}.context()`, event: 'request', test: isCall(name) }),
  'native dialog': (page, name) => ({ emitter: page, event: 'dialog', test: matching('dialog.type()', name) }),
  download: (page, name) => ({
    emitter: page,
    event: 'download',
    test: matching('download.suggestedFilename()', name),
  }),
  page: (page) => ({ emitter: page, event: 'popup' }),
};

/** A page that hangs or crashes sends no event to rely on. */
const CRASH_EVENTS: Record<Crash['kind'], ((message?: Wording) => Omit<Listening, 'emitter'>) | undefined> = {
  exception: (message) => ({
    event: 'weberror',
    test: message && `${literal(wordingPattern(message, { start: false }))}.test(weberror.error().message)`,
  }),
  'server error': (request) => ({
    event: 'response',
    test: ['response.status() >= 500', ...(request ? [isRequest(request, 'response.request()')] : [])].join(' && '),
  }),
  hang: undefined,
  'page crash': undefined,
};

/** Writes one test's expectations about effects, such as requests, dialogs and crashes. */
export class EffectWriter {
  private readonly variables = new Map<string, number>();

  bracket(expectation: OfEffect, page: string): Bracket {
    if (expectation.of === 'no crash') return this.noCrash(expectation, page);
    const isWanted = expectation.of === 'effect';
    const { setUp, waiting } = this.listen(expectation, page, isWanted ? undefined : 0);
    if (!isWanted) {
      const { before, after } = this.never(expectation.role, waiting);
      return { before: [...setUp, ...before], after };
    }
    const variable = this.variable(expectation.role);
    return {
      before: [...setUp, `const ${variable} = ${waiting};`],
      after: [contentAssertion(expectation, `(await ${variable})`) ?? `await ${variable};`],
    };
  }

  reply(request: Wording, page: string): Bracket {
    const variable = this.variable('reply');
    const waiting = waitFor(
      { emitter: page, event: 'response', test: isCall(request, 'response.request()') },
      REPLY_MS,
    );
    const ending = `(response) => Promise.race([response.finished(), page.waitForTimeout(${BODY_MS})])`;
    return {
      before: [`const ${variable} = ${waiting}.then(${ending}).catch(() => null);`],
      after: [`await ${variable};`],
    };
  }

  upload({ name, type, bytes }: Upload, page: string): Bracket {
    const variable = this.variable('chooser');
    const content = type.match(/png|jpeg/) ? `'${btoa(bytes)}', 'base64'` : stringLiteral(bytes);
    const file = objectLiteral({
      name: stringLiteral(name),
      mimeType: stringLiteral(type),
      buffer: `Buffer.from(${content})`,
    });
    return {
      before: [`const ${variable} = ${page}.waitForEvent('filechooser');`],
      after: [`await (await ${variable}).setFiles(${file});`],
    };
  }

  private listen(
    expectation: ExpectationOf<'effect' | 'no effect'>,
    page: string,
    timeout?: number,
  ): { setUp: string[]; waiting: string } {
    const { role, name, beyond = 0 } = expectation;
    if (role === 'brief message') {
      const shows = (words: Wording): string =>
        `${page}.getByText(${literal(textOrPattern(words))}, { exact: true }).first().waitFor(${objectLiteral({ timeout })})`;
      const earlier = expectation.of === 'effect' ? expectation.follows : undefined;
      return { setUp: [], waiting: earlier ? `${shows(earlier)}.then(() => ${shows(name)})` : shows(name) };
    }
    const listening = LISTENING[role](page, name);
    if (beyond === 0) return { setUp: [], waiting: waitFor(listening, timeout) };
    const seen = this.variable('seen');
    const test = [listening.test, `++${seen} > ${beyond}`].filter(Boolean).join(' && ');
    return { setUp: [`let ${seen} = 0;`], waiting: waitFor({ ...listening, test }, timeout) };
  }

  private noCrash({ kind, message }: ExpectationOf<'no crash'>, page: string): Bracket {
    const listening = CRASH_EVENTS[kind]?.(message);
    if (listening) return this.never('error', waitFor({ emitter: `${page}.context()`, ...listening }, 0));
    const answers = `await expect.poll(() => ${page}.evaluate(() => 'The page answers')).toBeTruthy();`;
    return { before: [], after: [`await page.waitForTimeout(${WATCH_MS});`, answers] };
  }

  /** The watch begins to run out only after the step, however long that takes. */
  private never(what: string, waiting: string): Bracket {
    const variable = this.variable(what);
    const heard = `await Promise.race([${variable}, page.waitForTimeout(${WATCH_MS})])`;
    return {
      before: [`const ${variable} = ${waiting}.then(() => true, () => false);`],
      after: [`expect(${heard}, ${stringLiteral(`an unexpected ${what}`)}).toBeFalsy();`],
    };
  }

  private variable(role: string): string {
    const name = role === 'page' ? 'opened' : (role.split(' ').at(-1) ?? '');
    const earlier = countUp(this.variables, name);
    return earlier > 0 ? `${name}${earlier + 1}` : name;
  }
}

function waitFor({ emitter, event, test }: Listening, timeout?: number): string {
  const predicate = test && `(${event}) => ${test}`;
  const options = timeout === undefined ? predicate : objectLiteral({ predicate, timeout });
  return `${emitter}.waitForEvent('${event}'${options ? `, ${options}` : ''})`;
}

function isRequest(name: Wording, request: string): string {
  const { method, address } = requestPattern(name);
  const isAt = `${literal(address)}.test(${request}.url())`;
  return method ? `${request}.method() === ${stringLiteral(method)} && ${isAt}` : isAt;
}

/** Getting a page or an image is no effect, although its address may be a call's. */
function isCall(name: Wording, request = 'request'): string {
  const isPosted = ![undefined, 'GET'].includes(requestPattern(name).method);
  return isRequest(name, request) + (isPosted ? '' : ` && /fetch|xhr|ping/.test(${request}.resourceType())`);
}

function contentAssertion({ role, text, tail }: ExpectationOf<'effect'>, effect: string): string | undefined {
  if (!text) return undefined;
  const [first = ''] = text;
  const is = (subject: string): string =>
    tail
      ? `expect(shortHash((${subject}).slice(${tail.from}))).toBe(${stringLiteral(tail.hash)});`
      : `expect(${subject}).${text.length > 1 ? 'toMatch' : 'toBe'}(${literal(textOrPattern(text))});`;
  if (role === 'native dialog') return is(`${effect}.message()`);
  const bytes =
    role === 'download'
      ? `Buffer.concat(await (await ${effect}.createReadStream()).toArray())`
      : `${effect}.postDataBuffer() ?? ''`;
  const hash = /^\d+ bytes, hash (\w+)$/.exec(first)?.[1];
  if (hash) return `expect(shortHash(${bytes})).toBe(${stringLiteral(hash)});`;
  if (role === 'download') return is(`${bytes}.toString()`);
  const body = `${effect}.postData() ?? ''`;
  if (/^[\w.[\]-]+=/.test(first)) return is(`decodeURIComponent((${body}).replaceAll('+', ' '))`);
  // A multipart body is held without its boundary.
  return first.startsWith('--\r\n') ? is(`(${body}).replace(/^--[\\w-]+?(--)?(?=\\r)/gm, '--$1')`) : is(body);
}
