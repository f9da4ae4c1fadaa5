import { parseEnv } from 'node:util';
import type { WebServer } from '../config/web-server.ts';
import { isSecretName, Secrets } from '../safety/secrets.ts';

/** The secrets among the variables that the builds get. */
export class BuildSecrets {
  /** Those that are hidden where the app shows them. A password such as "password" is one of its own words too. */
  readonly values: string[];
  /** For what a command has printed. It hides every long value of the `.env` files, whatever its name. */
  readonly hide: (text: string) => string;

  constructor(envFiles: Record<string, string>, servers: readonly WebServer[]) {
    const inFiles = Object.values(envFiles).map((text) => parseEnv(text) as NodeJS.ProcessEnv);
    const own = [...inFiles, ...servers.map(({ env = {} }) => env)].flatMap(secretsAmong);
    const secrets = new Secrets();
    for (const line of linesOf([...own, ...secretsAmong(process.env)])) secrets.addPassword(line);
    for (const line of linesOf(inFiles.flatMap(Object.values))) secrets.add(line);
    this.values = linesOf(own).filter((value) => /[^a-z]/i.test(value));
    this.hide = secrets.hide;
  }
}

function secretsAmong(variables: NodeJS.ProcessEnv): string[] {
  return Object.entries(variables).flatMap(([name, value = '']) =>
    name !== 'PWD' && (isSecretName(name) || /_KEY$/i.test(name)) ? value : (URL.parse(value)?.password ?? []),
  );
}

/** A private key has several, and a message shows them apart. */
function linesOf(values: readonly string[]): string[] {
  return values.flatMap((value) => value.split(/[\r\n]+/)).filter(Boolean);
}
