import { Comparer } from '../../src/change/comparer.ts';

const KINDS = { js: 'script', css: 'style', html: 'document', map: 'map' };

/** Compares two builds, each given as the texts of its files, or as the text of its one script. */
export async function compared(golden, candidate) {
  const comparer = new Comparer();
  for (const [side, build] of Object.entries({ golden, candidate })) {
    const files = Object.entries(typeof build === 'string' ? { 'app.js': build } : build);
    comparer.add(
      side,
      files.map(([path, text]) => ({
        url: `http://${side}.test:81/${path}`,
        kind: KINDS[path.split('.').at(-1)],
        text,
      })),
    );
  }
  const changeSet = await comparer.compare();
  return { ...changeSet, names: changeSet.changes.map(({ name }) => name ?? 'top level') };
}
