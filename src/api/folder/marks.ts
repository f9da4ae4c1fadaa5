import { existsSync } from 'node:fs';
import { open } from 'node:fs/promises';
import { GuiripError } from '../../model/errors.ts';
import { systemReason } from '../../store/disk.ts';

/** Leaves room for a long comment at the top of a suite. */
const HEAD_BYTES = 1_000_000;

/** In YAML or JSON, however a formatter has quoted or indented it. */
const formatKey = (kind: string): RegExp =>
  new RegExp(`(^|[{,])[ \\t]{0,8}["']?format["']?\\s*:\\s*["']?guirip-${kind}\\b`, 'm');

/** What each kind of file that guirip writes starts with. A file that only mentions guirip has none of these. */
const MARKS = {
  model: formatKey('model'),
  suite: formatKey('suite'),
  recording: formatKey('recording'),
  snapshot: formatKey('snapshot'),
  result: formatKey('result'),
  digests: formatKey('digests'),
  codeMap: formatKey('code-map'),
  progress: formatKey('progress'),
  report: /<meta name="generator" content="guirip-(report|mutation)"/,
  junit: /^<\?xml [^>]*>\s*<!-- guirip-junit -->/,
  summary: /^<!-- guirip-summary -->/,
  spec: /^\/\/ guirip-spec: /,
};

/** Throws if there is a file at the path that guirip did not write as one of this kind. */
export async function requireMark(path: string, kind: keyof typeof MARKS): Promise<void> {
  if (!existsSync(path)) return;
  const refuse = (problem: string): Error =>
    new GuiripError(
      'bad-file',
      `${path} ${problem}, and guirip will not write over it. Move it, or give another folder.`,
    );
  const head = await headOf(path).catch((error) => {
    throw refuse(`cannot be read (${systemReason(error)})`);
  });
  if (head !== '' && !MARKS[kind].test(head)) throw refuse("is not guirip's, is cut short or is not UTF-8");
}

async function headOf(path: string): Promise<string> {
  await using file = await open(path);
  const { buffer, bytesRead } = await file.read({ buffer: Buffer.alloc(HEAD_BYTES) });
  // Not strict, since the head may end inside a character.
  return new TextDecoder().decode(buffer.subarray(0, bytesRead));
}
