export { filesOfCommand, loadCommand } from './process/command-script.ts';
