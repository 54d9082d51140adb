export { filesOfCommand, loadCommand, wrapCommand } from './process/command-script.ts';
