import type { View } from '../../model/view.ts';
import { saysLogin } from '../../safety/words.ts';

const NAMED_CONTROLS = new Set(['button', 'link', 'textbox', 'menuitem', 'heading']);
const INPUTS = new Set(['button', 'textbox', 'checkbox', 'radio', 'combobox', 'switch', 'tab']);
/** A page with more than these, links aside, is an app that has a login box. */
const MOST_ON_LOGIN_PAGE = { inputs: 10, fields: 4 };

function idsOf({ observation }: View, roles: ReadonlySet<string>): string[] {
  return observation.state.filter(({ role }) => roles.has(role)).map(({ id }) => id);
}

function fieldsOf(view: View): string[] {
  return idsOf(view, new Set(['textbox']));
}

export function isSmallForm(view: View): boolean {
  const { inputs, fields } = MOST_ON_LOGIN_PAGE;
  return idsOf(view, INPUTS).length <= inputs && fieldsOf(view).length <= fields;
}

function speaksOfLogin({ observation }: View): boolean {
  return observation.state.some(({ role, name = '' }) => role !== 'link' && saysLogin(name));
}

/** One password field, and words to go with it. Two would make or change a password. */
export function isLoginPage(view: View): boolean {
  return view.passwordFields === 1 && speaksOfLogin(view);
}

/** Whether a start page is there to ask who the user is, on this page or the next. */
export function isLoginWall(start: View): boolean {
  const signs = [start.isElsewhere, speaksOfLogin(start)].filter(Boolean).length;
  // An address alone may as well be asked for a newsletter.
  return isSmallForm(start) && (start.passwordFields === 1 ? signs > 0 : start.asksWho === true && signs === 2);
}

/** Whether the app turns strangers away at this start page, to a form or to a choice of sign-on sites. */
function turnsAway(outside: View): boolean {
  const { isElsewhere, asksWho, passwordFields } = outside;
  return (
    isSmallForm(outside) &&
    ((isElsewhere === true && fieldsOf(outside).length > 0) ||
      asksWho === true ||
      passwordFields === 1 ||
      speaksOfLogin(outside))
  );
}

/** A page is known again by its address and its fields. One with no field goes by all its controls. */
export function isSamePage(known: View, view: View): boolean {
  const pathOf = ({ observation }: View): string | undefined => observation.state[0]?.url?.split('?')[0];
  const marks = fieldsOf(known).length > 0 ? fieldsOf(known) : idsOf(known, NAMED_CONTROLS);
  const shown = new Set(idsOf(view, NAMED_CONTROLS));
  return pathOf(known) === pathOf(view) && marks.length > 0 && marks.every((id) => shown.has(id));
}

/** Tells a page that is logged in from one that is not, by what the app shows to a stranger and to a member. */
export class LoginSigns {
  private readonly onlyInside: Set<string>;
  private readonly onlyOutside: Set<string>;
  private readonly loginPages: View[];

  /** `filledIn` has the pages on which the login's steps typed. Without it, no page is taken for one by its form. */
  constructor(
    private readonly outside: View,
    private readonly inside: View,
    filledIn?: readonly View[],
  ) {
    const [out, within] = [new Set(idsOf(outside, NAMED_CONTROLS)), new Set(idsOf(inside, NAMED_CONTROLS))];
    this.onlyInside = new Set([...within].filter((id) => !out.has(id)));
    this.onlyOutside = new Set([...out].filter((id) => !within.has(id)));
    // A page that members see too is no login page, unless all that they get more is a notice.
    const headings = new Set(idsOf(inside, new Set(['heading'])));
    const isAlike = this.onlyOutside.size === 0 && [...this.onlyInside].every((id) => headings.has(id));
    const isOwnToStrangers = isAlike || !isSamePage(outside, inside);
    const walls = turnsAway(outside) && isOwnToStrangers ? [outside] : [];
    this.loginPages = filledIn ? [...walls, ...filledIn] : [];
  }

  /** Whether the start page itself shows the login. */
  get areClear(): boolean {
    return this.onlyInside.size > 0;
  }

  get loginFailed(): boolean {
    const { inside, outside } = this;
    const offersLogin = outside.denied !== true && idsOf(inside, NAMED_CONTROLS).some(saysLogin);
    return this.asksForLogin(inside) || (!this.areClear && (inside.denied === true || offersLogin));
  }

  seemsLoggedOut(view: View): boolean {
    // Some apps get a 401 for an optional part on every load.
    if (this.asksForLogin(view) || (view.denied && !this.inside.denied)) return true;
    const controls = idsOf(view, NAMED_CONTROLS);
    const outside = controls.filter((id) => this.onlyOutside.has(id));
    return outside.some(saysLogin) && outside.length > controls.filter((id) => this.onlyInside.has(id)).length;
  }

  seemsLoggedIn(start: View): boolean {
    const known = idsOf(start, NAMED_CONTROLS).filter((id) => this.onlyInside.has(id));
    return !this.seemsLoggedOut(start) && known.length > this.onlyInside.size / 2;
  }

  private asksForLogin(view: View): boolean {
    return isLoginPage(view) || this.loginPages.some((page) => isSamePage(page, view));
  }
}
