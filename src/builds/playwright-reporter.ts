import { writeFileSync } from 'node:fs';
import type { FullConfig, Reporter } from '@playwright/test/reporter';

/** Writes out a Playwright config as the project's own Playwright has loaded it. */
export default class ConfigReporter implements Reporter {
  onBegin({ webServer, projects, configFile }: FullConfig): void {
    const use = (projects.find(({ use }) => use.storageState) ?? projects[0])?.use;
    writeFileSync(process.env.GUIRIP_PLAYWRIGHT_CONFIG ?? '', JSON.stringify({ webServer, use, configFile }));
  }
}
