// Imports point one way. A folder may import itself and those of the layers before its own.
const LAYERS = [
  ['src/model'],
  ['src/store', 'src/criteria'],
  ['src/config'],
  ['src/safety'],
  ['src/page', 'src/instrument', 'oracles'],
  ['src/browser', 'src/builds', 'src/change', 'src/study'],
  ['ripper'],
  ['replayer'],
  ['src/faults', 'src/report'],
  ['src/api'],
  ['src/cli'],
];

/** These take plain data and give plain data, so their tests need no browser. */
const PURE = ['oracles', 'src/safety', 'src/criteria', 'src/study', 'src/report', 'ripper/graph', 'ripper/aim'];

const anyOf = (folders) => `^(${folders.join('|')})/`;
const rule = (name, from, to) => ({ name, severity: 'error', from, to });

module.exports = {
  forbidden: [
    ...LAYERS.flatMap((layer, index) =>
      layer.map((folder) =>
        rule(
          `imports-of-${folder.split('/').at(-1)}`,
          { path: anyOf([folder]) },
          { path: anyOf(LAYERS.slice(index).flat()), pathNot: anyOf([folder]) },
        ),
      ),
    ),
    rule('pure', { path: anyOf(PURE) }, { path: anyOf(['src/browser', 'ripper/explore', 'replayer']) }),
    // The evidence is the exception: pictures and locators need a real page.
    rule(
      'only-through-the-runner',
      { path: anyOf(['ripper', 'replayer']), pathNot: anyOf(['replayer/evidence']) },
      { path: [anyOf(['src/browser/(pool|session|chromium)']), 'node_modules/@?playwright'] },
    ),
    rule('agent-runs-in-the-page', { pathNot: '^src/page/' }, { path: '^src/page/', pathNot: 'protocol\\.ts$' }),
    rule(
      'cli-uses-only-exports',
      { path: '^src/cli/' },
      { path: '^(src|ripper|replayer|oracles)/', pathNot: '^src/(cli/|(index|light)\\.ts$)' },
    ),
    // `guirip --help` starts quickly only as long as a command imports the main entry point when it runs.
    rule(
      'cli-loads-the-library-lazily',
      { path: '^src/cli/' },
      { path: '^src/index\\.ts$', dependencyTypesNot: ['dynamic-import', 'type-only'] },
    ),
    rule('engine-behind-driver', { path: '^src/browser/(session|network|auth)/' }, { path: '^src/browser/chromium/' }),
    // The terminal's code would bring its packages into the report's bundle.
    rule(
      'report-page-needs-no-terminal',
      { path: '^src/report/html/.*\\.tsx$' },
      { path: '^src/report/terminal/', dependencyTypesNot: ['type-only'] },
    ),
    rule('nothing-imports-cli', { pathNot: '^src/cli/' }, { path: '^src/cli/' }),
    rule('no-cycles', {}, { circular: true }),
  ],
  options: {
    doNotFollow: { path: '^(node_modules|dist)/' },
    // Counts imports of types too.
    tsPreCompilationDeps: true,
    tsConfig: { fileName: 'tsconfig.json' },
  },
};
