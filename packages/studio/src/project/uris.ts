/** The language server goes by whole paths, so to it the project lies here. */
export const ROOT = '/project/';

export function uriOfPath(path: string): string {
  return `file://${path.split('/').map(encodeURIComponent).join('/')}`;
}

export function pathOfUri(uri: string): string {
  return decodeURIComponent(uri.slice('file://'.length));
}
