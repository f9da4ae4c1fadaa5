const FOLDERS =
  /(^|\/)(node_modules|bower_components|jspm_packages|web_modules|vendors?|third[-_]?party|\.vite|\.yarn)\//i;
/** What bundlers call their own code, and the chunks in which they gather dependencies. */
const BUNDLER_FILES =
  /(^|\/)((chunk-)?(vendors?|polyfills?)([-.~][^/]*)?\.m?js$|\(?webpack\)?\/|@vite\/|@react-refresh)/i;

const LIBRARIES = [
  'alpine',
  'angular',
  'axios',
  'backbone',
  'bootstrap',
  'ckeditor',
  'codemirror',
  'core-js',
  'd3',
  'dayjs',
  'ember',
  'handlebars',
  'htmx',
  'jquery',
  'knockout',
  'leaflet',
  'lodash',
  'modernizr',
  'moment',
  'mustache',
  'popper',
  'preact',
  'react',
  'react-dom',
  'require',
  'rxjs',
  'underscore',
  'vue',
  'zepto',
  'zone',
].join('|');

/** Only these may follow a library's name: `react-app.js` is somebody's app. */
const BUILDS = 'v?\\d+|min|slim|ui|migrate|bundle|global|runtime|umd|esm|browser|prod|production|development';
const LIBRARY_FILE = new RegExp(`(^|/)(${LIBRARIES})([-.](${BUILDS}))*\\.m?js$`, 'i');
const OPENING_COMMENTS = /^(\s*(\/\*[\s\S]*?\*\/|\/\/.*))*/;
const BANNER = new RegExp(
  `(^[\\s/*!]*|@license\\s+)(${LIBRARIES})(\\.?js)?( JavaScript Library| UI)?[ -]+(version |v)?\\d+\\.\\d+`,
  'im',
);

export function isVendorPath(path: string): boolean {
  return FOLDERS.test(path) || BUNDLER_FILES.test(path);
}

/** For served files only. Among a bundle's sources, `moment.js` outside a package folder is the app's own. */
export function isLibraryFile(path: string): boolean {
  return LIBRARY_FILE.test(path);
}

export function hasLibraryBanner(text: string): boolean {
  return BANNER.test(OPENING_COMMENTS.exec(text.slice(0, 2000))?.[0] ?? '');
}
