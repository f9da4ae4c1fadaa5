const LOGOUT_WORDS = [
  String.raw`((?<!back|cata|dia|ana)log|(?<!de|as)sign)[\s_-]?(me |ging |ing )?(out|off)\b|\bend (my |the )?session`,
  'abmeld|ausloggen|d[ée]connexion|d[ée]connecter|cerrar (la )?sesi[óo]n|desconectar|tanca la sessió',
  '^(salir|sair|esci|keluar|thoát)$|(terminar|encerrar) (a )?sessão|disconnett|uitloggen|afmelden|logga ut|logg ut|log ud',
  'kirjaudu ulos|wyloguj|odhl[áa]si|kijelentkez|deconect|odjav|çıkış|oturumu kapat|đăng xuất|αποσύνδεση',
  'выйти|выход|вийти|изход|خروج|התנתק|लॉग ?आउट|साइन आउट|ออกจากระบบ',
  'ログアウト|サインアウト|로그아웃|退出登录|^退出$|登出|注销|註銷',
];
const LOGOUT = new RegExp(LOGOUT_WORDS.join('|'), 'i');
const LOGIN =
  /\b(log|sign)[\s_-]?(in|on)\b|anmeld|einloggen|connexion|se connecter|iniciar sesi|entrar|accedi|inloggen|logga in|zaloguj|войти|вход|ログイン|로그인|登录|登入/i;
const ENDS_ACCOUNT =
  /\b(delete|close|deactivate|remove|terminate|erase) (my |your |the |this )?(own )?(account|profile)\b|konto löschen|supprimer (mon |le )?compte|(eliminar|borrar) (mi |la )?cuenta/i;

/** Whether a widget's name, or its icon's, says that it logs out. */
export function saysLogout(words: string): boolean {
  return LOGOUT.test(words.trim());
}

export function saysLogin(words: string): boolean {
  return LOGIN.test(words);
}

export function saysEndAccount(words: string): boolean {
  return ENDS_ACCOUNT.test(words);
}
