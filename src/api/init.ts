import { writeFile } from 'node:fs/promises';
import { defaultConfigIn } from '../config/default-file.ts';
import { GuiripError } from '../model/errors.ts';
import { systemReason } from '../store/disk.ts';
import { DEFAULT_CONFIG } from '../store/paths.ts';

const TEMPLATE = `# yaml-language-server: $schema=./node_modules/guirip/dist/config.schema.json
# Every key is optional. Take the # off what you need.

## Time for the whole command.
# budget: 5m

## Logs in once for each build. Fields and buttons go by their labels.
# login:
#   steps:
#     - goto: /login
#     - fill:
#         Email: tester@example.com
#         Password: \${APP_PASSWORD}
#     - click: Log in

## Restores the server's data after a test has written. $GUIRIP_TARGET is the build's URL.
# reset: ./scripts/restore-database.sh

## Pages that nothing links to.
# entries: [/reports]

## What must never be done.
# exclude: [Send invoice]

## What is not compared.
# compare:
#   ignoreRegions: ['#weather']
`;

/** Writes a short, commented config where there is none. Gives its path. */
export async function init(path = defaultConfigIn('.') ?? DEFAULT_CONFIG): Promise<string> {
  await writeFile(path, TEMPLATE, { flag: 'wx' }).catch((error) => {
    throw new GuiripError(
      'bad-file',
      `${path} was not written (${systemReason(error)}). Edit that file, or name another with --config.`,
    );
  });
  return path;
}
