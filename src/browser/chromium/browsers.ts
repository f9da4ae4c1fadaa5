import type { Browser } from '@playwright/test';
import { GuiripError } from '../../model/errors.ts';
import { playwright } from '../playwright.ts';
import { launchBrowser } from './launch.ts';
import { launchArguments } from './launch-arguments.ts';

const CONNECT_WITHIN_MS = 30_000;

export interface BrowserOptions {
  headed?: boolean;
  /** The addresses of Playwright servers. With any, no browser is started here. */
  connect?: readonly string[];
}

interface Server {
  url: string;
  browsers: number;
  hasAnswered: boolean;
}

/** Gives each worker a browser of its own: here, or on the live server that has fewest. */
export class Browsers {
  private servers: Server[];

  constructor(private readonly options: BrowserOptions) {
    this.servers = (options.connect ?? []).map((url) => ({ url, browsers: 0, hasAnswered: false }));
    const stranger = this.servers.find(({ url }) => !/^wss?:$/.test(URL.parse(url)?.protocol ?? ''));
    if (stranger)
      throw new GuiripError('bad-option', 'A server to connect to needs an address that starts with ws://.');
  }

  get areHeaded(): boolean {
    return this.options.headed === true;
  }

  async open(): Promise<Browser> {
    const args = await launchArguments();
    if (!this.options.connect?.length) return launchBrowser(this.areHeaded, args);
    for (;;) {
      const [server] = this.servers.toSorted((a, b) => a.browsers - b.browsers);
      if (!server)
        throw new GuiripError(
          'no-browser',
          'All Playwright servers are gone. Start one, and run the same command again.',
        );
      const browser = await this.openOn(server, args);
      if (browser) return browser;
    }
  }

  /** A server that has died is dropped. One that never answered is more likely a slip, and ends the run. */
  private async openOn(server: Server, args: string[]): Promise<Browser | undefined> {
    const launch = { headless: !this.areHeaded, args, executablePath: process.env.GUIRIP_BROWSER };
    const headers = { 'x-playwright-launch-options': JSON.stringify(launch) };
    server.browsers++;
    try {
      // The server's browser reaches this machine's loopback, and so the folders that are served here.
      const browser = await playwright().chromium.connect(server.url, {
        headers,
        exposeNetwork: '<loopback>',
        timeout: CONNECT_WITHIN_MS,
      });
      server.hasAnswered = true;
      return browser.on('disconnected', () => server.browsers--);
    } catch (error) {
      if (!server.hasAnswered) throw unreachable(server.url, error);
      this.servers = this.servers.filter((other) => other !== server);
      return undefined;
    }
  }
}

/** A server's path or query is often its only password. */
function unreachable(url: string, error: unknown): GuiripError {
  const { origin } = new URL(url);
  const [cause = ''] = String((error as Error).message)
    .replace('browserType.connect: ', '')
    .replace(/wss?:\/\/\S+/g, origin)
    .split('\n');
  return new GuiripError(
    'no-browser',
    `The Playwright server ${origin} gave no browser (${cause}). Start it with "npx playwright run-server --unsafe", in the version that guirip uses.`,
  );
}
