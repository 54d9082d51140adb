export { format, type Formatted } from './format/format.ts';
