// Each test file loads the packages afresh, and Node 20 would spend a third of the suite's time optimising them again.
import { setFlagsFromString } from 'node:v8';

if (process.versions.v8.startsWith('11.')) setFlagsFromString('--interrupt-budget=2000000');
