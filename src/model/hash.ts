/** Eight hex digits of FNV-1a. Synchronous and the same in Node and in a page; not for secrets. */
export function shortHash(data: string | ArrayLike<number>): string {
  let hash = 0x811c9dc5;
  for (let index = 0; index < data.length; index++) {
    hash = Math.imul(hash ^ (typeof data === 'string' ? data.charCodeAt(index) : (data[index] ?? 0)), 0x01000193);
    hash ^= hash >>> 15;
  }
  return (hash >>> 0).toString(16).padStart(8, '0');
}
