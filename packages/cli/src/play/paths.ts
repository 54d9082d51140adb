import { homedir } from 'node:os';
import type { Dialogue } from './dialogue.ts';

/** Reads a path as a shell would: `~` is home, and a file dragged in may come with quotes. */
export async function askPath(dialogue: Dialogue, prompt: string): Promise<string> {
  const typed = (await dialogue.ask(prompt)).replace(/^(["'])(.*)\1$/, '$2');
  return /^~[\\/]/.test(typed) ? homedir() + typed.slice(1) : typed;
}
