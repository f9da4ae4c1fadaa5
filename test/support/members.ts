import { randomUUID } from 'node:crypto';
import { text } from 'node:stream/consumers';

export const PASSWORD = 'plum&Anchor 7';
export const LOGIN = { steps: [{ fill: { Name: 'member', Password: PASSWORD } }, { click: 'Sign in' }] };

const FORM = `<!doctype html><h1>Sign in</h1><form method="post" action="/login">
  <label>Name <input name="name"></label><label>Password <input type="password" name="p"></label><button>Sign in</button></form>`;

/** Routes for a site that shows `html` to members, with their session's token for `TOKEN`, and a login form to others. */
export function membersOnly(html) {
  const sessions = new Set();
  const tokens = [];
  const tokenOf = ({ headers }) => /sid=([\w-]+)/.exec(headers.cookie ?? '')?.[1];
  const routes = {
    '/': (response, request, faulty) => {
      const token = tokenOf(request);
      const page = `<!doctype html><h1>Members</h1>${html}`.replaceAll('TOKEN', token).replaceAll('FAULTY', faulty);
      response.setHeader('content-type', 'text/html; charset=utf-8').end(sessions.has(token) ? page : FORM);
    },
    '/login': async (response, request) => {
      if (new URLSearchParams(await text(request)).get('p') === PASSWORD) {
        tokens.push(`t1${randomUUID()}`);
        sessions.add(tokens.at(-1));
        response.setHeader('set-cookie', `sid=${tokens.at(-1)}; HttpOnly`);
      }
      response.writeHead(303, { location: '/' }).end();
    },
    '/api': (response, request) => response.writeHead(sessions.has(tokenOf(request)) ? 200 : 401).end('data'),
  };
  return { routes, sessions, tokens, tokenOf };
}
