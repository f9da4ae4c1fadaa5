/** A text as the parts that stay the same from run to run. Anything may stand between two of them. */
export type Wording = string[];

/** A pattern that holds the wording, to its `start` and its `end` unless those are false. */
export function wordingPattern(wording: Wording, { start = true, end = true } = {}): RegExp {
  const parts = wording.map((part) => part.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&'));
  const source = `${start ? '^' : ''}${parts.join('.*')}${end ? '$' : ''}`.replace(
    /^\^\.\*(?=.)|(?<=[^\\])\.\*\$$/g,
    '',
  );
  return new RegExp(source || '.*', wording.length > 1 ? 's' : '');
}

/** A string where the wording is whole, else a pattern. */
export function textOrPattern(wording: Wording): string | RegExp {
  const [only, second] = wording;
  return only !== undefined && second === undefined ? only : wordingPattern(wording);
}

/** Matches an address by its end, whatever the build's host, prefix and start page. */
export function addressPattern([first = '', ...rest]: Wording): RegExp {
  if (first === '/' && rest.length === 0) return /^[^?#]*$/;
  return wordingPattern([first.replace(/^\/(?=[?#])/, ''), ...rest], { start: false });
}

/** A request's name is its method and its address. A mask may have taken the method. */
export function requestPattern([first = '', ...rest]: Wording): { method?: string; address: RegExp } {
  const [method, ...address] = first.split(' ');
  return { method: address.length > 0 ? method : undefined, address: addressPattern([address.join(' '), ...rest]) };
}

/** guirip holds addresses relative to the start page, `/`. This says them relative to `baseURL`. */
export function fromBase(address: string): string {
  return /^\/([?#]|$)/.test(address) ? address.slice(1) : address.replace(/^\//, './');
}
