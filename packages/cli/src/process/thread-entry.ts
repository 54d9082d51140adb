import { postponeCollection } from '../v8-settings.ts';
import { loadCommand } from './command-script.ts';

postponeCollection();
// This is bundled as CommonJS. Asking Node for the same through `node:module` would slow every start.
void loadCommand(__dirname, require).command.runInThread();
