const escaped = (text, signs) => String(text).replace(signs, (sign) => encodeURIComponent(sign));

function command(level, properties, message) {
  const list = Object.entries(properties).map(([name, value]) => `${name}=${escaped(value, /[%\r\n:,]/g)}`);
  return `::${level} ${list.join()}::${escaped(message, /[%\r\n]/g)}`;
}

/** A source map names a file from the app's folder, or with the bundler's own prefix. */
function placeOf({ file, line = 1 }, files) {
  const [only, other] = files.filter((one) => `/${one}`.endsWith(`/${file}`) || `/${file}`.endsWith(`/${one}`));
  return only !== undefined && other === undefined ? { file: only, line } : undefined;
}

/** Workflow commands: each finding on the changed code that its steps run, and a warning on the changes that never ran. */
export function annotations({ findings, changes = [] }, files) {
  const found = findings.map(({ id, title, summary, steps, isMinor, changedCode = [] }) => {
    const place = changedCode.map((change) => placeOf(change, files)).find(Boolean);
    const lines = [title ?? summary, ...steps.map(({ label }, index) => `${index + 1}. ${label}`)];
    return command(isMinor ? 'warning' : 'error', { ...place, title: `guirip finding ${id}` }, lines.join('\n'));
  });
  const unrun = changes.flatMap((change) => {
    const place = !change.ran && placeOf(change, files);
    return place ? command('warning', { ...place, title: 'guirip' }, 'No test ran this change.') : [];
  });
  return [...found, ...unrun];
}
