import type { Located } from '../../model/spec-plan.ts';
import { printable } from '../words.ts';

/** The variables that hold a test's open windows. */
export class WindowNames {
  private readonly open = ['page'];
  private popups = 0;

  get count(): number {
    return this.open.length;
  }

  get newest(): string {
    return this.of(this.count - 1);
  }

  of(window: number): string {
    return this.open[window] ?? 'page';
  }

  locator({ window, source }: Located): string {
    return `${this.of(window)}.${printable(source)}`;
  }

  add(): string {
    this.open.push(`popup${this.popups++ > 0 ? this.popups : ''}`);
    return this.newest;
  }

  keep(count: number): void {
    this.open.splice(count);
  }
}
