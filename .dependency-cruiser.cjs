// Imports point one way. Every folder may import itself, the model, and what is listed here.
const MAY_IMPORT = {
  'src/model/': [],
  'src/safety/': [],
  'src/page/': ['src/safety/'],
  'src/criteria/': [],
  'oracles/': [],
  'src/browser/': ['src/page/protocol\\.ts$', 'src/safety/'],
  'ripper/': ['src/browser/', 'src/criteria/', 'src/safety/'],
  'replayer/': ['src/browser/', 'src/criteria/', 'oracles/', 'ripper/', 'src/safety/'],
  'src/faults/': ['src/browser/', 'src/criteria/', 'oracles/', 'replayer/'],
  'src/study/': ['src/criteria/'],
  'src/report/': ['src/criteria/'],
};

module.exports = {
  forbidden: [
    ...Object.entries(MAY_IMPORT).map(([folder, others]) => ({
      name: `imports-of-${folder.split('/').at(-2)}`,
      severity: 'error',
      from: { path: `^${folder}` },
      to: {
        path: '^(src|ripper|replayer|oracles)/',
        pathNot: [folder, 'src/model/', ...others].map((path) => `^${path}`),
      },
    })),
    { name: 'nothing-imports-cli', severity: 'error', from: { pathNot: '^src/cli/' }, to: { path: '^src/cli/' } },
    { name: 'no-cycles', severity: 'error', from: {}, to: { circular: true } },
  ],
  options: {
    doNotFollow: { path: '^(node_modules|dist)/' },
    // Counts imports of types too.
    tsPreCompilationDeps: true,
    tsConfig: { fileName: 'tsconfig.json' },
  },
};
