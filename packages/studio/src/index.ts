// What the hosts need of the studio. The page starts at page/main.tsx, and its workers at worker/main.ts and worker/player.ts.
export { packProject, type Project } from './project/archive.ts';
export { isProjectPath, versionOf } from './project/paths.ts';
export {
  CONTENT_POLICY,
  MOST_FILE_MEGABYTES,
  routes,
  type Listing,
  type SiteInfo,
} from './project/protocol.ts';
