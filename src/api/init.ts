import { writeFile } from 'node:fs/promises';
import { dirname, resolve } from 'node:path';
import { stringify } from 'yaml';
import { Project } from '../builds/detect.ts';
import { fromPlaywright } from '../builds/playwright-config.ts';
import { defaultConfigIn } from '../config/default-file.ts';
import { GuiripError } from '../model/errors.ts';
import { systemReason } from '../store/disk.ts';
import { DEFAULT_CONFIG } from '../store/paths.ts';

const HEAD = `# yaml-language-server: $schema=./node_modules/guirip/dist/config.schema.json
`;

const NO_SERVER = `## How "guirip check" builds and starts the app. Each build gets a $PORT of its own.
# webServer:
#   install: npm ci
#   build: npm run build
#   command: npm start -- --port $PORT
`;

const OPTIONAL = `## Take the # off what you need.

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

export async function init(
  path = defaultConfigIn('.') ?? DEFAULT_CONFIG,
  onNote?: (message: string) => void,
): Promise<string> {
  const folder = resolve(dirname(path));
  const playwright = await fromPlaywright(folder);
  const project = await Project.in(resolve(folder, playwright.webServer?.cwd ?? ''));
  const webServer = project?.webServer(playwright.webServer) ?? playwright.webServer;
  const found = { ...(webServer && { webServer }), ...playwright.settings };
  const settings = Object.keys(found).length > 0 ? stringify(found, { lineWidth: 0 }) : '';
  const text = [HEAD, settings, webServer ? '' : NO_SERVER, OPTIONAL].filter(Boolean).join('\n');
  await writeFile(path, text, { flag: 'wx' }).catch((error) => {
    throw new GuiripError(
      'bad-file',
      `${path} was not written (${systemReason(error)}). Edit that file, or name another with --config.`,
    );
  });
  for (const note of playwright.notes) onNote?.(note);
  onNote?.(
    webServer
      ? `"guirip check" will start the app with "${webServer.command}".`
      : 'To run "guirip check" with no arguments, fill in "webServer".',
  );
  return path;
}
