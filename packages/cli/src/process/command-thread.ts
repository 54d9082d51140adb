import { parentPort, workerData } from 'node:worker_threads';
import { setDiskGuard } from '@fray/node';
import { main } from '../main.ts';
import { tuneV8 } from '../v8-settings.ts';
import { diskStates, type Request, type ThreadData } from './messages.ts';
import { remoteIo } from './remote-io.ts';

export { main };

export async function runInThread(): Promise<void> {
  if (!parentPort) throw new Error('a command is started by the supervisor');
  const [port, data] = [parentPort, workerData as ThreadData];

  setDiskGuard({
    noteTemporary: (path, exists) => port.postMessage({ kind: 'temporary', path, exists } satisfies Request),
    uninterrupted(change) {
      const { free, changing, closed } = diskStates;
      // Once the disk is closed this thread is about to be ended, and only waits for that.
      if (Atomics.compareExchange(data.disk, 0, free, changing) === closed)
        Atomics.wait(data.disk, 0, closed);
      try {
        return change();
      } finally {
        Atomics.store(data.disk, 0, free);
      }
    },
  });

  // This ends the thread only. The main one has been sent all the output, and finishes writing it.
  process.exit(await main(process.argv.slice(2), remoteIo(port, data), tuneV8));
}
