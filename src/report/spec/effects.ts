import { countUp } from '../../model/collections.ts';
import type { Expectation, Upload, Wording } from '../../model/transcript.ts';
import { addressPattern, type OfState } from './assertions.ts';
import { matching, objectLiteral, patternLiteral, stringLiteral, wordingLiteral } from './literals.ts';

/** How long a spec watches for what must not happen. */
const WATCH_MS = 3000;

/** Statements around a step: one must listen before it to hear what it does. */
export interface Bracket {
  before: string[];
  after: string[];
}

/** Writes the expectations of one test about what happens, where the others are about what shows. */
export class EffectWriter {
  private readonly variables = new Map<string, number>();

  bracket(expectation: Exclude<Expectation, OfState>, page: string): Bracket {
    if (expectation.of === 'no crash') return this.noCrash(expectation, page);
    const { role, name } = expectation;
    if (expectation.of === 'no effect') {
      const { beyond } = expectation;
      const seen = beyond > 0 ? this.variable('seen') : undefined;
      const { before, after } = this.never(role, waitFor(page, role, name, WATCH_MS, seen && `++${seen} > ${beyond}`));
      return { before: [...(seen ? [`let ${seen} = 0;`] : []), ...before], after };
    }
    const variable = this.variable(role);
    const { text } = expectation;
    return {
      before: [`const ${variable} = ${waitFor(page, role, name)};`],
      after: [text ? contentAssertion(role, `(await ${variable})`, text) : `await ${variable};`],
    };
  }

  reply(request: Wording, page: string): Bracket {
    const variable = this.variable('reply');
    return {
      before: [`const ${variable} = ${page}.waitForEvent('requestfinished', (request) => ${isRequest(request)});`],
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

  private noCrash({ kind, message }: Extract<Expectation, { of: 'no crash' }>, page: string): Bracket {
    if (kind === 'hang' || kind === 'page crash')
      return {
        before: [],
        after: [`await expect(${page}.evaluate(() => new Promise(requestAnimationFrame))).resolves.toBeDefined();`],
      };
    const [event, predicate] =
      kind === 'server error'
        ? ['response', '(response) => response.status() >= 500']
        : ['pageerror', message && `(error) => ${patternLiteral(message, { start: false })}.test(error.message)`];
    return this.never('error', `${page}.waitForEvent('${event}', ${objectLiteral({ predicate, timeout: WATCH_MS })})`);
  }

  private never(what: string, waiting: string): Bracket {
    const variable = this.variable(what);
    return {
      before: [`const ${variable} = ${waiting}.then(() => true, () => false);`],
      after: [`expect(await ${variable}, ${stringLiteral(`an unexpected ${what}`)}).toBe(false);`],
    };
  }

  private variable(role: string): string {
    const name = role === 'page' ? 'opened' : (role.split(' ').at(-1) ?? '');
    const earlier = countUp(this.variables, name);
    return earlier > 0 ? `${name}${earlier + 1}` : name;
  }
}

function waitFor(page: string, role: string, name: Wording, timeout?: number, andAlso?: string): string {
  if (role === 'brief message')
    return `${page}.getByText(${wordingLiteral(name)}).first().waitFor(${objectLiteral({ timeout })})`;
  if (role === 'page') return `${page}.waitForEvent('popup', ${objectLiteral({ timeout })})`;
  const event = role === 'native dialog' ? 'dialog' : role;
  const own =
    event === 'request'
      ? isRequest(name)
      : matching(event === 'dialog' ? 'dialog.type()' : 'download.suggestedFilename()', name);
  const predicate = `(${event}) => ${[own, andAlso].filter(Boolean).join(' && ')}`;
  return `${page}.waitForEvent('${event}', ${timeout ? objectLiteral({ predicate, timeout }) : predicate})`;
}

/** A request's name is its method and its address. */
function isRequest([first = '', ...rest]: Wording): string {
  const [method = '', ...address] = first.split(' ');
  const isAt = `${addressPattern([address.join(' '), ...rest])}.test(request.url())`;
  return address.length > 0 ? `request.method() === ${stringLiteral(method)} && ${isAt}` : isAt;
}

function contentAssertion(role: string, effect: string, text: Wording): string {
  const [first = ''] = text;
  const is = (subject: string): string =>
    `expect(${subject}).${text.length > 1 ? 'toMatch' : 'toBe'}(${wordingLiteral(text)});`;
  if (role === 'native dialog') return is(`${effect}.message()`);
  if (role === 'download') {
    const bytes = `Buffer.concat(await (await ${effect}.createReadStream()).toArray())`;
    const size = /^(\d+) bytes, hash \w+$/.exec(first)?.[1];
    return size ? `expect(${bytes}.length).toBe(${size});` : is(`${bytes}.toString()`);
  }
  const body = `${effect}.postData() ?? ''`;
  if (/^[\w.[\]-]+=/.test(first)) return is(`decodeURIComponent((${body}).replaceAll('+', ' '))`);
  // A multipart body is held without its boundary.
  return first.startsWith('--\r\n') ? is(`(${body}).replace(/^--[\\w-]+?(--)?(?=\\r)/gm, '--$1')`) : is(body);
}
