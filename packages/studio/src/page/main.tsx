import { render } from 'preact';
import { routes, type SiteInfo } from '../project/protocol.ts';
import { Gallery } from './screens/gallery.tsx';
import { Shell } from './screens/shell.tsx';
import { lanes, problemsIn } from './state/lane.ts';
import { fetched, openAddress } from './state/opening.ts';
import { createStudio } from './state/studio.ts';
import './style/base.css';
import './style/shell.css';
import './style/knobs.css';
import './style/answers.css';
import './style/editing.css';
import './style/gallery.css';

// The workers load while the project does.
lanes.checks.start();
lanes.runs.start();
// A page holds one project, so no work on one can reach another.
addEventListener('hashchange', () => location.reload());

const site = (await (await fetched(routes.site)).json()) as SiteInfo;
const screen = await openAddress(site).then(
  (opened) =>
    opened ? <Shell studio={createStudio(site, opened)} /> : <Gallery site={site} problems={[]} />,
  (error) => <Gallery site={site} problems={problemsIn(error)} />,
);
document.getElementById('waiting')?.remove();
render(screen, document.body);
