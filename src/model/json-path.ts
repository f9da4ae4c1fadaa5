const PART = /\.([^.[\]*]+)|\[(-?\d+)\]|\["([^"]*)"\]|\['([^']*)'\]/g;

/** The keys of a path such as `$.orders[-1]["net total"]`. Gives nothing for a text that is no such path. */
export function keysOfJsonPath(path: string): string[] | undefined {
  const parts = path.trim().replace(/^\$(?=[.[]|$)|^\.(?=\[|$)/, '');
  const dotted = /^([.[]|$)/.test(parts) ? parts : `.${parts}`;
  if (path.trim() === '' || dotted.replace(PART, '') !== '') return undefined;
  return Array.from(dotted.matchAll(PART), (match) => match.slice(1).join(''));
}
