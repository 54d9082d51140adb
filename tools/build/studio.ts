import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { required } from '@fray/abi';
import { homeFolder, studioFolder } from '@fray/node';
import { pageStyle } from '@fray/report';
import { CONTENT_POLICY } from '@fray/studio';
import type { BuildOptions, Plugin } from 'esbuild';
import type { Output } from './dist-folder.ts';
import { manualPages } from './manual.ts';
import { licenceNotices } from './notices.ts';

const DETECTOR = join(homeFolder, 'node_modules/jschardet/build');
const MODELS = join(DETECTOR, 'models/models.bin.js');
const MODELS_DATA = /const data = "([^"]+)";/;

/** The detector's models weigh as much as all the rest, and only text that is not Unicode needs them. Loading cannot wait. */
export function modelsOnDemand(): Plugin {
  const fetching = `function fetched() {
    const request = new XMLHttpRequest();
    request.open('GET', new URL('encodings.txt', import.meta.url), false);
    request.send();
    if (request.status !== 200) throw new Error('encodings.txt could not be fetched');
    return request.responseText;
  }`;
  return {
    name: 'models-on-demand',
    setup({ onLoad, onResolve }) {
      onResolve({ filter: /runtime.decompress\.js$/ }, () => ({
        path: join(DETECTOR, 'runtime/decompress.browser.js'),
      }));
      onLoad({ filter: /jschardet.build.models.models\.bin\.js$/ }, () => ({
        contents: readFileSync(MODELS, 'utf8')
          .replace(MODELS_DATA, fetching)
          .replace(/\((data)\b/g, '(fetched()'),
      }));
    },
  };
}

export const forBrowsers: BuildOptions = {
  platform: 'browser',
  target: ['chrome123', 'firefox120', 'safari17.5'],
  mainFields: ['browser', 'module', 'main'],
  minify: true,
  lineLimit: 0,
  outdir: studioFolder,
  external: ['canvas'],
  // Its bundle for browsers has the models built in.
  alias: { jschardet: join(DETECTOR, 'index.js') },
};

/** What the studio has beside its bundles. */
export function studioExtras(inputs: readonly string[]): Output[] {
  const page = readFileSync(join(homeFolder, 'packages/studio/src/page/index.html'), 'utf8');
  return [
    ...manualPages(),
    { ...licenceNotices(inputs), path: join(studioFolder, 'THIRD-PARTY-NOTICES.txt') },
    { path: join(studioFolder, 'index.html'), content: page.replace('CONTENT_POLICY', CONTENT_POLICY) },
    { path: join(studioFolder, 'report.css'), content: pageStyle.source },
    {
      path: join(studioFolder, 'encodings.txt'),
      content: required(MODELS_DATA.exec(readFileSync(MODELS, 'utf8'))?.[1]),
    },
  ];
}
