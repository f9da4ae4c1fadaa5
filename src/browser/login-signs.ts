import { saysLogin } from '../safety/words.ts';
import type { View } from './view.ts';

const NAMED_CONTROLS = new Set(['button', 'link', 'textbox', 'menuitem', 'heading']);

/** One password field, and words to go with it. Two would make or change a password. */
export function isLoginPage({ passwordFields, observation }: View): boolean {
  return passwordFields === 1 && observation.state.some(({ role, name = '' }) => role !== 'link' && saysLogin(name));
}

function controlsOf({ observation }: View): string[] {
  return observation.state.filter(({ role }) => NAMED_CONTROLS.has(role)).map(({ id }) => id);
}

/** Tells a page that is logged in from one that is not, by how the start page looks either way. */
export class LoginSigns {
  private readonly onlyInside: Set<string>;
  private readonly onlyOutside: Set<string>;

  constructor(
    private readonly outside: View,
    private readonly inside: View,
  ) {
    const [out, within] = [new Set(controlsOf(outside)), new Set(controlsOf(inside))];
    this.onlyInside = new Set([...within].filter((id) => !out.has(id)));
    this.onlyOutside = new Set([...out].filter((id) => !within.has(id)));
  }

  /** Whether the start page itself shows the login. */
  get areClear(): boolean {
    return this.onlyInside.size > 0;
  }

  get loginFailed(): boolean {
    const { inside, outside } = this;
    return (
      isLoginPage(inside) ||
      (!this.areClear && (inside.denied === true || (outside.denied !== true && controlsOf(inside).some(saysLogin))))
    );
  }

  seemsLoggedOut(view: View): boolean {
    // Some apps get a 401 for an optional part on every load.
    if (isLoginPage(view) || (view.denied && !this.inside.denied)) return true;
    const controls = controlsOf(view);
    const outside = controls.filter((id) => this.onlyOutside.has(id));
    return outside.some(saysLogin) && outside.length > controls.filter((id) => this.onlyInside.has(id)).length;
  }

  seemsLoggedIn(start: View): boolean {
    return (
      !this.seemsLoggedOut(start) &&
      controlsOf(start).filter((id) => this.onlyInside.has(id)).length > this.onlyInside.size / 2
    );
  }
}
