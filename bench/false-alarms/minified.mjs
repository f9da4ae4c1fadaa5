import { readdirSync, readFileSync } from 'node:fs';
import { dirname, extname, join } from 'node:path';
import { transformSync } from 'esbuild';

const LOADERS = { '.js': 'js', '.css': 'css' };

/** The site with each script and style sheet in these of its folders put through a minifier. */
export function minified(site, folders = [dirname(`${site.entry}x`)]) {
  const paths = folders.flatMap((folder) =>
    readdirSync(join(site.folder, folder), { recursive: true, withFileTypes: true })
      .filter((file) => file.isFile() && LOADERS[extname(file.name)])
      .map((file) => join(file.parentPath, file.name).slice(site.folder.length + 1)),
  );
  const texts = paths.map((path) => {
    const source = readFileSync(join(site.folder, path), 'utf8');
    return [path, transformSync(source, { loader: LOADERS[extname(path)], minify: true, logLevel: 'silent' }).code];
  });
  return { ...site, texts: { ...site.texts, ...Object.fromEntries(texts) } };
}
