import { randomBytes, timingSafeEqual } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { EnvironmentError } from '@fray/engine';
import { digestOf, inputError, InputError } from '@fray/game';
import { CONTENT_POLICY, MOST_FILE_MEGABYTES, routes, versionOf } from '@fray/studio';
import { getRequestListener } from '@hono/node-server';
import { Hono } from 'hono';
import { bodyLimit } from 'hono/body-limit';
import { getMimeType } from 'hono/utils/mime';
import { errorCode } from '../files/file-errors.ts';
import { MOST_BYTES, type ProjectFolder } from './project-folder.ts';
import { siteFiles } from './site.ts';

const LOOPBACK = '127.0.0.1';
/** Below those that systems hand out by themselves. */
const PORTS = { first: 20_000, count: 10_000 };

const HEADERS = {
  'Content-Security-Policy': `${CONTENT_POLICY}; frame-ancestors 'none'`,
  'Cache-Control': 'no-store',
  'Cross-Origin-Resource-Policy': 'same-origin',
  // The address holds the token.
  'Referrer-Policy': 'same-origin',
  'X-Content-Type-Options': 'nosniff',
};

export interface StudioServer {
  address: string;
  close(): void;
}

function projectRoutes(app: Hono, project: ProjectFolder): void {
  app.get(routes.files, (c) => c.json(project.list()));
  app.post(routes.files, async (c) => {
    const paths: unknown = await c.req.json().catch(() => undefined);
    if (!Array.isArray(paths)) return c.text('This wants a list of paths.', 400);
    project.want(paths.map(String));
    return c.json(project.list());
  });
  app.get(routes.file, (c) => {
    const bytes = project.read(c.req.query('path') ?? '');
    if (!bytes) return c.text('The project has no such file.', 404);
    return c.body(new Uint8Array(bytes), 200, { 'Content-Type': 'application/octet-stream' });
  });
  app.put(routes.file, async (c) => {
    const bytes = new Uint8Array(await c.req.arrayBuffer());
    const isSaved = project.save(c.req.query('path') ?? '', bytes, c.req.query('over') ?? '');
    return isSaved ? c.text(versionOf(bytes)) : c.text('The file has changed on disk.', 409);
  });
}

function studioApp(project: ProjectFolder | undefined, id: string, token: string, port: number): Hono {
  const hosts = [LOOPBACK, 'localhost'].map((host) => new URL(`http://${host}:${port}`).host);
  const site = siteFiles({ isServed: true, project: project && { id, name: project.name } });
  const app = new Hono();
  app.use(async (c, next) => {
    for (const [name, value] of Object.entries(HEADERS)) c.header(name, value);
    const [host = '', origin] = [c.req.header('Host'), c.req.header('Origin')];
    // Another site can reach this port through the browser, even under a name of its own.
    if (!hosts.includes(host) || (origin !== undefined && origin !== `http://${host}`))
      return c.text('The studio answers only its own page.', 403);
    const given = Buffer.from(digestOf(c.req.path.split('/')[1] ?? ''));
    if (timingSafeEqual(given, Buffer.from(digestOf(token)))) return next();
    return c.text('Open the whole address that `fray studio` printed. It is another each time.', 403);
  });
  app.use(
    bodyLimit({
      maxSize: MOST_BYTES,
      onError: (c) => c.text(`The file is larger than the limit of ${MOST_FILE_MEGABYTES} MB.`, 413),
    }),
  );
  app.onError((error, c) =>
    error instanceof InputError ? c.text(error.problems[0]?.message ?? '', 400) : c.text(error.message, 500),
  );
  app.get(`/${token}`, (c) => c.redirect(`/${token}/`));
  if (project) projectRoutes(app.basePath(`/${token}`), project);
  app.get('*', (c) => {
    const name = c.req.path.slice(token.length + 2) || 'index.html';
    const content = site.get(name);
    if (!content) return c.text('There is no such page.', 404);
    // Its address is another at each start. Kept, a worker can be started again once the server is gone.
    c.header('Cache-Control', 'private, max-age=86400');
    return c.body(new Uint8Array(content()), 200, {
      'Content-Type': getMimeType(name) ?? 'application/octet-stream',
    });
  });
  return app;
}

async function listen(server: Server, port: number): Promise<void> {
  await once(server.listen(port, LOOPBACK), 'listening');
}

/** Serves a project, or the gallery. A project comes back to one port, since the browser keeps unsaved typing by port. */
export async function serveStudio(project: ProjectFolder | undefined, port?: number): Promise<StudioServer> {
  const id = digestOf(project?.root ?? '').slice(0, 16);
  const server = createServer();
  await listen(server, port ?? PORTS.first + (parseInt(id.slice(0, 8), 16) % PORTS.count)).catch((error) => {
    if (port === undefined) return listen(server, 0);
    if (errorCode(error) === 'EADDRINUSE')
      throw inputError(`port ${port} is in use`, 'give another, or leave out --port');
    throw new EnvironmentError(`cannot listen on port ${port} (${errorCode(error)})`, { cause: error });
  });
  const own = (server.address() as AddressInfo).port;
  const token = randomBytes(16).toString('base64url');
  server.on(
    'request',
    getRequestListener(studioApp(project, id, token, own).fetch, { overrideGlobalObjects: false }),
  );
  return {
    address: `http://${LOOPBACK}:${own}/${token}/`,
    close() {
      server.close();
      server.closeAllConnections();
    },
  };
}
