import type { Step } from '../../model/action.ts';
import type { TestWatch, WidgetFinder } from '../runner.ts';
import { BrowserSession } from '../session/session.ts';

/** A session whose steps a watch may hold back, and whose observations it may add to. */
export class WatchedSession extends BrowserSession {
  watch: TestWatch | undefined;

  override async take(step: Step, locate?: WidgetFinder): Promise<boolean> {
    if (!this.watch || this.ended) return super.take(step, locate);
    const view = await this.watch.step([...this.steps, step], async () =>
      (await super.take(step, locate)) ? this.view : undefined,
    );
    if (!view) return false;
    this.view = view;
    this.views.splice(-1, 1, view);
    return true;
  }
}
