const LOGOUT_ADDRESS =
  /(^|[^a-z])((log|sign)[_-]?(out|off)|end[_-]?session|sessions?\/(destroy|end|delete)|abmelden|deconnexion|cerrar[_-]?sesion|uitloggen)($|[^a-z])/i;
const SESSION_RESOURCE = /\/(sessions?|auth|login|tokens?)(\/current)?\/?$/i;

export const HARMS_ACCOUNT =
  'it would delete the account or change its password; name it under "allowEvents" in the config to test it';
export const LOGS_OUT = 'it would log out';
export const MAY_BE_EXCLUDED = 'a name under "exclude" in the config may mean it';
export const OUT_OF_SCOPE = 'it is of another origin; add that to "scope.origins" in the config to test it';
export const LEAVES_SCOPE = "it leaves the target's origin";

/** Whether a request would end the login, whatever the widget that sent it is called. */
export function isLogoutRequest(method: string, { pathname, search }: URL): boolean {
  return LOGOUT_ADDRESS.test(pathname + search) || (method === 'DELETE' && SESSION_RESOURCE.test(pathname));
}
