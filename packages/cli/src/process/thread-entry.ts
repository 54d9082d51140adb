import { dirname } from 'node:path';
import { fileURLToPath } from 'node:url';
import { loadCommand } from './command-script.ts';

void loadCommand(dirname(fileURLToPath(import.meta.url))).command.runInThread();
