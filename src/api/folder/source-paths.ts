import { existsSync, statSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';

/** Where frameworks keep the files that they serve as they are. */
const SERVED_FOLDERS = ['public', 'static'];

/** A served or source-mapped file's path from the working folder, which is how coverage tools find it. It stays as it is if it is not there. */
export function sourcePathOf(file: string, target = ''): string {
  const folder = existsSync(target) ? [statSync(target).isDirectory() ? target : dirname(target)] : [];
  const parts = file.split('/');
  // A bundler puts its own name, or the way out of its folder, before a source's path.
  const endings = parts
    .map((_, index) => parts.slice(index).join('/'))
    .filter((ending) => ending === file || ending.includes('/'));
  const paths = [...folder.map((one) => join(one, file)), ...endings, ...SERVED_FOLDERS.map((one) => join(one, file))];
  return relative('.', paths.find(existsSync) ?? file);
}
