const LOGOUT_WORDS = [
  String.raw`((?<!back|cata|dia|ana)log|(?<!de|as)sign)[\s_-]?(me |ging |ing )?(out|off)\b|\bend (my |the )?session`,
  'abmeld|ausloggen|d[ée]connexion|d[ée]connecter|cerrar (la )?sesi[óo]n|desconectar|tanca la sessió',
  '^(salir|sair|esci|keluar|thoát)$|(terminar|encerrar) (a )?sessão|disconnett|uitloggen|afmelden|logga ut|logg ut|log ud',
  'kirjaudu ulos|wyloguj|odhl[áa]si|kijelentkez|deconect|odjav|çıkış|oturumu kapat|đăng xuất|αποσύνδεση',
  'выйти|выход|вийти|изход|خروج|התנתק|लॉग ?आउट|साइन आउट|ออกจากระบบ',
  'ログアウト|サインアウト|로그아웃|退出登录|^退出$|登出|注销|註銷',
];
const LOGOUT = new RegExp(LOGOUT_WORDS.join('|'), 'i');
const LOGOUT_ADDRESS =
  /(^|[^a-z])((log|sign)[_-]?(out|off)|end[_-]?session|sessions?\/(destroy|end|delete)|abmelden|deconnexion|cerrar[_-]?sesion|uitloggen)($|[^a-z])/i;
const SESSION_RESOURCE = /\/(sessions?|auth|login|tokens?)(\/current)?\/?$/i;

const LOGIN =
  /\b(log|sign)[\s_-]?(in|on)\b|anmeld|einloggen|connexion|se connecter|iniciar sesi|entrar|accedi|inloggen|logga in|zaloguj|войти|вход|ログイン|로그인|登录|登入/i;
const ENDS_ACCOUNT =
  /\b(delete|close|deactivate|remove|terminate|erase) (my |your |the |this )?(own )?(account|profile)\b|konto löschen|supprimer (mon |le )?compte|(eliminar|borrar) (mi |la )?cuenta/i;
const ACCOUNT_ADDRESS =
  /(delete|close|deactivate)[_-]?account|(change|update)[_-]?password|account\/(delete|close)|(account|me|profile|user)\/password\/?$/i;
const ACCOUNT_RESOURCE = /\/(account|me|profile|user)\/?$/i;

export const HARMS_ACCOUNT =
  'it would delete the account or change its password; name it under "allowEvents" in the config to test it';
export const LOGS_OUT = 'it would log out';
export const LEAVES_SCOPE = "it leaves the target's origin";

/** Whether a widget's name, or its icon's, says that it logs out. */
export function saysLogout(words: string): boolean {
  return LOGOUT.test(words.trim());
}

/** Whether a request would end the login, whatever the widget that sent it is called. */
export function isLogoutRequest(method: string, { pathname, search }: URL): boolean {
  return LOGOUT_ADDRESS.test(pathname + search) || (method === 'DELETE' && SESSION_RESOURCE.test(pathname));
}

export function saysLogin(words: string): boolean {
  return LOGIN.test(words);
}

export function saysEndAccount(words: string): boolean {
  return ENDS_ACCOUNT.test(words);
}

/** Whether a write would delete the account or change its password, whatever the widget that sent it is called. */
export function isAccountWrite(method: string, { pathname, search }: URL): boolean {
  return ACCOUNT_ADDRESS.test(pathname + search) || (method === 'DELETE' && ACCOUNT_RESOURCE.test(pathname));
}
