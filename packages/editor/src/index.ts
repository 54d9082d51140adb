export { format, type Formatted } from './format/format.ts';
export { serve, type Host } from './server/serve.ts';
