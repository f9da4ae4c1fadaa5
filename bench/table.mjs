export const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

export async function secondsOf(run) {
  const start = performance.now();
  await run();
  return (performance.now() - start) / 1000;
}

export function print(columns, rows) {
  console.log(`${[columns, columns.map(() => '---'), ...rows].map((row) => `| ${row.join(' | ')} |`).join('\n')}\n`);
}
